#include "tests/fuzz/differential/trial.h"

#include <algorithm>
#include <optional>

#include "compiler/driver/program.h"
#include "compiler/ir/validate.h"
#include "tests/fuzz/differential/cached.h"
#include "tests/fuzz/game/game.h"
#include "tests/fuzz/generator/generator.h"
#include "tests/fuzz/generator/modules.h"
#include "tests/fuzz/generator/rearranged.h"
#include "tests/fuzz/generator/written_out.h"
#include "tools/testing/runner.h"
#include "vm/runtime/tooling.h"

namespace ruse::fuzz {
namespace {

using driver::Engine;
using lower::Tracing;

constexpr uint64_t ticks_of_a_run = 32;

struct Failure {
  std::string text;
};

struct Build {
  Tracing tracing = Tracing::none;
  bool optimise = true;
  Engine engine = Engine::vm;
  bool tests = true;
  uint32_t group_size = driver::Options().group_size;
  bool operator==(const Build&) const = default;
};

struct Way {
  std::string name;
  Build build;
  Setup setup;
  bool shakes = false;
  bool records = false;
  std::optional<std::string> detour;  // a program to reload and to leave again, between ticks
};

// A source file, checked once and built as often as needed.
class Script {
 public:
  explicit Script(const std::string& source, const std::string& refusal = "it does not check")
      : compilation_(compile_text(source, {.last_stage = driver::Stage::check, .warnings = false})) {
    require_no_errors(refusal);
  }

  driver::Program program(const Build& build) {
    if (built_) built_->engine = build.engine;
    if (built_ != build) {
      const bool tests = build.tests && !compilation_.program->tests.empty();
      driver::generate(compilation_, {.lowering = {.tracing = build.tracing, .tests = tests},
                                      .optimise = build.optimise,
                                      .group_size = build.group_size});
      require_no_errors("it does not compile");
      for (const std::string& problem : ir::validate(*compilation_.module))
        throw Failure{"its IR is invalid\n" + problem};
      built_ = build;
    }
    std::string error;
    driver::Program loaded = driver::load_program(compilation_, build.engine, error);
    if (!loaded) throw Failure{"it does not load\n" + error};
    return loaded;
  }

  [[nodiscard]] bool has_several_types() const { return compilation_.program->agents.size() > 1; }

 private:
  void require_no_errors(const std::string& kind) const {
    if (!compilation_.succeeded()) throw Failure{kind + "\n" + render(compilation_.diagnostics, compilation_.sources)};
  }

  driver::Compilation compilation_;
  std::optional<Build> built_;
};

struct Result {
  std::string trace;
  std::vector<uint64_t> hashes;
};

void replay(const std::string& recording) {
  ruse_replay* opened = nullptr;
  ruse_error error;
  if (ruse_replay_create(recording.data(), recording.size(), nullptr, &opened, &error) != RUSE_OK) {
    throw Failure{std::string("its recording does not open\n") + error.message};
  }
  const std::unique_ptr<ruse_replay, decltype(&ruse_replay_destroy)> owned(opened, ruse_replay_destroy);
  ruse_replay_progress event = RUSE_REPLAY_TICKED;
  while (event < RUSE_REPLAY_COMPLETE) event = ruse_replay_step(opened);
  if (event != RUSE_REPLAY_COMPLETE) throw Failure{std::string("it does not replay\n") + ruse_replay_error(opened)};
}

// What the program's own tests print, and how they fail.
std::string run_tests(const driver::Program& program, const Setup& setup) {
  std::string trace;
  const tools::TestRun run{.program = program,
                           .settings = {.seed = setup.seed, .no_sleep = setup.no_sleep, .budget = 200},
                           .print = [&](std::string_view line) { trace.append(line).append("\n"); }};
  for (uint32_t test = 0; test < vm::image_of(program.get()).tables.tests.size(); ++test) {
    trace += "test:\n";
    for (const tools::Problem& problem : tools::run_test(run, test)) {
      trace += "line " + std::to_string(problem.position.line) + ": " + problem.message + "\n";
    }
  }
  return trace;
}

Result run(Script& script, std::optional<Script>& patch, const Way& way, Counts& counts) {
  const driver::Program program = script.program(way.build);
  const driver::Program patched = patch ? patch->program(way.build) : nullptr;
  const driver::Program detour = way.detour ? Script(*way.detour).program(way.build) : nullptr;
  std::string recording;
  Setup setup = way.setup;
  setup.scales_time = true;
  Game game(program.get(), setup);
  if (game.world() == nullptr) throw Failure{"its world is refused"};
  if (way.build.tracing != Tracing::none) game.follow_frames();
  if (way.records) {
    const auto write = [](void* text, const void* bytes, size_t size) {
      static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), size);
      return true;
    };
    const ruse_recording_def def{write, &recording, 1};
    ruse_recording_start(game.world(), &def);
  }

