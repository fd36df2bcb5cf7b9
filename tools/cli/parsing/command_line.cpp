#include "tools/cli/parsing/command_line.h"

#include <fmt/format.h>

#include <CLI/CLI.hpp>

#include "ruse.h"

namespace ruse::tools {
namespace {

void declare(CLI::App& app, const Option& option) {
  const size_t space = option.usage.find(' ');
  const std::string names = option.usage.substr(0, space);
  const bool stands_alone = !names.starts_with('-');
  if (!stands_alone && space == std::string::npos) {
    app.add_flag_callback(names, [take = option.take] { take(""); }, option.help)->disable_flag_override();
    return;
  }

  const auto take_all = [take = option.take, repeats = option.repeats, names](const CLI::results_t& texts) {
    if (!repeats && texts.size() > 1) throw UsageError(names + " is given more than once");
    try {
      for (const std::string& text : texts) take(text);
    } catch (const UsageError& error) {
      throw UsageError(fmt::format("{}: {}", names, error.what()));
    }
    return true;
  };
  CLI::Option* declared = app.add_option(names, take_all, option.help)->required(option.required);
  if (!stands_alone) declared->type_name(option.usage.substr(space + 1));
  if (option.repeats || !stands_alone) declared->take_all();
  // Only a list that stands alone takes several words at once, so that `-I lib boss.ruse` leaves the file.
  if (option.repeats && stands_alone) declared->expected(1, -1)->allow_extra_args();
}

}  // namespace

Command* parse_command_line(int argc, const char* const* argv) {
  CLI::App app("Ruse, a language for the minds of game characters.", "ruse");
  app.set_version_flag("--version", std::string("ruse ") + ruse_version());
  app.require_subcommand(0, 1);
  app.get_formatter()->label("SUBCOMMAND", "COMMAND");
  app.get_formatter()->label("REQUIRED", "");
  app.get_formatter()->label("Positionals", "Arguments");
  for (auto& [name, registered] : registered_commands()) {
    Options options;
    registered.command->describe(options);
    CLI::App* subcommand = app.add_subcommand(name, registered.summary)->group("Commands");
    for (const Option& option : options.all()) declare(*subcommand, option);
  }

  if (argc > 1 && argv[1][0] != '-' && !registered_commands().contains(argv[1])) {
    throw UsageError(fmt::format("there is no command `{}`", argv[1]));
  }
  try {
    app.parse(argc, argv);
  } catch (const CLI::CallForVersion& version) {
    Console::out.line(version.what());
    return nullptr;
  } catch (const CLI::Success&) {
    Console::out.write(app.help());
    return nullptr;
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (app.get_subcommands().empty()) {
    Console::err.write(app.help());
    throw UsageError("name a command");
  }
  return registered_commands().at(app.get_subcommands().front()->get_name()).command.get();
}

}  // namespace ruse::tools
