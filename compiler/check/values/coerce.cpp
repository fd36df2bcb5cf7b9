// Conversions, and what to say when there is none.
#include <algorithm>

#include "compiler/check/values/values.h"
#include "compiler/warnings/names.h"

namespace ruse::check {
namespace {

bool is_plain_number(std::string_view text) {
  return !text.empty() && text.find_first_not_of("0123456789._-") == std::string_view::npos;
}

// In brackets, unless nothing that follows could split it.
std::string as_operand(std::string_view text) {
  const bool is_bracketed = text.starts_with('(') && text.find(')') == text.size() - 1;
  const bool is_whole = is_bracketed || text.substr(0, text.find_first_of("([")).find(' ') == std::string_view::npos;
  return is_whole && (text.find(' ') == std::string_view::npos || text.ends_with(')')) ? std::string(text)
                                                                                       : fmt::format("({})", text);
}

void report_bare_number(Body& body, const Expression* value) {
  const std::string text = body.text(value->span);
  if (!is_plain_number(text) || !as_scalar(value)) {
    Diagnostic& error = body.error(value->span, "this must be a time, but it is {}", describe(value->type));
    const std::string scaled = as_operand(text) + " * 1s";
    error.with_help(fmt::format("if it counts seconds, write `{}`", scaled)).with_fix(value->span, scaled);
    return;
  }
  constexpr int64_t likely_milliseconds = 100;
  const bool means_milliseconds = as_scalar(value)->integer >= likely_milliseconds;
  body.error(value->span, "`{}` is a number, and a time needs a unit", text)
      .with_help(fmt::format("write `{0}s` for seconds, or `{0}ms` for milliseconds", text))
      .with_fix(value->span, text + (means_milliseconds ? "ms" : "s"));
}

void explain_mismatch(Body& body, Diagnostic& error, const Expression* value, const Type* wanted) {
  const Type* type = value->type;
  const Types& types = body.types;
  const std::string text = body.text(value->span);
  if (text != body.quote(value->span)) return;
  if (wanted == types.boolean && is(type, TypeKind::optional)) {
    advise(error, value->span, as_operand(text) + " != none");
  } else if (wanted == types.boolean && is_number(type)) {
    advise(error, value->span, as_operand(text) + " != 0");
  } else if (wanted == types.boolean && (is(type, TypeKind::list) || is(type, TypeKind::map))) {
    advise(error, value->span, as_operand(text) + ".count > 0");
  } else if (wanted == types.integer && type == types.real) {
    error.with_help(fmt::format("write `int({})` to drop the fraction, or use a `float` there", text))
        .with_fix(value->span, fmt::format("int({})", text));
  } else if (is_number(wanted) && is(type, TypeKind::enumeration)) {
    advise(error, value->span, fmt::format("int({})", text));
  } else if (wanted == types.real && type == types.time) {
    advise(error, value->span, fmt::format("seconds({})", text));
  } else if (is_number(wanted) && type == types.boolean) {
    error.with_help(fmt::format("write `if {} then 1 else 0`", text));
  } else if (is(wanted, TypeKind::enumeration)) {
    const auto is_quoted = [&](const Member& member) { return text == '"' + member.name + '"'; };
    const auto meant = std::find_if(wanted->members.begin(), wanted->members.end(), is_quoted);
    if (meant != wanted->members.end()) {
      advise(error, value->span, "." + meant->name);
    } else {
      error.with_help(fmt::format("name one of its members, such as `.{}`", wanted->members[0].name));
    }
  } else if (is(wanted, TypeKind::list) && is(type, TypeKind::list) && type->capacity > wanted->capacity) {
    error.with_help("a list converts only to one that is at least as long");
  }
}

void warn_of_truncation(Body& body, const Expression* value) {
  body.checker.report
      .warning(value->span, warnings::int_division,
               "this divides an int by an int, which drops the fraction before it becomes a float")
      .with_help("make one side a float, as in `float(a) / b` or `a / 2.0`; to drop it on purpose, write `int(a / b)`");
}

}  // namespace

void report_maybe_none(Body& body, const Expression* value) {
  const std::string text = body.quote(value->span);
  const std::string needed = describe(value->type->element);
  if (std::holds_alternative<Empty>(value->node)) {
    body.error(value->span, "this must be {}, which cannot be `none`", needed)
        .with_help(fmt::format("only an optional type, such as `{}`, has `none`", value->type->name));
    return;
  }
  Diagnostic& error = body.error(value->span, "`{}` may be `none`, and this must be {}", text, needed);
  error.with_help(
      text.starts_with("try ")
          ? fmt::format("write `if let x = {} {{ ... }}`; or `do`, to fail when it does", text)
          : fmt::format("write `if let x = {0} {{ ... }}` and use `x` there, or give a fallback: `{0} ?? ...`", text));
}

void report_mismatch(Body& body, const Expression* value, const Type* wanted) {
  const Type* plain = without_optional(wanted);
  if (plain == body.types.time && is_number(value->type)) return report_bare_number(body, value);
  if (is(value->type, TypeKind::optional) && converts(value->type->element, wanted)) {
    return report_maybe_none(body, value);
  }
  Diagnostic& error = body.error(value->span, "this must be {}, but it is {}", describe(wanted), describe(value->type));
  explain_mismatch(body, error, value, plain);
}

const Expression* coerce(Body& body, const Expression* value, const Type* type) {
  if (value->type == type) return value;
  if (!converts(value->type, type)) {
    report_mismatch(body, value, type);
    return wrong(body, value->span);
  }
  if (facts(value).is_truncated && without_optional(type) == body.types.real) warn_of_truncation(body, value);
  return make_operation(body, type, value->span, Operator::convert, {value});
}

}  // namespace ruse::check
