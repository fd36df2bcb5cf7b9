#include "tools/debug/twin.h"

#include <algorithm>
#include <utility>

#include "tools/debug/target.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {

Twin::Twin(std::shared_ptr<const Tape> tape, const ReplayOptions& options, Listener listener)
    : tape_(std::move(tape)), listener_(std::move(listener)), replay_(tape_, {this}, options) {
  require_source(replay_);
}

bool Twin::play_tick() {
  const bool has_played = replay_.step();
  if (failure_) std::rethrow_exception(failure_);
  return has_played;
}

const Activity* Twin::activity_of(const Frame& frame) const {
  const auto found = activities_.find(frame.id);
  return found != activities_.end() ? &found->second : nullptr;
}

void Twin::tell(Moment moment) {
  moment.number = moment_.number + 1;
  moment_ = std::move(moment);
  try {
    if (!failure_ && listener_.on_moment) listener_.on_moment(moment_);
  } catch (...) {
    failure_ = std::current_exception();
  }
}

void Twin::end_run() {
  ++run_;
  frame_ = nullptr;
  calls_.clear();
}

void Twin::after_tick(Simulation& simulation) {
  history_.after_tick(simulation);
  end_run();
  tell({});
  latest_ = {};
}

void Twin::after_reload(Simulation& simulation) {
  require_source(replay_);
  history_.after_reload(simulation);
  activities_.clear();
  latest_ = {};
  if (listener_.on_program) listener_.on_program();
}

void Twin::after_load(Simulation& simulation) {
  history_.after_load(simulation);
  activities_.clear();
  latest_ = {};
}

void Twin::on_print(Simulation& simulation, ruse_entity agent, std::string_view text) {
  history_.on_print(simulation, agent, text);
  if (listener_.on_print) listener_.on_print(agent, text);
}

void Twin::on_fault(Simulation& simulation, const ruse_fault& fault) {
  history_.on_fault(simulation, fault);
  if (std::exchange(running_, fault.agent) != fault.agent) end_run();
  tell({.kind = Moment::Kind::fault, .agent = fault.agent, .frame = frame_, .fault = &fault});
  moment_.fault = nullptr;
  end_run();
}

void Twin::on_script_spawn(Simulation& simulation, const ruse_script_spawn& spawn) {
  history_.on_script_spawn(simulation, spawn);
}

void Twin::on_script_destroy(Simulation& simulation, ruse_entity entity, ruse_entity destroyer) {
  history_.on_script_destroy(simulation, entity, destroyer);
}

void Twin::on_event(Simulation& simulation, ruse_entity agent, ruse_event event, const uint8_t* fields) {
  history_.on_event(simulation, agent, event, fields);
  running_ = agent;
  end_run();
  const Tables& rows = tables();
  Moment moment{.kind = Moment::Kind::event, .agent = agent, .subject = event};
  for (const vm::FieldInfo& field : rows.fields[rows.types[rows.events[event].fields_type].fields]) {
    const uint8_t* bytes = fields + field.offset;
    moment.fields.push_back({text_of(rows, field.name), field.type, {bytes, bytes + rows.types[field.type].size}});
  }
  tell(std::move(moment));
}

void Twin::on_trace(Simulation& simulation, const Trace& trace) {
  using enum vm::TraceKind;
  const uint8_t* agent = vm::bytes_of(simulation.world(), trace.agent);
  if (agent == nullptr) return;
  if (trace.info.kind == local) return shown_.push_back({&trace.info, trace.values});
  if (trace.info.kind == declared) return declared_.push_back(text_of(tables(), trace.info.text));
  // The frames are still as the latest statement left them, so a stop for a key shows the line that wrote it.
  tell({.kind = Moment::Kind::between, .agent = running_, .frame = frame_});
  if (std::exchange(running_, trace.agent) != trace.agent) end_run();

  if (trace.info.kind == statement) return begin_statement(trace, agent);
  if (trace.info.kind == function_begins) return begin_call(trace);
  if (trace.info.kind == function_ends) {
    if (!calls_.empty()) calls_.pop_back();
    return;
  }
  if (trace.info.kind == ended) {
    const SharedFrame frame = history_.stacks().around(trace.agent, trace.info.subject, trace.values - agent);
    if (frame) activities_.erase(frame->id);
  }
  history_.on_trace(simulation, trace);
  follow_explanation(trace, agent);
}

