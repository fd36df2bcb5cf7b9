#include "tools/terminal/messages.h"

#include <fmt/core.h>

#include "tools/terminal/console.h"

namespace ruse::tools {

syntax::Colour diagnostic_colour() { return Console::err.painter().enabled ? syntax::Colour::on : syntax::Colour::off; }

void show_diagnostics(const syntax::Diagnostics& diagnostics, const syntax::Sources& sources) {
  Console::err.write(syntax::render(diagnostics, sources, diagnostic_colour()));
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace ruse::tools
