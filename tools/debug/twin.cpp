#include "tools/debug/twin.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "tools/debug/target.h"
#include "tools/debug/test_lines.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

constexpr uint64_t first_call_id = uint64_t{1} << 63;

ReplayOptions with_note_listener(ReplayOptions options, decltype(ReplayOptions::on_note) listener) {
  options.on_note = std::move(listener);
  return options;
}

// The tests are all in one file, in the order of their places.
const char* name_of_test_around(const Tables& tables, uint32_t position) {
  const auto place_of = [&](uint32_t row) {
    return std::pair(tables.positions[row].line, tables.positions[row].column);
  };
  const char* name = "";
  for (const vm::TestInfo& test : tables.tests) {
    if (place_of(test.position) <= place_of(position)) name = text_of(tables, test.name);
  }
  return name;
}

}  // namespace

Twin::Twin(std::shared_ptr<const Tape> tape, const ReplayOptions& options, Listener listener)
    : tape_(std::move(tape)),
      options_(options),
      listener_(std::move(listener)),
      replay_(tape_, {&tap_, this}, with_note_listener(options, [this](std::string_view tag, std::string_view bytes) {
                if (tag == test_print_tag && listener_.on_print) listener_.on_print(the_test, bytes);
                if (const std::optional<Trace> trace = read_test_trace(simulation(), tag, bytes)) hear_of_test(*trace);
              })) {
  require_source(replay_);
  add_checkpoint();
}

bool Twin::play_tick() {
  const bool has_played = replay_.step();
  if (failure_) std::rethrow_exception(failure_);
  if (has_played) add_checkpoint_if_due();
  return has_played;
}

std::string Twin::name_of(ruse_entity entity) {
  return entity == the_test && has_test() ? known_.test_calls.front().name : simulation().name_of(entity);
}

std::span<const Activity> Twin::calls_of(ruse_entity agent) const {
  if (agent == the_test) return known_.test_calls;
  return agent == moment_.agent ? known_.calls : std::span<const Activity>();
}

const Activity* Twin::activity_of(const Frame& frame) const {
  const auto found = known_.activities.find(frame.id);
  return found != known_.activities.end() ? &found->second : nullptr;
}

void Twin::tell(Moment moment) {
  moment.number = moment_.number + 1;
  ++known_.effort;
  moment_ = std::move(moment);
  try {
    if (!failure_ && listener_.on_moment) listener_.on_moment(moment_);
  } catch (...) {
    failure_ = std::current_exception();
  }
}

void Twin::end_run() {
  ++known_.run;
  known_.frame = nullptr;
  known_.calls.clear();
}

void Twin::on_start(Simulation& simulation) {
  world_ = simulation.world();
  history_.on_start(simulation);
}

void Twin::after_tick(Simulation& simulation) {
  history_.after_tick(simulation);
  end_run();
  tell({});
  known_.latest = {};
}

void Twin::after_reload(Simulation& simulation) {
  require_source(replay_);
  history_.after_reload(simulation);
  known_.activities.clear();
  known_.latest = {};
  if (listener_.on_program) listener_.on_program();
}

void Twin::after_load(Simulation& simulation) {
  history_.after_load(simulation);
  known_.activities.clear();
  known_.latest = {};
}

void Twin::on_print(Simulation& simulation, ruse_entity agent, std::string_view text) {
  history_.on_print(simulation, agent, text);
  if (listener_.on_print) listener_.on_print(agent, text);
}

void Twin::on_fault(Simulation& simulation, const ruse_fault& fault) {
  history_.on_fault(simulation, fault);
  if (std::exchange(known_.running, fault.agent) != fault.agent) end_run();
  tell({.kind = Moment::Kind::fault, .agent = fault.agent, .frame = known_.frame, .fault = &fault});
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
  known_.running = agent;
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
  if (trace.info.kind == local) return known_.shown.push_back({&trace.info, trace.values});
  if (trace.info.kind == declared) return known_.declared.push_back(text_of(tables(), trace.info.text));
  // The frames are still as the latest statement left them, so a stop for a key shows the line that wrote it.
  tell({.kind = Moment::Kind::between, .agent = known_.running, .frame = known_.frame});
  if (std::exchange(known_.running, trace.agent) != trace.agent) end_run();

  if (trace.info.kind == statement) return begin_statement(trace, agent);
  if (trace.info.kind == function_begins) return known_.calls.push_back(begin_call(trace));
  if (trace.info.kind == function_ends) {
    if (!known_.calls.empty()) known_.calls.pop_back();
    return;
  }
  if (trace.info.kind == ended) {
    const SharedFrame frame = history_.stacks().around(trace.agent, trace.info.subject, trace.values - agent);
    if (frame) known_.activities.erase(frame->id);
  }
  history_.on_trace(simulation, trace);
  if (has_test()) known_.odds.hear(simulation, trace);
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
      known_.frame = frames.back().frame;
      return tell(
          {.kind = Moment::Kind::start, .agent = trace.agent, .frame = known_.frame, .subject = trace.info.subject});
    case ended:
    case considering: return end_run();
    case settled: return trace.argument == 0 ? end_run() : void();
    case choosing:
    case entered:
    case calling:
      // A function has no node, and acts for the frame that has called it.
      if (trace.info.subject != vm::no_index)
        known_.frame = history_.stacks().around(trace.agent, trace.info.subject, trace.values - agent);
      return;
    case transition:
      // It names no node, but points to its machine, whose innermost state will do.
      for (const Stacks::Live& live : frames) {
        if (agent + live.base == trace.values) known_.frame = live.frame;
      }
      return tell(
          {.kind = Moment::Kind::line, .agent = trace.agent, .frame = known_.frame, .position = trace.info.position});
    case chose:
    case chose_best:
      if (known_.frame && known_.calls.empty()) {
        known_.activities[known_.frame->id].position = trace.info.position;
        known_.activities[known_.frame->id].has_drawn = true;
      }
      return tell(
          {.kind = Moment::Kind::choice, .agent = trace.agent, .frame = known_.frame, .position = trace.info.position});
    default: return;
  }
}

