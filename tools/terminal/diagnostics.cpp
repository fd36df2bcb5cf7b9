#include "tools/terminal/diagnostics.h"

#include "tools/terminal/console.h"

namespace ruse::tools {

syntax::Colour diagnostic_colour() {
  return Console::err.painter().enabled ? syntax::Colour{style_mark()} : syntax::Colour::off;
}

void show_diagnostics(const syntax::Diagnostics& diagnostics, const syntax::Sources& sources) {
  Console::err.write(syntax::render(diagnostics, sources, diagnostic_colour()));
}

}  // namespace ruse::tools