  Result result;
  game.populate();
  for (uint64_t tick = 0; tick < ticks_of_a_run && game.laws().broken().empty(); ++tick) {
    if (patched && tick == ticks_of_a_run / 2) game.reload(patched.get());
    if (way.shakes && tick % 2 == 1) game.shake();
    if (detour && tick % 4 == 2 && (!patched || tick < ticks_of_a_run / 2))
      game.reload_and_back(detour.get(), program.get());
    game.play_tick();
    result.hashes.push_back(ruse_world_hash(game.world()));
  }
  if (game.laws().broken().empty()) game.finish();
  if (!game.laws().broken().empty()) {
    const std::string& trace = game.trace();
    throw Failure{game.laws().broken() + "\n" + way.name + ", after\n" +
                  trace.substr(trace.size() - std::min<size_t>(trace.size(), 600))};
  }
  if (way.records) {
    ruse_recording_stop(game.world());
    replay(recording);
  }
  ++counts.runs;
  counts.ticks += ticks_of_a_run;
  counts.frames += game.frames_started();
  result.trace = game.trace() + (setup.shows_source ? run_tests(program, setup) : "");
  return result;
}

void compare(const Result& expected, const Result& found, const Way& way) {
  if (found.trace != expected.trace) {
    const size_t at = std::ranges::mismatch(expected.trace, found.trace).in1 - expected.trace.begin();
    const size_t heading = expected.trace.rfind("tick ", at);
    constexpr size_t most_before = 2000;
    const size_t from = std::max(heading == std::string::npos ? 0 : heading, at - std::min(at, most_before));
    throw Failure{"the trace differs " + way.name + "\n--- expected\n" + expected.trace.substr(from, at - from + 200) +
                  "\n--- found\n" + found.trace.substr(from, at - from + 200)};
  }
  // The hash covers the bytes of frames that have ended, which a patch does not carry over.
  if (way.setup.first_tick != 0 || way.detour || found.hashes == expected.hashes) return;
  const auto tick = std::ranges::mismatch(expected.hashes, found.hashes).in1 - expected.hashes.begin();
  throw Failure{"the hash differs " + way.name + "\nafter tick " + std::to_string(tick)};
}

// Whether two traces first differ in a visit that runs out of fuel. Code that is written out is longer, so it can burn
// more.
bool part_over_the_budget(std::string_view one, std::string_view other) {
  const size_t at = std::ranges::mismatch(one, other).in1 - one.begin();
  const auto runs_out = [&](std::string_view trace) {
    // The fault may read alike in both, and only the cleanup after it show that it came at another place.
    const size_t heading = trace.rfind("\ntick ", at - 1);
    return trace.find("fault over its budget", heading == std::string_view::npos ? 0 : heading) <
           trace.find("\ntick ", at);
  };
  return one != other && (runs_out(one) || runs_out(other));
}

// Variants and `replace` are resolved before all that the other ways vary, so only this can show them to be wrong.
void compare_written_out(Script& script, const Trial& trial, Counts& counts) {
  const std::optional<std::string> text = write_out(trial.source);
  if (!text) return;
  const Way way{"when written out", {Tracing::timeline, false}, {.seed = trial.seed, .shows_source = false}};
  std::optional<Script> no_patch;
  const Result expected = run(script, no_patch, way, counts);
  Script plain(*text, "it does not check when written out");
  // The two lay their agents out differently, so their hashes differ.
  const Result found{with_original_names(run(plain, no_patch, way, counts).trace), expected.hashes};
  if (part_over_the_budget(expected.trace, found.trace)) return;
  compare(expected, found, way);
  ++counts.written_out;
}