void Twin::begin_statement(const Trace& trace, const uint8_t* agent) {
  if (trace.info.subject != vm::no_index) {
    known_.calls.clear();
    known_.frame = history_.stacks().around(trace.agent, trace.info.subject, trace.values - agent);
  }
  if (Activity* activity = !known_.calls.empty() ? &known_.calls.back()
                           : known_.frame        ? &known_.activities[known_.frame->id]
                                                 : nullptr) {
    note_locals(*activity, agent, trace.agent);
    activity->position = trace.info.position;
    activity->assigned = text_of(tables(), trace.info.text);
    activity->moment = moment_.number;
    activity->run = known_.run;
    activity->has_drawn = false;
  }
  known_.shown.clear();
  known_.declared.clear();
  known_.latest = {trace.agent, trace.info.position, known_.frame};
  tell({.kind = Moment::Kind::line, .agent = trace.agent, .frame = known_.frame, .position = trace.info.position});
}

Activity Twin::begin_call(const Trace& trace) {
  Activity call{.id = first_call_id + moment_.number,
                .name = fmt::format("{}()", text_of(tables(), trace.info.text)),
                .position = trace.info.position,
                .run = known_.run};
  for (const Shown& shown : std::exchange(known_.shown, {})) call.parameters.push_back(copy_of(shown));
  return call;
}

// A test has memory of its own, so each of its locals is as it is shown.
void Twin::hear_of_test(const Trace& trace) {
  using enum vm::TraceKind;
  std::vector<Activity>& calls = known_.test_calls;
  if (trace.info.kind == local) return known_.shown.push_back({&trace.info, trace.values});
  if (trace.info.kind == function_begins) return calls.push_back(begin_call(trace));
  if (trace.info.kind == function_ends && calls.size() > 1) return calls.pop_back();
  if (trace.info.kind != statement) return;
  if (calls.empty()) {
    calls.push_back({.id = first_call_id + moment_.number,
                     .name = fmt::format("test \"{}\"", name_of_test_around(tables(), trace.info.position))});
  }
  Activity& call = calls.back();
  call.position = trace.info.position;
  call.locals.clear();
  for (const Shown& shown : std::exchange(known_.shown, {})) call.locals.insert(call.locals.begin(), copy_of(shown));
  known_.running = RUSE_NO_ENTITY;
  end_run();
  tell({.kind = Moment::Kind::line, .agent = the_test, .position = call.position});
}

// A local that no code reads after a wait lies in scratch memory, which other agents use meanwhile. Its value is then
// the one that was last seen, until the body declares or assigns it again.
void Twin::note_locals(Activity& activity, const uint8_t* agent, ruse_entity entity) {
  ruse_agent_info about{};
  if (!known_.shown.empty()) ruse_agent_describe(world(), entity, &about);
  std::vector<Activity::Local> locals;
  for (auto shown = known_.shown.rbegin(); shown != known_.shown.rend(); ++shown) {
    Activity::Local local = copy_of(*shown);
    const auto before = std::ranges::find(activity.locals, local.name, &Activity::Local::name);
    const bool is_kept = reinterpret_cast<uintptr_t>(shown->bytes) - reinterpret_cast<uintptr_t>(agent) <
                         tables().agents[about.type].size;
    const bool is_fresh = before == activity.locals.end() || before->type != local.type ||
                          local.name == activity.assigned || std::ranges::count(known_.declared, local.name) != 0;
    if (!is_kept && !is_fresh && (before->is_remembered || activity.run != known_.run)) {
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
