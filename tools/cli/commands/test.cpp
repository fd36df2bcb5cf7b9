#include <fmt/format.h>

#include <algorithm>
#include <chrono>

#include "compiler/driver/files.h"
#include "compiler/native/native.h"
#include "tools/cli/compiling.h"
#include "tools/cli/project.h"
#include "tools/cli/running.h"
#include "tools/common/escape.h"
#include "tools/common/files.h"
#include "tools/common/programs.h"
#include "tools/common/text.h"
#include "tools/replay/recorder.h"
#include "tools/simulation/values.h"
#include "tools/terminal/diagnostics.h"
#include "tools/testing/junit.h"
#include "tools/testing/runner.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

class Test : public Command {
  void describe(Options& options) override {
    options.add("PATH", paths_, "Source files, or folders of them; by default the project's folder");
    options.add("--filter TEXT", filter_, "Run only the tests whose names hold this text");
    options.add("--seed N", settings_.seed, "The seed of each test's world; 1 by default");
    add_engine_option(options, engine_);
    options.add("--junit OUT", junit_, "Write the results as JUnit XML");
    options.add("--record OUT", record_path_, "Write a recording of the first test that fails, or else of the last");
    options.add("--shake", shakes_, "Also save, change engine and reload at every tick, and demand the same result");
    options.add("--no-sleep", settings_.no_sleep, "Visit every agent in every tick");
    options.add("-q,--quiet", quiet_, "Leave standard output to what the scripts print");
    add_compiler_options(options, compiler_);
  }

  bool run() override {
    check_options();
    paths_ = paths_or_project(paths_);
    const std::vector<std::string> sources = find_sources_or_fail(paths_);
    protect(sources);
    compiler_.lowering.tests = true;
    compiler_.warnings = false;
    for (const std::string& path : sources) test_file(path);

    const bool ran_none = passed_ + failed_ == 0;
    if (ran_none) {
      report_error(filter_.empty()
                       ? fmt::format("there is no test in {}; those of imported files do not run", joined(paths_, ", "))
                       : fmt::format("no test's name holds `{}`", filter_));
    }
    const bool succeeded = failed_ == 0 && !ran_none;
    if (record_path_ && !recording_.bytes.empty()) write_recording();
    const std::string summary = fmt::format("{} passed, {} failed", passed_, failed_);
    report().line(report().painter()(succeeded ? Style::green : Style::red, summary));
    if (junit_) write_output(*junit_, junit_xml(results_));
    return succeeded;
  }

  void check_options() const {
    if (record_path_ == "-") throw UsageError("--record needs a file, since the results go to standard output");
    if (junit_ && record_path_ && driver::canonical_path(*junit_) == driver::canonical_path(*record_path_))
      throw UsageError(fmt::format("{} is named for two outputs", *junit_));
  }

  void protect(const std::vector<std::string>& inputs) const {
    if (junit_) protect_inputs(*junit_, inputs);
    if (record_path_) protect_inputs(*record_path_, inputs);
  }

  void write_recording() const {
    write_output(*record_path_, recording_.bytes);
    report().line(printable(fmt::format("{} holds a recording of \"{}\"", *record_path_, recording_.test)));
  }

  const Console& report() const { return quiet_ ? Console::err : Console::out; }

  void test_file(const std::string& path) {
    results_.push_back({path});
    compiler_.keeps_ir = shakes_ || engine_ != driver::Engine::vm;
    driver::Options options = compiler_;
    options.last_stage = driver::Stage::check;
    driver::Compilation compilation = driver::compile(path, options);
    protect(compilation.files_read);
    if (compilation.succeeded() && !has_wanted_test(*compilation.program)) return;
    if (compilation.succeeded()) driver::generate(compilation, compiler_);
    if (!compilation.succeeded()) {
      show_diagnostics(compilation.diagnostics, compilation.sources);
      return record({.name = "(compiling)",
                     .failure = "the file does not compile",
                     .details = syntax::render(compilation.diagnostics, compilation.sources)});
    }

    TestRun run{.program = load_or_fail(compilation, engine_), .settings = settings_, .path = path};
    if (shakes_) {
      run.shake_with = load_or_fail(compilation, other_engine());
      options = compiler_;
      options.optimise = !options.optimise;
      driver::generate(compilation, options);
      if (!compilation.succeeded()) throw Failure(syntax::render(compilation.diagnostics, compilation.sources));
      run.reload_with = load_or_fail(compilation, driver::Engine::vm);
    }
    const Tables& tables = vm::image_of(run.program.get()).tables;
    for (uint32_t test = 0; test < tables.tests.size(); ++test) {
      if (is_wanted(text_of(tables, tables.tests[test].name))) record(run_one(run, test, compilation.sources));
    }
  }

  driver::Engine other_engine() const {
    return engine_ == driver::Engine::vm && native::is_built_in() ? driver::Engine::jit : driver::Engine::vm;
  }

  bool is_wanted(std::string_view name) const { return name.find(filter_) != std::string_view::npos; }
  bool has_wanted_test(const model::Program& program) const {
    return std::any_of(program.tests.begin(), program.tests.end(),
                       [&](const model::Test* test) { return is_wanted(test->name); });
  }

  TestResult run_one(TestRun run, uint32_t test, const syntax::Sources& sources) {
    const Tables& tables = vm::image_of(run.program.get()).tables;
    TestResult result{text_of(tables, tables.tests[test].name), tables.positions[tables.tests[test].position].line};
    run.print = [&](std::string_view text) {
      Console::out.line(text);
      if (junit_) result.output += std::string(text) + '\n';
    };
    const bool is_recorded = record_path_ && !recording_.has_failed;
    const auto keep = [&](std::string_view bytes) {
      recording_.bytes += bytes;
      return true;
    };
    Recorder recorder(keep, sources);
    if (is_recorded) recording_ = {result.name};
    if (is_recorded) run.observers.push_back(&recorder);
    const auto start = std::chrono::steady_clock::now();
    const std::vector<Problem> problems = run_test(run, test);
    result.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();

    if (is_recorded) recording_.has_failed = !problems.empty();
    for (const Problem& problem : problems) {
      if (result.failure.empty()) result.failure = problem.message;
      result.details += render(problem, sources, syntax::Colour::off);
      Console::err.write(render(problem, sources, diagnostic_colour()));
    }
    return result;
  }

  void record(TestResult result) {
    const bool passed = result.failure.empty();
    ++(passed ? passed_ : failed_);
    if (!passed || !quiet_) {
      const Painter paint = report().painter();
      report().line(fmt::format("{}  {} {}", passed ? paint(Style::green, "ok  ") : paint(Style::red, "FAIL"),
                                paint(Style::faint, printable(results_.back().path) + ':'), printable(result.name)));
    }
    results_.back().tests.push_back(std::move(result));
  }

  std::vector<std::string> paths_;
  std::string filter_;
  Settings settings_;
  driver::Engine engine_ = driver::Engine::vm;
  std::optional<std::string> junit_;
  std::optional<std::string> record_path_;
  bool shakes_ = false;
  bool quiet_ = false;
  driver::Options compiler_;

  std::vector<FileResults> results_;
  struct Recording {
    std::string test, bytes;
    bool has_failed = false;
  };
  Recording recording_;
  size_t passed_ = 0;
  size_t failed_ = 0;
};

const Registration<Test> test_command("test", "Run the tests in source files");

}  // namespace
}  // namespace ruse::tools