// A large program is compiled in groups of agent types, and linked. Here each type is a group.
// Natively, each is then a piece too.
void compare_in_groups(Script& script, std::optional<Script>& patch, const Trial& trial, Counts& counts) {
  const uint64_t turn = trial.seed / 3;
  Way way{"in groups", {turn % 2 == 0 ? Tracing::none : Tracing::timeline, false}, {trial.seed}};
  way.build.tests = turn % 5 != 0;
  const Result expected = run(script, patch, way, counts);
  way.build.group_size = 1;
  way.build.optimise = turn % 4 != 3;
  way.build.engine = trial.native == Native::none ? Engine::vm : trial.native == Native::c ? Engine::c : Engine::jit;
  way.shakes = turn % 3 == 0;
  compare(expected, run(script, patch, way, counts), way);
  ++counts.in_groups;
}

// The first is the plainest. The second is what a game ships, and the others take turns from seed to seed.
std::vector<Way> ways_of(const Trial& trial) {
  const uint64_t seed = trial.seed;
  std::vector<Way> ways = {{"unoptimised and awake", {Tracing::timeline, false}, {seed, true}},
                           {"when optimised", {}, {seed}}};
  if (trial.native == Native::c) {
    // Without the optimiser, C sees other things: constant operands, and registers that nothing reads or writes.
    ways.push_back({"through C", {.optimise = seed % 4 != 2, .engine = Engine::c}, {seed}, seed % 2 == 1});
    return ways;
  }
  if (trial.native == Native::llvm) {
    ways.push_back({"on the JIT", {.engine = Engine::jit}, {seed}, seed % 2 == 1});
    if (seed % 8 == 0) ways.push_back({"ahead of time", {.engine = Engine::aot}, {seed}});
    return ways;
  }
  const bool reads_clock = (trial.source + trial.patch).find("now") != std::string::npos;
  const Way others[] = {
      {"when shaken", {}, {seed}, true},
      {"when rearranged", {}, {seed}, false, false, rearrange(trial.source)},
      {"when optimised and awake", {}, {seed, true}},
      {"in three jobs", {}, {.seed = seed, .jobs = 3}},
      {"when recorded", {}, {seed}, false, true},
      {"after 100 days", {}, {.seed = seed, .first_tick = reads_clock ? 0 : 8'640'000 * RUSE_SECOND + 12'345}},
      {"with a timeline", {Tracing::timeline}, {seed}},
      {"when explained", {Tracing::explain}, {seed}},
      {"when unoptimised", {Tracing::none, false}, {seed}},
  };
  ways.push_back(others[seed % std::size(others)]);
  return ways;
}

}  // namespace

Trial generate_trial(uint64_t seed, int size, Native native) {
  const bool has_patch = Dice(seed).of("patch").one_in(native != Native::none ? 20 : 5);
  return {seed, generate_program(seed, size, false), has_patch ? generate_program(seed, size, true) : "", native};
}

std::optional<std::string> trace_of(const Trial& trial) try {
  Script script(trial.source);
  std::optional<Script> no_patch;
  Counts ignored;
  return run(script, no_patch, {"alone", {Tracing::none, false}, {.seed = trial.seed, .shows_source = false}}, ignored)
      .trace;
} catch (const Failure&) {
  return std::nullopt;
}

std::string run_trial(const Trial& trial, Counts& counts) try {
  Script script(trial.source);
  std::optional<Script> patch;
  if (!trial.patch.empty()) patch.emplace(trial.patch);
  if (trial.native == Native::none) compare_written_out(script, trial, counts);
  if (trial.seed % 3 == 0 && script.has_several_types()) compare_in_groups(script, patch, trial, counts);
  if (trial.seed % 12 == 1 && script.has_several_types() && trial.native == Native::none) {
    const std::string failure = compare_cached_builds(trial.source, trial.seed, counts.modules_left_out);
    if (!failure.empty()) return failure;
  }
  std::optional<Result> expected;
  for (const Way& way : ways_of(trial)) {
    Result result = run(script, patch, way, counts);
    if (expected) compare(*expected, result, way);
    if (!expected) expected = std::move(result);
  }
  ++counts.programs;
  counts.lines += std::ranges::count(trial.source, '\n');
  return {};
} catch (const Failure& failure) {
  return failure.text;
}

}  // namespace ruse::fuzz
