#include <fmt/format.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "compiler/driver/cache.h"
#include "tools/cli/compiling.h"
#include "tools/cli/running.h"
#include "tools/cli/script.h"
#include "tools/common/files.h"
#include "tools/common/programs.h"
#include "tools/debug/attach.h"
#include "tools/debug/local_feeds.h"
#include "tools/debug/serve.h"
#include "tools/simulation/sandbox.h"
#include "tools/simulation/scene_file.h"

namespace ruse::tools {
namespace {

// The arguments of `launch` and `attach`. Each has the name of an option of `ruse run`, and is read as that is.
class Launch {
 public:
  explicit Launch(const Json& arguments) : arguments_(arguments) {
    if (const std::optional<std::string> folder = text("cwd")) {
      std::error_code error;
      std::filesystem::current_path(*folder, error);
      if (error) throw Failure(fmt::format("cannot work in {}: {}", *folder, error.message()));
    }
    compiler_.cache_folder = driver::default_cache_folder();
    compiler_.import_folders = texts("importFolders");
    Options options;
    add_rate_option(options, settings_.rate);
    add_engine_option(options, engine_);
    options.add("--seed N", settings_.seed, "");
    options.add("--for TIME", duration_, "");
    options.add("--set KEY=VALUE", set_, "");
    for (const Option& option : options.all()) {
      const std::string name = option.usage.substr(2, option.usage.find(' ') - 2);
      try {
        for (const std::string& value : texts(name)) option.take(value);
      } catch (const UsageError& error) {
        throw Failure(fmt::format("`{}`: {}", name, error.what()));
      }
    }
    settings_.no_sleep = arguments.value("noSleep", false);
  }

  Target attach() const { return attach_to_game(text("game").value_or(""), text("program"), compiler_); }

  Target launch() const {
    if (const std::optional<std::string> path = text("recording")) return open_recording(*path);
    const std::optional<std::string> test = text("test"), arena = text("arena");
    const std::vector<std::string> agents = texts("agent");
    if (arena && !agents.empty()) throw Failure("`agent` does not go with `arena`: the scene places the agents");
    const Scene scene = arena ? open_arena_scene(*arena) : Scene{.duration = 30 * RUSE_SECOND, .make_game = [agents] {
                                                                   return std::make_unique<Sandbox>(agents);
                                                                 }};
    const std::string path = script_path(text("program"), scene);
    driver::Options options = compiler_;
    options.lowering.tests = test.has_value();
    options.optimise = options.keeps_ir = engine_ != driver::Engine::vm;
    auto compilation = std::make_unique<driver::Compilation>(driver::compile(path, options));
    require_compiled(*compilation);
    if (test) return {feed_from_test(*compilation, *test, settings_, engine_), "", path, compiler_};

    const model::Program* script = &*compilation->program;
    const RunPlan plan = with_settings({load_or_fail(*compilation, engine_), script, scene}, set_);
    const ruse_time duration = duration_ ? duration_->in(script) : *plan.scene.duration;
    return {feed_from_run(std::move(compilation), plan, settings_, duration), "", path, compiler_};
  }

 private:
  Target open_recording(const std::string& path) const {
    std::string bytes = read_or_fail(path);
    try {
      auto feed = std::make_unique<Feed>(std::make_shared<Tape>(std::move(bytes)));
      return {
          std::move(feed), "", text("program"), compiler_, {std::filesystem::path(path).parent_path().string(), "."}};
    } catch (const Failure& failure) {
      throw Failure(fmt::format("{}: {}", path, failure.what()));
    }
  }

  // One value or a list of them; or for `set`, an object.
  std::vector<std::string> texts(const std::string& name) const {
    std::vector<std::string> values;
    const auto given = arguments_.find(name);
    if (given == arguments_.end()) return values;
    for (const auto& item : given->items()) {
      const std::string value = item.value().is_string() ? item.value().get<std::string>() : json_text(item.value());
      values.push_back(given->is_object() ? item.key() + '=' + value : value);
    }
    return values;
  }

  std::optional<std::string> text(const std::string& name) const {
    const std::vector<std::string> values = texts(name);
    if (values.size() > 1) throw Failure(fmt::format("`{}` takes one value", name));
    return values.empty() ? std::nullopt : std::optional(values.front());
  }

  const Json& arguments_;
  driver::Options compiler_;
  driver::Engine engine_ = driver::Engine::vm;
  Settings settings_;
  std::optional<NamedDuration> duration_;
  std::vector<Setting> set_;
};

class Debug : public Command {
  void describe(Options& /*options*/) override {}

  bool run() override {
    serve_debugger([](const Json& arguments, bool attaches) {
      const Launch launch(arguments);
      return attaches ? launch.attach() : launch.launch();
    });
    return true;
  }
};

const Registration<Debug> debug_command("debug", "Serve an editor's debugger, on standard input and output");

}  // namespace
}  // namespace ruse::tools
