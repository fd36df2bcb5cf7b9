#include "compiler/link/tables.h"

#include <algorithm>
#include <cassert>

namespace ruse::link {
namespace {

// Changes each reference in a row to the program's row. Each function names all of its row's fields, so a new field
// does not compile until this file says what it is.
class RowRelocator {
 public:
  RowRelocator(Tables& program, const Tables& object, const Relocation& to)
      : program_(program), object_(object), to_(to) {}

  void operator()(vm::Position& row) const {
    auto& [file, line, column] = row;
    string(file);
  }
  void operator()(vm::FieldInfo& row) const {
    auto& [name, type, offset, role, repeat] = row;
    string(name);
    type = to_.type(type);
  }
  void operator()(vm::NodeInfo& row) const {
    auto& [kind, name, position, state_offset, state_size, states, fields, queue, extern_index, record_offset,
           frame_size, shape_low, shape_high, abort_entry, restart_state, berth] = row;
    string(name);
    position = to_.position(position);
    states.first += to_.first.states;
    fields.first += to_.first.fields;
    list(queue.steps, to_.strings);
    if (extern_index != vm::no_index) extern_index = to_.imports.externs[extern_index];
    if (abort_entry != vm::no_index) abort_entry += to_.first_entry;
  }
  void operator()(vm::StateInfo& row) const {
    auto& [text, position, children] = row;
    string(text);
    position = to_.position(position);
    children.first += to_.first.children;
  }
  void operator()(vm::ChildInfo& row) const {
    auto& [node, offset] = row;
    node = to_.node(node);
  }
  void operator()(vm::CarriedKey& row) const {
    auto& [key, offset] = row;
    key = to_.imports.keys[key];
  }
  void operator()(vm::StackInfo& row) const {
    auto& [node, behaviours] = row;
    node = to_.node(node);
    list(behaviours, to_.strings);
  }
  void operator()(vm::AgentInfo& row) const {
    auto& [name, position, size, keys, lanes, events, stacks, holds_entities, starts_shared_keys, initialise, start,
           sweep, event, walk, abort] = row;
    string(name);
    position = to_.position(position);
    keys.first += to_.first.carried_keys;
    list(lanes, to_.lanes);
    std::ranges::sort(std::span(program_.indices).subspan(lanes.first, lanes.count));
    list(events, to_.imports.events);
    stacks.first += to_.first.stacks;
    for (uint32_t* entry : {&initialise, &start, &sweep, &event, &walk, &abort}) *entry += to_.first_entry;
  }
  void operator()(vm::FormatInfo& row) const {
    auto& [pieces, values_type] = row;
    list(pieces, to_.strings);
    values_type = to_.type(values_type);
  }
  void operator()(vm::OptionInfo& row) const {
    auto& [text, position] = row;
    string(text);
    position = to_.position(position);
  }
  void operator()(vm::TraceInfo& row) const {
    auto& [kind, position, text, subject, items, values_type] = row;
    position = to_.position(position);
    string(text);
    if (subject != vm::no_index) subject = trace_subject(kind, subject);
    if (kind == vm::TraceKind::calling || kind == vm::TraceKind::offered) {
      list(items, to_.strings);
    } else {
      items.first += to_.first.options;
    }
    values_type = to_.type(values_type);
  }

  void operator()(vm::NodeShape& row) const {
    auto& [low, high, label, first_mention, mention_count, first_cleanup, cleanup_count, first_arm, arm_count] = row;
    label = to_.label(label);
    first_mention += to_.first.shape_mentions;
    first_cleanup += to_.first.shared_cleanups;
    first_arm += to_.first.arms;
  }
  void operator()(vm::StateShape& row) const {
    auto& [number, child, overlay] = row;
    child = to_.node(child);
    overlay = to_.node(overlay);
  }
  void operator()(vm::FieldShape& row) const {
    auto& [match, subject, start, start_size] = row;
    if (match == vm::FieldMatch::by_label) subject = to_.label(subject);
    if (match == vm::FieldMatch::by_child || match == vm::FieldMatch::by_layer) subject = to_.node(subject);
    if (start < vm::empty_start) start += to_.first.constants;
  }
  void operator()(vm::ArmShape& row) const {
    auto& [label, place, first_state, state_count] = row;
    label = to_.label(label);
  }
  void operator()(vm::Label& row) const { [[maybe_unused]] auto& [hashes] = row; }
  void operator()(vm::ShapeMention& mention) const {
    auto& [kind, row, place] = mention;
    switch (kind) {
      case vm::ShapeMention::Kind::key: row = to_.imports.keys[row]; break;
      case vm::ShapeMention::Kind::external: row = to_.imports.externs[row]; break;
      case vm::ShapeMention::Kind::node: row = to_.node(row); break;
    }
  }
  void operator()(vm::SharedCleanup& row) const {
    auto& [field, value, key] = row;
    key = to_.imports.keys[key];
  }

