#include "compiler/check/calls/calls.h"

#include <algorithm>

namespace ruse::check {
namespace {

void note_function_call(Body& body, Instance& instance, Span span) {
  const Function& function = *instance.function;
  if (function.is_test && body.context.code != CodeKind::test) {
    body.error(span, "`{}` is a `test fn`, which only tests can call", instance.symbol->name.text);
    return;
  }
  if (function.is_extern) {
    if (!function.result) note_effect(body, Effect::commands, span);
    note_effect(body, Effect::needs_world, span);
  }
  // A test function's own code has been held to the rules for tests.
  if (!function.is_test) note_call(body, instance.effects, instance.symbol->name.text, span);
}

const Expression* call_function(Body& body, Resolved callee, const syntax::CallExpr& written) {
  std::optional<Bound> bound = bind_arguments(body, callee, written.arguments, written.span);
  if (!bound) return wrong(body, written.span);
  note_function_call(body, *bound->instance, written.span);
  const Expression* call =
      make(body, callee.symbol->type, written.span, Call{bound->instance->function, std::move(bound->arguments)});
  return callee.result() ? coerce(body, call, callee.result()) : call;
}

const Expression* construct(Body& body, Names path, const syntax::CallExpr& written) {
  Resolved type = resolve(body, path, Space::type);
  if (type.symbol && type.symbol->declaration->as<syntax::EnumDecl>()) {
    body.error(written.span, "`{}` is an enum, and cannot be made from a value", type.symbol->name.text)
        .with_help("name one of its members, or pick one with a `match`");
    type = {};
  }
  std::optional<Bound> bound = bind_arguments(body, type, written.arguments, written.span);
  if (!bound || is_unknown(type.symbol->type)) return wrong(body, written.span);
  return make(body, type.symbol->type, written.span, Construct{std::move(bound->arguments)});
}

// A behaviour, a subtree or an event that is called as if it were a function.
bool report_missing_keyword(Body& body, const Symbol* symbol, const syntax::CallExpr& written) {
  if (!symbol || symbol->kind == SymbolKind::key || symbol->kind == SymbolKind::function) return false;
  const bool in_subtree = body.context.code == CodeKind::subtree;
  const std::string keyword = symbol->kind == SymbolKind::event     ? "raise"
                              : symbol->kind == SymbolKind::subtree ? "subtree"
                              : symbol->kind == SymbolKind::table   ? "options"
                              : in_subtree                          ? "plan"
                                                                    : "do";
  const Span span = written.span;
  Diagnostic& error = body.error(span, "`{}` is {}, so it needs `{}` before it", body.quote(written.callee->span),
                                 describe(*symbol), keyword);
  if (body.statement != span) {
    if (keyword == "do" && symbol->type) {
      error.with_help(fmt::format("to take its result, write `let result = do {}`", body.quote(span)));
    } else if (keyword == "do") {
      error.with_help(fmt::format("to find out whether it succeeds, write `if try {}`", body.quote(span)));
    }
  } else if (keyword != "do" || body.context.code == CodeKind::steps) {
    error.with_help(fmt::format("write `{} {}`", keyword, body.quote(span)))
        .with_fix({span.file, span.begin, span.begin}, keyword + " ");
  } else {
    error.with_help(fmt::format("{} cannot run steps: move this to an action", describe(body.context.code)));
  }
  return true;
}

// `wait(2s)`
bool report_called_keyword(Body& body, std::string_view word, const syntax::CallExpr& written) {
  constexpr std::string_view takes_value[] = {"wait",  "expect", "require", "advance", "destroy", "extend",
                                              "raise", "push",   "plan",    "yield",   "succeed", "fail"};
  if (std::find(std::begin(takes_value), std::end(takes_value), word) == std::end(takes_value)) return false;
  Diagnostic& error = body.error(written.span, "`{}` is a statement, not a function", word);
  if (written.arguments.empty()) {
    advise(error, written.span, std::string(word));
  } else {
    const Span arguments = join(written.arguments.front().value->span, written.arguments.back().value->span);
    advise(error, written.span, fmt::format("{} {}", word, body.text(arguments)));
  }
  return true;
}

void report_uncallable(Body& body, Names path, const syntax::CallExpr& written) {
  const Local* local = path.size() == 1 ? body.find_local(path[0].text) : nullptr;
  const Symbol* value = find_visible(body, path, Space::value);
  if (local && report_missing_keyword(body, local->fixed, written)) return;
  if (report_missing_keyword(body, find_visible(body, path, Space::behaviour), written)) return;
  if (report_missing_keyword(body, find_visible(body, path, Space::event), written)) return;
  if (!local && !value && path.back().text != "now") {
    if (!report_called_keyword(body, path[0].text, written)) resolve(body, path, Space::value);
    return;
  }
  Diagnostic& error = body.error(written.callee->span, "`{}` is {}, not a function", path.back().text,
                                 local   ? "a variable"
                                 : value ? describe(*value)
                                         : "a value");
  if (written.arguments.empty()) advise(error, written.span, body.text(written.callee->span));
}

// A variable that is called what a function is does not hide it from a call.
bool names_function(const Body& body, Names path) {
  const Local* local = path.size() == 1 ? body.find_local(path[0].text) : nullptr;
  const Symbol* symbol = local && local->fixed ? local->fixed : find_visible(body, path, Space::value);
  return symbol && symbol->kind == SymbolKind::function;
}

// `xs.pick(f)` and `xs.sort(f)`
const Expression* check_by_item(Body& body, const Expression* list, Operator op, const Type* type,
                                const syntax::CallExpr& written) {
  const Type* element = list->type->element;
  Symbol wanted{.kind = SymbolKind::function, .type = op == Operator::pick_by ? body.types.real : nullptr};
  wanted.parameters.push_back({.type = element});
  const Span span = written.arguments[0].value->span;
  Symbol* symbol = check_fixed_argument(body, *written.arguments[0].value, wanted);
  if (!symbol) return wrong(body, written.span);
  if (!is_number(symbol->type) && !is(symbol->type, TypeKind::time) && !is_unknown(symbol->type)) {
    body.error(span, "`sort` needs a function that gives a number or a time")
        .with_help("it takes one item and gives its rank; for the highest first, give the rank a minus sign");
    return wrong(body, written.span);
  }
  const Expression* item = make(body, element, span, ReadVariable{body.keep(Variable{"", element, span})});
  std::optional<Bound> bound = bind_values(body, *symbol, {{0, item}}, span);
  if (!bound) return wrong(body, written.span);
  note_function_call(body, *bound->instance, span);
  const Expression* call = make(body, symbol->type, span, Call{bound->instance->function, std::move(bound->arguments)});
  return make_operation(body, type, written.span, op, {list, item, call});
}

const Expression* check_pick(Body& body, const Expression* list, const syntax::CallExpr& written) {
  const Type* type = body.types.optional(list->type->element);
  note_effect(body, Effect::draws, written.span);
  if (written.arguments.empty()) return make_operation(body, type, written.span, Operator::pick, {list});
  return check_by_item(body, list, Operator::pick_by, type, written);
}

struct Method {
  std::string_view name;
  Operator op;
  bool is_of_maps_too;
  size_t fewest_arguments;
  size_t most_arguments;
};

const Method* find_method(std::string_view name) {
  static constexpr Method methods[] = {
      {"add", Operator::list_add, false, 1, 1}, {"include", Operator::list_include, false, 1, 1},
      {"remove", Operator::remove, true, 1, 1}, {"clear", Operator::clear, true, 0, 0},
      {"pick", Operator::pick, false, 0, 1},    {"sort", Operator::sort_by, false, 1, 1}};
  for (const Method& method : methods) {
    if (method.name == name) return &method;
  }
  return nullptr;
}

void report_no_method(Body& body, const Expression* object, const syntax::MemberExpr& callee, Span span) {
  const Type* type = object->type;
  const Name& name = callee.name;
  const Symbol* function = find_visible(body, name.text, Space::value);
  const bool is_container = is(type, TypeKind::list) || is(type, TypeKind::map);
  const bool is_field = facts(type).symbol && facts(type).symbol->positions.contains(name.text);
  if ((is_container && name.text == "count") || is_field) {
    advise(body.error(span, "`{}` is not a function, so it takes no brackets", name.text), span,
           body.text(callee.span));
  } else if (is(type, TypeKind::map) && name.text == "add") {
    body.error(name.span, "a map has no `add`").with_help("write `m[key] = value`");
  } else if (!is_container && !is_unknown(type) && (!is(type, TypeKind::optional) || function)) {
    body.error(name.span, "{} has no functions of its own", describe(type))
        .with_help(fmt::format("pass it as an argument, as in `{}({})`", name.text, body.quote(object->span)));
  } else {
    report_no_member(body, object, name);
  }
}

const Expression* check_method(Body& body, const syntax::MemberExpr& callee, const syntax::CallExpr& written) {
  const Method* method = find_method(callee.name.text);
  const bool changes = method && method->op != Operator::pick;
  const Expression* object = changes ? check_place(body, *callee.object) : check_value(body, *callee.object);
  const bool is_map = is(object->type, TypeKind::map);
  const size_t count = written.arguments.size();
  if (!method || !(is(object->type, TypeKind::list) || (is_map && method->is_of_maps_too))) {
    report_no_method(body, object, callee, written.span);
  } else if (count < method->fewest_arguments || count > method->most_arguments) {
    body.error(written.span, "`{}` takes {}", method->name, counted(method->most_arguments, "argument"))
        .with_help(method->op == Operator::sort_by ? "name a function that gives each item a number; lowest comes first"
                                                   : "");
  } else if (method->op == Operator::sort_by) {
    return check_by_item(body, object, Operator::sort_by, nullptr, written);
  } else if (method->op == Operator::pick) {
    return check_pick(body, object, written);
  } else if (method->op == Operator::clear) {
    return make_operation(body, nullptr, written.span, method->op, {object});
  } else {
    const Type* wanted = is_map ? object->type->key : object->type->element;
    return make_operation(body, body.types.boolean, written.span, method->op,
                          {object, check_as(body, *written.arguments[0].value, wanted)});
  }
  check_stray_arguments(body, written.arguments);
  return wrong(body, written.span);
}

}  // namespace

bool is_print(const Body& body, const syntax::Expr& written) {
  const auto* call = written.as<syntax::CallExpr>();
  const auto* callee = call ? call->callee->as<syntax::NameExpr>() : nullptr;
  return callee && callee->name.text == "print" && !names_function(body, Names(&callee->name, 1));
}

const Expression* check_call(Body& body, const syntax::CallExpr& written) {
  const std::vector<Name> path = as_symbol_path(body, *written.callee);
  if (path.empty()) {
    if (const auto* method = written.callee->as<syntax::MemberExpr>()) return check_method(body, *method, written);
    if (!is_wrong(check_expression(body, *written.callee))) body.error(written.callee->span, "this is not a function");
  } else if (names_function(body, path)) {
    return call_function(body, resolve(body, path, Space::value), written);
  } else if (find_visible(body, path, Space::type)) {
    return construct(body, path, written);
  } else if (const Expression* built_in = path.size() == 1 ? check_built_in(body, path[0], written) : nullptr) {
    return built_in;
  } else {
    report_uncallable(body, path, written);
  }
  check_stray_arguments(body, written.arguments);
  return wrong(body, written.span);
}

}  // namespace ruse::check
