#include "tools/cli/running.h"

#include <fmt/core.h>

#include "tools/session/simulation.h"
#include "tools/session/values.h"
#include "tools/terminal/text.h"

namespace ruse::tools {

void add_engine_option(Options& options, driver::Engine& engine) {
  using enum driver::Engine;
  options.add({"--engine NAME", "vm (the default), jit or aot", [&engine](const std::string& text) {
                 engine = one_of<driver::Engine>(text, {{"vm", vm}, {"jit", jit}, {"aot", aot}});
               }});
}

void add_rate_option(Options& options, std::optional<uint32_t>& rate) {
  options.add(
      {"--rate N", fmt::format("Ticks a second; {} by default", default_rate), [&rate](const std::string& text) {
         parse_option(text, rate);
         if (*rate == 0 || *rate > max_rate) throw UsageError(fmt::format("it must be from 1 to {}", max_rate));
       }});
}

void parse_option(const std::string& text, Duration& duration) {
  const std::optional<ruse_time> time = parse_time(text);
  if (!time || *time < 0)
    throw UsageError(fmt::format("`{}` is not a length of time, such as 30s, 500ms or 2min", text));
  duration.time = *time;
}

void parse_option(const std::string& text, Setting& setting) {
  const size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0) throw UsageError(fmt::format("write key=value, not `{}`", text));
  setting = {std::string(trimmed(text.substr(0, equals))), text.substr(equals + 1)};
}

driver::Program load_or_fail(const driver::Compilation& compilation, driver::Engine engine) {
  std::string error;
  driver::Program program = driver::load_program(compilation, engine, error);
  if (!program) throw Failure(error);
  return program;
}

}  // namespace ruse::tools
