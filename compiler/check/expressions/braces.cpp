// Strings that look as if they had holes, where nothing fills holes in.
#include "compiler/check/built_ins.h"
#include "compiler/check/expressions/expressions.h"
#include "compiler/syntax/utf8.h"
#include "compiler/warnings/names.h"

namespace ruse::check {
namespace {

// Whether the text between two braces starts with a name that means something here. So a game's own placeholders, such
// as `{0}` and `{player}`, do not count, and nor does JSON.
bool looks_like_hole(const Body& body, std::string_view inside) {
  inside.remove_prefix(std::min(inside.find_first_not_of(" (-"), inside.size()));
  const size_t end = std::min(inside.find_first_of(" .,:([+-*/?<>=!)"), inside.size());
  const std::string name = syntax::to_nfc(inside.substr(0, end));
  const std::string_view rest = inside.substr(end);
  if (rest.starts_with(": ")) return false;
  return names_value(body, name) || name == "self" || name == "now" ||
         (rest.starts_with('(') && find_built_in(BuiltIn::Kind::function, name));
}

}  // namespace

void warn_of_unfilled_braces(Body& body, Span string) {
  const std::string_view text = body.checker.report.text(string);
  uint32_t open = 0;  // the opening quote is there, so no brace is
  for (uint32_t at = 1; at < text.size(); ++at) {
    if (text[at] == '\\') {
      at += text.substr(at).starts_with("\\u{") ? 2 : 1;
    } else if (text.substr(at).starts_with("{{")) {
      ++at;
    } else if (text[at] == '{') {
      open = at;
    } else if (text[at] == '}' && open != 0) {
      if (looks_like_hole(body, text.substr(open + 1, at - open - 1))) {
        const Span hole{string.file, string.begin + open, string.begin + at + 1};
        body.checker.report
            .warning(hole, warnings::unfilled_braces,
                     fmt::format("`{}` stays as it is: only `print` and `expect` fill in braces", body.quote(hole)))
            .with_help("pass the value as an argument of its own; or, if the brace is meant, write `\\{`");
        return;
      }
      open = 0;
    }
  }
}

}  // namespace ruse::check