  // Its agent type has its number in the whole program already.
  void operator()(vm::SpawnInfo& row) const {
    auto& [agent, first_key, key_count, values_type, position, used] = row;
    vm::Range keys{first_key, key_count};
    list(keys, to_.imports.keys);
    first_key = keys.first;
    values_type = to_.type(values_type);
    position = to_.position(position);
  }
  void operator()(vm::DestroyInfo& row) const {
    auto& [position, used] = row;
    position = to_.position(position);
  }
  void operator()(vm::QuestionInfo& row) const {
    auto& [first_node, node_count, values_type] = row;
    for (uint32_t index = first_node; index < first_node + node_count; ++index)
      program_.indices[to_.first.indices + index] = to_.node(object_.indices[index]);
    first_node += to_.first.indices;
    values_type = to_.type(values_type);
  }

 private:
  void string(uint32_t& row) const { row = to_.strings[row]; }

  // It reads the object's indices, since several rows may share them.
  void list(vm::Range& range, const std::vector<uint32_t>& rows) const {
    for (uint32_t index = range.first; index < range.first + range.count; ++index)
      program_.indices[to_.first.indices + index] = rows[object_.indices[index]];
    range.first += to_.first.indices;
  }

  [[nodiscard]] uint32_t trace_subject(vm::TraceKind kind, uint32_t subject) const {
    switch (kind) {
      case vm::TraceKind::skipped: return to_.position(subject);
      case vm::TraceKind::transition: return to_.strings[subject];
      case vm::TraceKind::weighed:
      case vm::TraceKind::scaled:
      case vm::TraceKind::offered:
      case vm::TraceKind::limited:
      case vm::TraceKind::cooling: return to_.first.options + subject;
      default:
        assert(kind == vm::TraceKind::started || kind == vm::TraceKind::ended || vm::names_its_node(kind));
        return to_.node(subject);
    }
  }

  Tables& program_;
  const Tables& object_;
  const Relocation& to_;
};

// What the object's code has found out about the declarations that it shares with the program.
void add_uses(Tables& program, const Tables& object, const ir::Imports& imports) {
  assert(object.keys.size() == imports.keys.size() && object.externs.size() == imports.externs.size());
  for (size_t row = 0; row < object.keys.size(); ++row)
    program.keys[imports.keys[row]].watched |= object.keys[row].watched;
  for (size_t row = 0; row < object.externs.size(); ++row)
    program.externs[imports.externs[row]].used |= object.externs[row].used;
  program.program.scratch_size = std::max(program.program.scratch_size, object.program.scratch_size);
}

}  // namespace

void TableLinker::add(const Tables& object, Relocation& to) {
  constexpr size_t alignment = 8;
  program_.constants.resize((program_.constants.size() + alignment - 1) / alignment * alignment);
#define RUSE_START(Row, name) to.first.name = static_cast<uint32_t>(program_.name.size());
  RUSE_TABLES(RUSE_START)
#undef RUSE_START
  merger_.add(object, to);
  add_uses(program_, object, to.imports);

  const auto copy = [&](auto table) {
    (program_.*table).insert((program_.*table).end(), (object.*table).begin(), (object.*table).end());
  };
  copy(&Tables::constants);
  copy(&Tables::indices);
  copy(&Tables::assigned_keys);

  const RowRelocator relocate(program_, object, to);
  const auto append = [&](auto table) {
    for (const auto& row : object.*table) relocate((program_.*table).emplace_back(row));
  };
  const auto append_all = [&](auto... tables) { (append(tables), ...); };
  append_all(&Tables::positions, &Tables::fields, &Tables::nodes, &Tables::states, &Tables::children,
             &Tables::carried_keys, &Tables::stacks, &Tables::formats, &Tables::options, &Tables::traces,
             &Tables::node_shapes, &Tables::state_shapes, &Tables::field_shapes, &Tables::arms, &Tables::labels,
             &Tables::shape_mentions, &Tables::shared_cleanups, &Tables::spawns, &Tables::destroys, &Tables::questions);
  for (size_t row = 0; row < object.agents.size(); ++row)
    relocate(program_.agents[to.imports.agents[row]] = object.agents[row]);

  // The other tables are merged, or belong to the declarations or to tests.
#define RUSE_ONE(Row, name) +1  // NOLINT(bugprone-macro-parentheses)
  static_assert(0 RUSE_TABLES(RUSE_ONE) == 39, "say above how the new table is linked");
#undef RUSE_ONE
}

}  // namespace ruse::link
