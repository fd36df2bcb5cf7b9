// Something that went wrong while a script ran, shown as the compiler shows its errors.
#pragma once

#include <optional>
#include <string>

#include "compiler/syntax/diagnostics.h"
#include "tools/simulation/simulation.h"

namespace ruse::tools {

struct Problem {
  std::string file;
  syntax::Position position;
  std::string message;
  std::string details;  // whole lines
};

Problem problem_at(const Simulation& simulation, uint32_t position, std::string message);
Problem problem_of(const Simulation& simulation, const ruse_fault& fault);

// With its line, if the file is among the sources. It ends in a newline.
std::string render(const Problem& problem, const syntax::Sources& sources, syntax::Colour colour);
// The same, where its place among the sources is known.
std::string render(const Problem& problem, std::optional<syntax::Span> span, const syntax::Sources& sources,
                   syntax::Colour colour);

}  // namespace ruse::tools
