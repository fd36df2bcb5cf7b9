// Which statements may stand in which kinds of code.
#include "compiler/check/statements/statements.h"

namespace ruse::check {
namespace {

bool is_handler(CodeKind code) {
  return code == CodeKind::enter || code == CodeKind::update || code == CodeKind::handler ||
         code == CodeKind::transition;
}

std::string advice_on_waiting(CodeKind code) {
  switch (code) {
    case CodeKind::function: return "only behaviours take time: make this an `action`";
    case CodeKind::test: return "a test lets time pass with `advance`, and its agents run the steps";
    case CodeKind::subtree: return "a subtree asks for a step with `plan`";
    case CodeKind::handler:
      return "to run steps when an event comes, use `interrupt`, or a transition to another state";
    case CodeKind::enter:
    case CodeKind::update:
    case CodeKind::transition: return "steps belong in a goal's `activate`, or on a state's `do` lines";
    case CodeKind::cleanup: return "cleanup happens at once; run the step before the block ends";
    default: return {};
  }
}

// One statement's keyword, and the ways to refuse it.
struct Placement {
  Body& body;
  Span span;
  std::string word;
  CodeKind code;

  bool refuse(const std::string& help = {}) const {
    body.error(span, "`{}` cannot be used in {}", word, describe(code)).with_help(help);
    return false;
  }

  bool only_in(std::string_view place, const std::string& help = {}) const {
    body.error(span, "`{}` can be used only in {}", word, place).with_help(help);
    return false;
  }

  bool outside_weighing() const {
    if (!body.context.open_choice) return true;
    body.error(span, "`{}` cannot stand among the weights of a `choose`", word)
        .with_help("move it before the `choose`, or into an option's block");
    return false;
  }

  // `require`, `succeed` and `fail`
  bool ends_something() const {
    if (code == CodeKind::steps || is_handler(code) || (code == CodeKind::subtree && word == "require")) return true;
    switch (code) {
      case CodeKind::cleanup: return refuse("cleanup cannot end anything; put the rest of it in an `if`");
      case CodeKind::function: return refuse("a function ends with `return`; let it give a `bool`, and `require` that");
      case CodeKind::subtree: return refuse("`return` goes on to the next subtree, and `stop` ends the planning");
      case CodeKind::test: return refuse("a test checks with `expect`, and reads an optional with `if let`");
      default: return refuse();
    }
  }

  bool leaves_loop() const {
    if (body.context.in_loop) return true;
    if (body.context.loop_barrier.empty()) return only_in("a loop");
    body.error(span, "`{}` cannot reach out of {} to the loop around it", word, body.context.loop_barrier);
    return false;
  }

  bool plans() const {
    // A table's options may be for a subtree's `choose`. That is settled where it is used.
    const bool is_lone_table = body.instance && body.instance->symbol->kind == SymbolKind::table;
    return code == CodeKind::subtree || is_lone_table ||
           only_in("a subtree", code == CodeKind::steps && word == "plan" ? "here, run the step with `do`" : "");
  }

  bool allows(syntax::Word which) const {
    switch (which) {
      case syntax::Word::break_loop:
      case syntax::Word::continue_loop: return leaves_loop();
      case syntax::Word::yield: return require_waiting_code(body, span, word);
      case syntax::Word::succeed:
        if (!body.context.result) return ends_something();
        body.error(span, "`{}` must give {} when it succeeds", body.instance->symbol->name.text,
                   describe(body.context.result))
            .with_help("write `return` with the value");
        return false;
      case syntax::Word::fail: return ends_something();
      case syntax::Word::consume: return code == CodeKind::handler || only_in("an `on` handler");
      case syntax::Word::replan:
        return (body.context.can_replan && (code == CodeKind::handler || code == CodeKind::update)) ||
               only_in("the `on` and `update` of a goal or a controller");
      case syntax::Word::stop: return plans();
    }
    return true;
  }
};

}  // namespace

Span first_word(const Body& body, Span span) {
  const std::string_view text = body.checker.report.text(span);
  const size_t length = std::min(text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"), text.size());
  return {span.file, span.begin, span.begin + static_cast<uint32_t>(length)};
}

bool require_waiting_code(Body& body, Span span, std::string_view word) {
  const CodeKind code = body.context.code;
  if (code == CodeKind::steps) return Placement{body, span, std::string(word), code}.outside_weighing();
  if (word == "wait") {
    body.error(span, "{} cannot wait", describe(code)).with_help(advice_on_waiting(code));
  } else {
    body.error(span, "{} cannot wait, so it cannot use `{}`", describe(code), word).with_help(advice_on_waiting(code));
  }
  return false;
}

bool check_placement(Body& body, const syntax::Stmt& written) {
  using enum syntax::StmtKind;
  if (written.kind <= match) return true;
  const Span span = first_word(body, written.span);
  const CodeKind code = body.context.code;
  const Placement place{body, span, body.text(span), code};
  switch (written.kind) {
    case return_value: return (code != CodeKind::cleanup && code != CodeKind::target_weights) || place.ends_something();
    case word: return place.allows(written.to<syntax::WordStmt>().word);
    case do_step:
    case push:
    case wait:
    case wait_until:
    case wait_on:
    case every:
    case branches:
    case commit: return require_waiting_code(body, span, place.word);
    case require: return place.ends_something();
    case defer: return code == CodeKind::steps || is_handler(code) ? place.outside_weighing() : place.refuse();
    case extend: return code == CodeKind::steps || code == CodeKind::cleanup || is_handler(code) || place.refuse();
    case choose: return place.outside_weighing();
    case weight:
    case otherwise: return body.context.open_choice || place.only_in("a `choose`", "write `choose { weight 1: ... }`");
    case options:
      return body.context.open_choice || place.only_in("a `choose` or a table", "write `choose { options ... }`");
    case plan:
    case subtree: return place.plans();
    case advance:
    case assign_behaviour:
    case expect: return require_test(body, span, place.word);
    default: return true;
  }
}

}  // namespace ruse::check