// Of the trace points that explain, these few are also places to stop at.
void Twin::follow_explanation(const Trace& trace, const uint8_t* agent) {
  using enum vm::TraceKind;
  const std::vector<Stacks::Live>& frames = history_.stacks().of(trace.agent);
  switch (trace.info.kind) {
    case started:
      end_run();
      if (frames.empty()) return;
      frame_ = frames.back().frame;
      return tell({.kind = Moment::Kind::start, .agent = trace.agent, .frame = frame_, .subject = trace.info.subject});
    case ended:
    case considering: return end_run();
    case settled: return trace.argument == 0 ? end_run() : void();
    case choosing:
    case entered:
    case calling:
      // A function has no node, and acts for the frame that has called it.
      if (trace.info.subject != vm::no_index)
        frame_ = history_.stacks().around(trace.agent, trace.info.subject, trace.values - agent);
      return;
    case transition:
      // It names no node, but points to its machine, whose innermost state will do.
      for (const Stacks::Live& live : frames) {
        if (agent + live.base == trace.values) frame_ = live.frame;
      }
      return tell({.kind = Moment::Kind::line, .agent = trace.agent, .frame = frame_, .position = trace.info.position});
    case chose:
    case chose_best:
      if (frame_ && calls_.empty()) {
        activities_[frame_->id].position = trace.info.position;
        activities_[frame_->id].has_drawn = true;
      }
      return tell(
          {.kind = Moment::Kind::choice, .agent = trace.agent, .frame = frame_, .position = trace.info.position});
    default: return;
  }
}

void Twin::begin_statement(const Trace& trace, const uint8_t* agent) {
  if (trace.info.subject != vm::no_index) {
    calls_.clear();
    frame_ = history_.stacks().around(trace.agent, trace.info.subject, trace.values - agent);
  }
  if (Activity* activity = !calls_.empty() ? &calls_.back() : frame_ ? &activities_[frame_->id] : nullptr) {
    note_locals(*activity, agent, trace.agent);
    activity->position = trace.info.position;
    activity->assigned = text_of(tables(), trace.info.text);
    activity->moment = moment_.number;
    activity->run = run_;
    activity->has_drawn = false;
  }
  shown_.clear();
  declared_.clear();
  latest_ = {trace.agent, trace.info.position, frame_};
  tell({.kind = Moment::Kind::line, .agent = trace.agent, .frame = frame_, .position = trace.info.position});
}

void Twin::begin_call(const Trace& trace) {
  constexpr uint64_t first_call_id = uint64_t{1} << 63;
  Activity& call = calls_.emplace_back(Activity{.id = first_call_id + moment_.number,
                                                .function = text_of(tables(), trace.info.text),
                                                .position = trace.info.position,
                                                .run = run_});
  for (const Shown& shown : shown_) call.parameters.push_back(copy_of(shown));
  shown_.clear();
}

// A local that no code reads after a wait lies in scratch memory, which other agents use meanwhile. Its value is then
// the one that was last seen, until the body declares or assigns it again.
void Twin::note_locals(Activity& activity, const uint8_t* agent, ruse_entity entity) {
  ruse_agent_info about{};
  if (!shown_.empty()) ruse_agent_describe(world(), entity, &about);
  std::vector<Activity::Local> locals;
  for (auto shown = shown_.rbegin(); shown != shown_.rend(); ++shown) {
    Activity::Local local = copy_of(*shown);
    const auto before = std::ranges::find(activity.locals, local.name, &Activity::Local::name);
    const bool is_kept = reinterpret_cast<uintptr_t>(shown->bytes) - reinterpret_cast<uintptr_t>(agent) <
                         tables().agents[about.type].size;
    const bool is_fresh = before == activity.locals.end() || before->type != local.type ||
                          local.name == activity.assigned || std::ranges::count(declared_, local.name) != 0;
    if (!is_kept && !is_fresh && (before->is_remembered || activity.run != run_)) {
      local.bytes = before->bytes;
      local.is_remembered = true;
    }
    locals.push_back(std::move(local));
  }
  activity.locals = std::move(locals);
}

Activity::Local Twin::copy_of(const Shown& shown) {
  const Tables& rows = tables();
  const ruse_type type = rows.fields[rows.types[shown.info->values_type].fields][0].type;
  return {{text_of(rows, shown.info->text), type, {shown.bytes, shown.bytes + rows.types[type].size}}};
}

}  // namespace ruse::tools
