// What is being debugged.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "tools/debug/feed.h"
#include "tools/replay/replay.h"

namespace ruse::tools {

struct Target {
  std::unique_ptr<Feed> feed;
  std::string name;                   // of a game
  std::optional<std::string> script;  // the main file on this machine, if it is known
  driver::Options compiler;           // for that
  std::vector<std::string> folders;   // where else the recording's files may lie
};

// For a replay that explains: a program that was recorded without its source is compiled from the script.
ReplayOptions replay_options_for(const Target& target, lower::Tracing tracing);
// Throws a Failure that says what to do, unless the replay's program could be compiled again.
void require_source(const Replay& replay);

// The script as it is on the disk, as bytecode for the game. What has not changed comes from the cache.
driver::Compilation compile_script(const Target& target);
// Throws a Failure with the compiler's messages, unless it succeeded.
void require_compiled(const driver::Compilation& compilation);

}  // namespace ruse::tools
