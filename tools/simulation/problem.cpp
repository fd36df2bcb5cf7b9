#include "tools/simulation/problem.h"

#include <fmt/format.h>

#include "tools/common/escape.h"
#include "tools/common/text.h"
#include "tools/simulation/values.h"

namespace ruse::tools {

Problem problem_at(const Simulation& simulation, uint32_t position, std::string message) {
  const vm::Position& place = simulation.tables().positions[position];
  return {text_of(simulation.tables(), place.file), {place.line, place.column}, std::move(message)};
}

Problem problem_of(const Simulation& simulation, const ruse_fault& fault) {
  Problem problem{fault.position.file, {fault.position.line, fault.position.column}, fault.message};
  if (fault.agent == RUSE_NO_ENTITY) return problem;
  problem.details = fmt::format("{} {} at {}", simulation.name_of(fault.agent),
                                fault.in_cleanup ? "skipped the rest of this cleanup" : "stopped",
                                format_time(ruse_world_now(simulation.world())));
  if (fault.stack != nullptr && *fault.stack != '\0') problem.details += ", in:\n" + indented(fault.stack, "  ");
  return problem;
}

std::string render(const Problem& problem, const syntax::Sources& sources, syntax::Colour colour) {
  return render(problem, driver::span_at(sources, problem.file, problem.position), sources, colour);
}

std::string render(const Problem& problem, std::optional<syntax::Span> span, const syntax::Sources& sources,
                   syntax::Colour colour) {
  const std::string details = indented(problem.details, "  ");
  const std::string message = printable(problem.message);
  if (span) {
    return syntax::render(syntax::Diagnostic{.span = *span, .message = message}, sources, colour) + details;
  }
  return fmt::format("{}:{}:{}: error: {}\n{}", printable(problem.file), problem.position.line, problem.position.column,
                     message, details);
}

}  // namespace ruse::tools
