// What the commands that run scripts have in common.
#pragma once

#include <string>

#include "compiler/driver/program.h"
#include "tools/batch/batch.h"
#include "tools/cli/command.h"

namespace ruse::tools {

// `--engine vm|jit|aot|c`
void add_engine_option(Options& options, driver::Engine& engine);
// `--rate N`
void add_rate_option(Options& options, uint32_t& rate);

// "30s", as an option's value.
struct Duration {
  ruse_time time = 0;
};
void parse_option(const std::string& text, Duration& duration);

// The same, or the name of one of the script's constants.
struct NamedDuration {
  std::string text;

  // `script` is null for bytecode. Throws a UsageError.
  ruse_time in(const model::Program* script) const;
};
void parse_option(const std::string& text, NamedDuration& duration);

// "key=value"
void parse_option(const std::string& text, Setting& setting);

// "key=a,b,c", or a key alone.
void parse_option(const std::string& text, Sweep& sweep);

// "A..B", or one seed.
void parse_option(const std::string& text, Seeds& seeds);

}  // namespace ruse::tools
