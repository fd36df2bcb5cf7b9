// The habits of people who come from Lua, C# or Python.
#include <fmt/format.h>

#include "compiler/syntax/mistakes/mistake.h"

namespace ruse::syntax {
namespace {

struct ForeignWord {
  std::string_view word;
  std::string_view help;
  std::string_view replacement;  // optional
};

constexpr std::string_view function_help =
    "write `fn name(a: int) -> bool { ... }`, or `action Name { ... }` if it takes time";
constexpr std::string_view import_help = "write `import enemies.common` for the file enemies/common.ruse";
constexpr std::string_view match_help = "write `match value { .a, .b: statement; _: { ... } }`";
constexpr std::string_view failure_help = "write `if not try Step { ... }` to act on a failure";

// Words that start an item in another language.
constexpr ForeignWord foreign_words[] = {
    {"elif", "write `else if`", "else if"},
    {"elseif", "write `else if`", "else if"},
    {"elsif", "write `else if`", "else if"},
    {"function", function_help},
    {"def", function_help},
    {"func", function_help},
    {"void", function_help},
    {"local", "write `var`, or `let` if it never changes", "var"},
    {"global",
     "write `world sense name = ...` for one value that the game sets for everyone, `shared { ... }` for what a team "
     "shares, or `const` for a fixed value"},
    {"super", "remove it: the base's `enter`, `update`, `exit` and reactions run by themselves"},
    {"virtual", "remove it: a variant can change any member, and an agent can `replace` any behaviour or function"},
    {"switch", match_help},
    {"case", match_help},
    {"foreach", "write `for item in items { ... }`"},
    {"repeat", "write `loop { ... }`, and leave it with `if done { break }`"},
    {"class", "write `struct Name { ... }` for data, or `agent Name { ... }` for a character"},
    {"public", "remove it: other files see every name that is not `private`"},
    {"static", "write `const` for a fixed value, or `shared { ... }` for what a team shares"},
    {"namespace", "remove it: each file is a module"},
    {"using", import_help},
    {"from", import_help},
    {"include", import_help},
    {"end", "a block stands between `{` and `}`"},
    {"pass", "remove it: a block may be empty, as in `{}`"},
    {"await", "write `do Step`, or `wait 1s`"},
    {"sleep", "write `wait`, as in `wait 2s`", "wait"},
    {"goto", "a machine changes state with `when condition -> State`"},
    {"assert", "write `expect` in a test, or `require` in an action"},
    {"throw", "write `fail`"},
    {"catch", failure_help},
    {"except", failure_help},
    {"finally", "write `defer { ... }` before the work that needs cleaning up"},
};

Explanation explain_word(const Mistake& m, const Lexeme& lexeme) {
  for (const ForeignWord& known : foreign_words) {
    if (known.word != m.text(lexeme)) continue;
    Diagnostic error = m.error(lexeme, fmt::format("Ruse has no `{}`", known.word), std::string(known.help));
    if (!known.replacement.empty()) error.with_fix(m.span(lexeme), std::string(known.replacement));
    return error;
  }
  return std::nullopt;
}

bool is_type_word(std::string_view word) {
  return is_one_of(word, {"int", "float", "double", "bool", "string", "time", "vec3", "entity"});
}

// `int hp`, as a variable, a field or a parameter, and `int f()`.
Explanation type_before_name(const Mistake& m) {
  const Lexeme* name = m.position() == 0 ? m.found + 1 : m.found;
  if (!is_type_word(m.text(name[-1])) || !can_be_name(name->sym)) return std::nullopt;
  const Symbol before = m.at(-2).sym;
  if (m.position() > 1 && !is_open_paren(before) && before != Sym::COMMA && before != Sym::SENSE &&
      before != Sym::CONST_WORD) {
    return std::nullopt;
  }
  const std::string_view type = m.text(name[-1]) == "double" ? "float" : m.text(name[-1]);
  const Span both = join(m.span(name[-1]), m.span(*name));
  Diagnostic error{.span = both, .message = "the type comes after the name"};
  if (name[1].sym == Sym::TOUCHING_PAREN) {
    return error.with_help(fmt::format("write `fn {}(...) -> {}`", m.text(*name), type));
  }
  const bool is_variable = m.position() <= 1 && m.place != Place::fields;
  const std::string_view keyword = !is_variable ? "" : m.place == Place::declarations ? "const " : "var ";
  const std::string typed = fmt::format("{}{}: {}", keyword, m.text(*name), type);
  return error.with_help(fmt::format("write `{}`", typed)).with_fix(both, typed);
}

Explanation block_without_braces(const Mistake& m) {
  if (!m.expects(Sym::OPEN_BRACE)) return std::nullopt;
  const Symbol found = m.found->sym;
  const std::string_view head = m.quote(*m.first, m.at(-1));
  if (found == Sym::THEN || found == Sym::DO) {
    if (found == Sym::DO && can_be_name(m.at(1).sym) && m.first->sym != Sym::WHILE && m.first->sym != Sym::FOR)
      return std::nullopt;
    return m.error(*m.found, fmt::format("a block stands between `{{` and `}}`, not `{}` and `end`", m.text(*m.found)),
                   fmt::format("write `{} {{ ... }}`", head));
  }
  if (found != Sym::COLON) return std::nullopt;
  if (m.expects(Sym::ARROW) && m.at(-1).sym == Sym::CLOSE_PAREN && m.place == Place::declarations &&
      !m.at(1).first_on_line) {
    return m.error(*m.found, "a function's result follows `->`", fmt::format("write `-> {}`", m.text(m.at(1))))
        .with_fix(m.span(*m.found), " ->");
  }
  return m.error(*m.found, "a block stands between `{` and `}`, with no `:`",
                 fmt::format("write `{} {{ ... }}`", m.at(-1).sym == Sym::ELSE ? "else" : head));
}

Explanation counting_loop(const Mistake& m) {
  if (m.first->sym != Sym::FOR || m.position() > 2 || (m.found->sym != Sym::SET && !is_open_paren(m.found->sym)))
    return std::nullopt;
  return m.error(*m.found, "a `for` loop has the form `for name in ...`",
                 "write `for i in 0..10 { ... }`, which stops before 10, or `for item in items { ... }`");
}

Explanation foreign_expression(const Mistake& m) {
  const Symbol found = m.found->sym;
  const Symbol before = m.at(-1).sym;
  const bool after_value = m.expects(Sym::PLUS);
  if (found == Sym::QUESTION && after_value) {
    if (m.at(1).sym == Sym::DOT && m.at(1).begin == m.found->end) {
      return m.error(*m.found, "Ruse has no `?.`", "write `if let x = value { ... }`, or `value ?? fallback`");
    }
    return m.error(*m.found, "Ruse has no `condition ? a : b`", "write `if condition then a else b`");
  }
  if (found == Sym::IF && after_value && m.expects(Sym::NEWLINE) && m.first->sym != Sym::DO) {
    return m.error(*m.found, "the condition comes first",
                   "write `if condition then a else b`, or `if condition { ... }`");
  }
  if ((found == Sym::LESS || found == Sym::GREATER) && before == found && m.at(-1).end == m.found->begin &&
      m.expects_expression()) {
    return Diagnostic{.span = join(m.span(m.at(-1)), m.span(*m.found)),
                      .message = fmt::format("Ruse has no `{0}{0}`", m.text(*m.found)),
                      .help = fmt::format("write `shift_{}(a, b)`", found == Sym::LESS ? "left" : "right")};
  }
  if (found == Sym::NOT && m.at(1).sym == Sym::IN_WORD)
    return m.error(*m.found, "Ruse has no `not in`", "write `not (item in items)`");
  if (before == Sym::IS && (found == Sym::NOT || found == Sym::NONE)) {
    return m.error(m.at(-1), "`is` only asks what an agent is doing, as in `boss is Attack`",
                   "compare with `==` or `!=`, as in `target != none`; the opposite of `is` is `not (boss is Attack)`");
  }
  if (found == Sym::RANGE && after_value &&
      (before == Sym::STRING || before == Sym::PRINTED_STRING || m.at(1).sym == Sym::STRING)) {
    return m.error(*m.found, "strings cannot be joined", "`print` fills in holes, as in `print(\"hp {hp}\")`");
  }
  if (found == Sym::STRING && m.text(m.at(-1)) == "f" && m.at(-1).end == m.found->begin) {
    return m.error(m.at(-1), "a string needs no `f`", "remove it: `print` fills in `{holes}` by itself")
        .with_fix(m.span(m.at(-1)), "");
  }
  if (found == Sym::OPEN_BRACE && m.expects_expression() &&
      (is_assignment(before) || opens_group(before) || before == Sym::COMMA)) {
    return m.error(*m.found, "a value cannot start with `{`",
                   "write a list as `[1, 2]`, and a struct as `Name(field: 1)`");
  }
  if (m.text(m.at(-1)) == "new" && can_be_name(found)) {
    return m.error(m.at(-1), "Ruse has no `new`", "remove it, as in `vec3(1, 0, 2)`")
        .with_fix(join(m.span(m.at(-1)), m.before(*m.found)), "");
  }
  if (found == Sym::INTEGER && before == Sym::FLOATING && m.text(m.at(-1)).ends_with('%')) {
    return m.error(m.at(-1), "`%` makes a percentage", "for a remainder, write `a mod b`");
  }
  return std::nullopt;
}

Explanation foreign_statement(const Mistake& m) {
  const Symbol found = m.found->sym;
  if (found == Sym::SET && m.expects(Sym::COLON) && m.open_group() != nullptr && m.place != Place::declarations) {
    return m
        .error(*m.found, "an argument is named with `:`",
               fmt::format("write `{}: ...`; to compare, write `==`", m.text(m.at(-1))))
        .with_fix(join(m.after(m.at(-1)), m.span(*m.found)), ":");
  }
  if (m.place == Place::arms && found == Sym::ELSE && m.at(1).sym == Sym::COLON) {
    return m.replace(*m.found, "the arm for all other values is `_`", "_");
  }
  if (found == Sym::MINUS && m.at(1).sym == Sym::MINUS && m.at(1).begin == m.found->end) {
    return m.error(*m.found, "a comment starts with `//`", "write `// ...`; to count down, write `-= 1`");
  }
  if (m.place != Place::statements) return std::nullopt;
  if (found == Sym::COLON && m.position() == 1 && m.at(2).sym == Sym::TOUCHING_PAREN) {
    return m.replace(*m.found, "a method is called with a dot", ".");
  }
  if (found == Sym::RETURN && m.at(-1).sym == Sym::YIELD) {
    return m.error(*m.found, "Ruse has no `yield return`", "write `wait 2s`, `do Step`, or `yield` alone for one tick");
  }
  if (m.position() == 1 && m.text(*m.first) == "print" && found == Sym::STRING) {
    return m.error(*m.first, "`print` needs brackets", fmt::format("write `print({})`", m.quote(*m.found, *m.found)));
  }
  if (found == Sym::COMMA && can_be_name(m.at(-1).sym) && m.expects(Sym::SET)) {
    return m.error(*m.found, "a statement sets one variable", "give each a line of its own");
  }
  return std::nullopt;
}

}  // namespace

Explanation explain_foreign_word(const Mistake& m) {
  if (m.at(-1).sym == Sym::CLOSE_BRACE || m.text(*m.found) == "end") {
    if (Explanation found = explain_word(m, *m.found)) return found;
  }
  if (m.position() == 1 && is_assignment(m.found->sym)) return std::nullopt;
  // `switch(x) {` and `elif(x) {` look like calls for a while.
  if (m.position() <= 1 || m.first[1].sym == Sym::TOUCHING_PAREN) {
    if (Explanation found = explain_word(m, *m.first)) return found;
  }
  return type_before_name(m);
}

Explanation explain_foreign_form(const Mistake& m) {
  for (const auto form : {block_without_braces, counting_loop, foreign_expression, foreign_statement}) {
    if (Explanation explanation = form(m)) return explanation;
  }
  return std::nullopt;
}

}  // namespace ruse::syntax
