#include "tools/debug/stack.h"

#include <algorithm>
#include <set>

#include "compiler/driver/standard_library.h"
#include "tools/common/text.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

std::vector<SharedFrame> strand_to(SharedFrame frame) {
  std::vector<SharedFrame> strand;
  for (; frame; frame = frame->parent) strand.push_back(frame);
  std::ranges::reverse(strand);
  return strand;
}

std::vector<SharedFrame> leaves_of(Twin& twin, ruse_entity agent) {
  const std::vector<Stacks::Live>& frames = twin.history().stacks().of(agent);
  std::vector<SharedFrame> leaves;
  for (const Stacks::Live& live : frames) {
    const auto is_child = [&](const Stacks::Live& other) { return other.frame->parent == live.frame; };
    if (std::ranges::none_of(frames, is_child)) leaves.push_back(live.frame);
  }
  return leaves;
}

class StackBuilder {
 public:
  StackBuilder(Twin& twin, ruse_entity agent) : twin_(twin), tables_(twin.tables()), agent_(agent) {}

  // With `is_brief`, only the first entry is sure to be there.
  std::vector<StackEntry> build(bool is_brief) {
    const Moment& moment = twin_.moment();
    const std::span<const Activity> calls = twin_.calls_of(agent_);
    for (auto call = calls.rbegin(); call != calls.rend(); ++call) add_call(*call);
    const std::vector<SharedFrame> strand = main_strand(twin_, agent_);
    if (!strand.empty()) add_strand(strand.back(), is_brief);
    if (entries_.empty()) add_agent();
    if (moment.agent == agent_) place_at_moment(moment, entries_.front());
    for (const SharedFrame& leaf : is_brief ? std::vector<SharedFrame>() : leaves_of(twin_, agent_)) {
      const size_t first = entries_.size();
      add_strand(leaf, false);
      if (first < entries_.size()) entries_[first].begins_strand = true;
    }
    return std::move(entries_);
  }

 private:
  void place(StackEntry& entry, uint32_t position) const {
    const vm::Position& row = tables_.positions[position];
    entry.file = text_of(tables_, row.file);
    entry.line = row.line;
    entry.column = row.column;
  }

  void place_at_moment(const Moment& moment, StackEntry& top) const {
    if (moment.is_line()) place(top, moment.position);
    if (moment.kind == Moment::Kind::start) place(top, tables_.nodes[moment.subject].position);
    if (moment.fault != nullptr && moment.fault->position.line != 0) {
      top.file = moment.fault->position.file;
      top.line = moment.fault->position.line;
      top.column = moment.fault->position.column;
    }
    top.variables.insert(top.variables.begin(), moment.fields.begin(), moment.fields.end());
  }

  void add_agent() {
    StackEntry& entry = entries_.emplace_back(StackEntry{twin_.simulation().name_of(agent_)});
    if (ruse_agent_info about; ruse_agent_describe(twin_.world(), agent_, &about))
      place(entry, tables_.agents[about.type].position);
  }

  void add_call(const Activity& call) {
    StackEntry& entry = entries_.emplace_back(StackEntry{call.name});
    place(entry, call.position);
    for (const auto* group : {&call.locals, &call.parameters}) {
      for (const Variable& variable : *group) add_variable(entry, variable);
    }
  }

  // From the leaf up to the first frame that another strand has shown.
  void add_strand(const SharedFrame& leaf, bool is_brief) {
    const Frame* child = nullptr;
    for (const Frame* frame = leaf.get(); frame != nullptr && shown_.insert(frame).second;
         child = frame, frame = frame->parent.get()) {
      // To a designer, a goal and its `activate` are one frame.
      if (child != nullptr && child->kind == vm::NodeKind::activation) continue;
      const bool is_activation = frame->kind == vm::NodeKind::activation && frame->parent;
      StackEntry& entry = entries_.emplace_back(StackEntry{is_activation ? frame->parent->label : frame->label});
      place_frame(entry, *frame, child);
      describe(entry, *frame);
      if (is_brief) return;
    }
  }

  const Stacks::Live* live_of(const Frame& frame) const {
    for (const Stacks::Live& live : twin_.history().stacks().of(agent_)) {
      if (live.frame.get() == &frame && live.node < tables_.nodes.size()) return &live;
    }
    return nullptr;
  }

  ruse_node node_of(const Stacks::Live& live) const {
    return {.index = live.node, .frame = vm::bytes_of(twin_.world(), agent_) + live.base};
  }

  void place_frame(StackEntry& entry, const Frame& frame, const Frame* child) const {
    const Activity* activity = twin_.activity_of(frame);
    // An option's step has the place of the first line that names it, which need not be one that offered it.
    if (activity != nullptr && activity->has_drawn && child != nullptr && frame.kind != vm::NodeKind::state)
      return place(entry, activity->position);
    const bool has_body = frame.kind != vm::NodeKind::goal && frame.kind != vm::NodeKind::machine &&
                          frame.kind != vm::NodeKind::controller && frame.kind != vm::NodeKind::state;
    const Place at = child != nullptr && child->step.line != 0 ? child->step : frame.declared;
    if (at.line != 0) entry.file = twin_.files().path(at);
    entry.line = at.line;
    if (child != nullptr && child->step.line != 0) return;
    const bool is_running = twin_.moment().frame.get() == &frame;
    if (activity != nullptr && activity->position != vm::no_index && (has_body || is_running))
      return place(entry, activity->position);
    if (const Stacks::Live* live = live_of(frame); live != nullptr && !is_running) place_at_wait(entry, *live);
  }

