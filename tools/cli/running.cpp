#include "tools/cli/running.h"

#include <fmt/format.h>

#include "tools/common/names.h"
#include "tools/common/text.h"
#include "tools/simulation/simulation.h"
#include "tools/simulation/values.h"

namespace ruse::tools {

void add_engine_option(Options& options, driver::Engine& engine) {
  using enum driver::Engine;
  options.add({"--engine NAME", "vm (the default), jit, aot or c", [&engine](const std::string& text) {
                 engine = one_of<driver::Engine>(text, {{"vm", vm}, {"jit", jit}, {"aot", aot}, {"c", c}});
               }});
}

void add_rate_option(Options& options, uint32_t& rate) {
  options.add(
      {"--rate N", fmt::format("Ticks a second; {} by default", default_rate), [&rate](const std::string& text) {
         rate = parse_number<uint32_t>(text).value_or(0);
         if (rate == 0 || rate > max_rate)
           throw UsageError(fmt::format("`{}` is not a whole number from 1 to {}", text, max_rate));
       }});
}

ruse_time NamedDuration::in(const model::Program* script) const {
  const std::optional<ruse_time> time = find_time(text, script);
  if (!time || *time < 0)
    throw UsageError(fmt::format("`{}` is not a length of time, such as 30s, 500ms or 2min", text));
  return *time;
}

void parse_option(const std::string& text, Duration& duration) { duration.time = NamedDuration{text}.in(nullptr); }

void parse_option(const std::string& text, NamedDuration& duration) {
  duration.text = text;
  // What cannot be a name is refused before anything is compiled.
  if (!is_dotted_name(text)) duration.in(nullptr);
}

void parse_option(const std::string& text, Setting& setting) {
  const size_t equals = text.find('=');
  if (equals == std::string::npos || equals == 0) throw UsageError(fmt::format("write key=value, not `{}`", text));
  setting = {std::string(trimmed(text.substr(0, equals))), text.substr(equals + 1)};
}

void parse_option(const std::string& text, Sweep& sweep) { sweep = parse_sweep(text); }

void parse_option(const std::string& text, Seeds& seeds) {
  const size_t dots = text.find("..");
  const auto first = parse_number<uint64_t>(std::string_view(text).substr(0, dots));
  const auto last = dots == std::string::npos ? first : parse_number<uint64_t>(std::string_view(text).substr(dots + 2));
  if (!first || !last) throw UsageError("`" + text + "` is not a range of seeds, such as 1..100");
  if (*first > *last) throw UsageError(fmt::format("`{}` runs backwards: write {}..{}", text, *last, *first));
  seeds = {*first, *last};
}

}  // namespace ruse::tools
