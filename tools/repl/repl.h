// A prompt's state, and what typing at it does. It knows nothing of terminals.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tools/repl/code/workspace.h"
#include "tools/repl/past.h"
#include "tools/repl/terminal/interpreter.h"
#include "tools/simulation/changes.h"
#include "tools/testing/tester.h"
#include "tools/timeline/timeline.h"
#include "tools/why/history.h"

namespace ruse::tools {

struct ReplOptions {
  driver::Options compiler;
  driver::Engine engine = driver::Engine::vm;
  Settings settings;
};

class Repl : public Interpreter, private Tester {
 public:
  explicit Repl(const ReplOptions& options);

  bool enter(const std::string& input) override;
  // As `:arena`, but a script takes the place of the scene's own. Throws a Failure.
  void open_scene(const std::string& path, const std::optional<std::string>& script);
  bool has_quit() const override { return has_quit_; }
  // Whether what follows the start of this line is a file's name.
  static bool takes_path(std::string_view line);
  std::vector<std::string> completions(std::string_view start) const override;

 private:
  struct Directive {
    const char* name;  // ":stack"
    const char* argument;
    const char* help;
    void (Repl::*run)(const std::string& argument);
  };
  struct Saved {
    std::string world;
    std::string game;
  };

  // repl.cpp: running code.
  bool run_code(const std::string& input);
  bool run_typed_test(uint32_t test);
  void adopt(Draft draft);
  void start_world(const driver::Program& program, const std::optional<Scene>& scene);
  void report_changes();
  void report_remarks() const;
  void tick(Simulation& simulation, uint64_t ticks) const;
  // The directive that a word such as `exit` stands for, unless the word is a name.
  std::string as_directive(std::string_view word) const;
  void carry_out(Simulation& simulation, const vm::TestStepInfo& step, const Values& values) override;
  void advance(Simulation& simulation, uint64_t ticks) override;
  void on_print(Simulation& simulation, ruse_entity agent, std::string_view text) override;

  // directives.cpp
  static std::span<const Directive> directives();
  // Those that a name, which may be shortened, could mean.
  static std::vector<const Directive*> directives_for(std::string_view name);
  void run_directive(std::string_view input);
  void help(const std::string& argument);
  void show_source(const std::string& argument);
  void switch_timeline(const std::string& state);
  void load(const std::string& path);
  void reload(const std::string& argument);
  void open_arena(const std::string& path);
  void reset(const std::string& argument);
  void quit(const std::string& argument);

  // inspecting.cpp
  void show_stacks(const std::string& variable);
  void show_blackboards(const std::string& variable);
  void show_variables(const std::string& argument);
  std::string heading_of(ruse_entity agent) const;

  // explaining.cpp
  void show_why(const std::string& argument);
  void show_odds(const std::string& argument);
  Locator locator_for(const Draft& draft);

  // time_travel.cpp
  void save(const std::string& path);
  void restore(const std::string& path);
  void rewind(const std::string& time);
  Saved current_state();
  void after_time_travel();

  // naming.cpp
  void name_agents();
  void name_agent(ruse_entity agent);
  bool has_variable(ruse_entity entity) const;
  std::vector<ruse_entity> agents_named(const std::string& variable) const;
  std::string take_agent_name(std::string& argument) const;
  std::string describe(const StoredValue& value) const;

  ReplOptions options_;
  Workspace workspace_;
  Draft draft_;
  PromptVariables variables_;
  std::optional<Scene> scene_;
  Timeline timeline_{Console::out};
  ChangeReport changes_;
  FileNames files_;
  History history_{locator_for(draft_)};
  std::unique_ptr<Simulation> simulation_;
  Past past_;
  std::optional<Saved> saved_;
  bool shows_timeline_ = false;
  bool has_quit_ = false;
};

}  // namespace ruse::tools