  // For a frame that began before the twin did.
  void place_at_wait(StackEntry& entry, const Stacks::Live& live) const {
    std::pair<ruse_node, StackEntry*> wanted{node_of(live), &entry};
    const auto visit = [](void* user, const ruse_node* node) {
      const auto& [sought, found] = *static_cast<std::pair<ruse_node, StackEntry*>*>(user);
      if (node->index != sought.index || node->frame != sought.frame || node->position.line == 0) return;
      found->file = node->position.file;
      found->line = node->position.line;
    };
    ruse_agent_inspect(twin_.world(), agent_, visit, &wanted);
  }

  // A part of a behaviour sees the variables of the parts around it.
  void describe(StackEntry& entry, const Frame& innermost) const {
    for (const Frame* frame = &innermost; frame != nullptr; frame = frame->parent.get()) {
      const Activity* activity = twin_.activity_of(*frame);
      const bool is_in_scope = frame == &innermost || innermost.kind == vm::NodeKind::block;
      if (activity != nullptr && is_in_scope) {
        for (const Variable& local : activity->locals) add_variable(entry, local);
      }
      if (const Stacks::Live* live = live_of(*frame)) add_fields(entry, *live, frame == &innermost);
      if (vm::is_behaviour(frame->kind)) return;
    }
  }

  void add_fields(StackEntry& entry, const Stacks::Live& live, bool has_queue) const {
    const Moment& moment = twin_.moment();
    // A frame that is just starting has only its arguments; its other bytes are an earlier frame's.
    const bool is_starting = moment.kind == Moment::Kind::start && moment.frame == live.frame;
    const ruse_node node = node_of(live);
    for (const vm::FieldInfo& field : tables_.fields[tables_.nodes[live.node].fields]) {
      std::string name = text_of(tables_, field.name);
      name = name.substr(0, name.find('#'));
      const bool is_set = field.role == vm::FieldRole::argument ||
                          (!is_starting && field.role == vm::FieldRole::variable) ||
                          (field.role == vm::FieldRole::local && is_copied_in(live, name));
      if (!is_set || name.empty()) continue;
      const uint8_t* bytes = static_cast<const uint8_t*>(node.frame) + field.offset;
      add_variable(entry, {name, field.type, {bytes, bytes + tables_.types[field.type].size}});
    }
    for (uint32_t index = 0; has_queue && !is_starting; ++index) {
      const char* step = ruse_node_queued(twin_.world(), &node, index);
      if (step == nullptr) break;
      entry.queue.emplace_back(step);
    }
  }

  // An interrupt's body starts with copies of its event's fields. They are declared in its head, and its own locals
  // after the first brace, where no value can be relied on until a statement has shown it.
  bool is_copied_in(const Stacks::Live& live, const std::string& name) const {
    if (live.frame->kind != vm::NodeKind::interrupt) return false;
    const vm::Position& head = tables_.positions[tables_.nodes[live.node].position];
    const syntax::Sources& sources = twin_.replay().sources();
    const std::optional<syntax::Span> span =
        driver::span_at(sources, text_of(tables_, head.file), {head.line, head.column});
    if (!span) return false;
    const std::string_view text = sources.contents(span->file).substr(span->begin);
    std::set<std::string> words;
    add_words(text.substr(0, text.find('{')), words);
    return words.contains(name);
  }

  static void add_variable(StackEntry& entry, const Variable& variable) {
    if (std::ranges::count(entry.variables, variable.name, &Variable::name) == 0) entry.variables.push_back(variable);
  }

  Twin& twin_;
  const Tables& tables_;
  ruse_entity agent_;
  std::vector<StackEntry> entries_;
  std::set<const Frame*> shown_;
};

}  // namespace

std::vector<SharedFrame> main_strand(Twin& twin, ruse_entity agent) {
  const Moment& moment = twin.moment();
  if (moment.agent == agent && moment.frame && !moment.frame->outcome) return strand_to(moment.frame);
  // By its latest line outside the library, and then by how many frames it has outside it.
  std::pair<uint64_t, int> best{0, -1};
  SharedFrame chosen;
  for (const SharedFrame& leaf : leaves_of(twin, agent)) {
    std::pair<uint64_t, int> rank{0, 0};
    for (const Frame* frame = leaf.get(); frame != nullptr; frame = frame->parent.get()) {
      if (frame->declared.line == 0 || driver::is_library_path(twin.files().path(frame->declared))) continue;
      if (const Activity* activity = twin.activity_of(*frame)) rank.first = std::max(rank.first, activity->moment);
      ++rank.second;
    }
    if (rank > best) chosen = leaf;
    best = std::max(best, rank);
  }
  return strand_to(chosen);
}

std::vector<StackEntry> stack_of(Twin& twin, ruse_entity agent) { return StackBuilder(twin, agent).build(false); }

StackEntry top_of(Twin& twin, ruse_entity agent) { return StackBuilder(twin, agent).build(true).front(); }

}  // namespace ruse::tools
