// Calls of the functions that the language itself gives.
#include "compiler/check/calls/built_in_calls.h"

#include <algorithm>

#include "compiler/check/values/fold.h"

namespace ruse::check {
namespace {

struct Declared {
  std::string_view name, type;
};

// Those of "f(a: float, b) -> int".
std::vector<Declared> parameters_in(std::string_view signature) {
  std::vector<Declared> parameters;
  const size_t close = signature.find(')');
  for (size_t begin = signature.find('(') + 1; begin < close;) {
    const size_t end = signature.find_first_of(",)", begin);
    const std::string_view text = signature.substr(begin, end - begin);
    const size_t colon = text.find(": ");
    parameters.push_back({text.substr(0, colon), colon == text.npos ? "" : text.substr(colon + 2)});
    begin = end + 2;
  }
  return parameters;
}

const Type* result_type(const BuiltInCall& call) {
  const std::string_view signature = call.function.signature;
  return call.body.types.built_in(signature.substr(signature.rfind(' ') + 1));
}

const Expression* check_by_signature(const BuiltInCall& call) {
  Operands operands;
  for (const Declared& parameter : parameters_in(call.function.signature)) {
    operands.push_back(check_as(call.body, *call.arguments[operands.size()], call.body.types.built_in(parameter.type)));
  }
  return call.operation(result_type(call), std::move(operands));
}

void report_misuse(const BuiltInCall& call, Span span, const std::string& problem) {
  const BuiltIn& function = call.function;
  const std::string_view usage = function.name == "random" ? "random()` or `random(a, b)" : function.signature;
  call.body.error(span, "`{}` {}", function.name, problem).with_help(fmt::format("it is `{}`", usage));
}

// Puts the arguments in order.
bool arrange(BuiltInCall& call, WrittenArguments written) {
  const std::vector<Declared> parameters = parameters_in(call.function.signature);
  const size_t count = parameters.size();
  if (written.empty() && call.function.op == Operator::random_between) return true;
  if (written.size() != count) {
    report_misuse(call, call.span, fmt::format("takes {}, not {}", counted(count, "argument"), written.size()));
    return false;
  }
  call.arguments.resize(count);
  for (const syntax::Argument& argument : written) {
    const size_t index =
        argument.label ? std::ranges::find(parameters, argument.label.text, &Declared::name) - parameters.begin()
                       : std::find(call.arguments.begin(), call.arguments.end(), nullptr) - call.arguments.begin();
    if (index >= count || call.arguments[index]) {
      report_misuse(
          call, argument.label.span,
          fmt::format("{} `{}`", index >= count ? "has no parameter" : "is given twice its", argument.label.text));
      return false;
    }
    call.arguments[index] = argument.value;
  }
  return true;
}

}  // namespace

const Expression* BuiltInCall::operation(const Type* type, Operands operands) const {
  if (function.formula.calculate) return make_formula(body, type, span, function.formula, std::move(operands));
  return make_operation(body, type, span, function.op, std::move(operands));
}

const Expression* check_ordered(const BuiltInCall& call) {
  Operands operands;
  for (const syntax::Expr* argument : call.arguments) operands.push_back(check_value(call.body, *argument));
  const Type* type = ordered_type(call.body, operands, call.function.name);
  for (const Expression*& operand : operands) operand = coerce(call.body, operand, type);
  return call.operation(type, std::move(operands));
}

const Expression* check_lerp(const BuiltInCall& call) {
  Body& body = call.body;
  const Expression* from = check_value(body, *call.arguments[0]);
  const Type* type = from->type == body.types.vec3 || from->type == body.types.time ? from->type : body.types.real;
  const Operands operands{coerce(body, from, type), check_as(body, *call.arguments[1], type),
                          check_as(body, *call.arguments[2], body.types.real)};
  if (type != body.types.time) return call.operation(type, operands);
  return make_operation(body, type, call.span, Operator::lerp_time, operands);
}

const Expression* check_random(const BuiltInCall& call) {
  note_effect(call.body, Effect::draws, call.span);
  if (!call.arguments.empty()) return check_ordered(call);
  return make_operation(call.body, call.body.types.real, call.span, Operator::random, {});
}

const Expression* check_chance(const BuiltInCall& call) {
  Body& body = call.body;
  note_effect(body, Effect::draws, call.span);
  const Expression* odds = check_as(body, *call.arguments[0], body.types.real);
  if (const Constant* constant = as_scalar(odds); constant && !(constant->real >= 0 && constant->real <= 1)) {
    Diagnostic& error = body.error(odds->span, "a chance goes from 0 to 1, and this is {}", constant->real);
    const std::string text = body.text(odds->span);
    const bool is_literal = text.find_first_not_of("0123456789.") == std::string::npos;
    if (constant->real > 1 && constant->real <= 100 && is_literal) {
      advise(error, odds->span, text + "%");
    } else {
      error.with_help("write it as a percentage, from `0%` to `100%`");
    }
  }
  return call.operation(body.types.boolean, {odds});
}

const Expression* check_to_number(const BuiltInCall& call) {
  Body& body = call.body;
  const Type* wanted = result_type(call);
  const Expression* value = check_value(body, *call.arguments[0]);
  if (is(value->type, TypeKind::enumeration) || (value->type == body.types.real && wanted == body.types.integer)) {
    value = make_operation(body, body.types.integer, call.span, Operator::to_int, {value});
  } else if (value->type == body.types.time) {
    advise(body.error(value->span, "`{}` does not take a time", call.function.name), call.span,
           fmt::format(fmt::runtime(wanted == body.types.real ? "seconds({})" : "int(seconds({}))"),
                       body.text(value->span)));
    return wrong(body, call.span);
  } else if (value->type == wanted) {
    // `int(a / b)` says that the fraction is dropped on purpose.
    return make(body, wanted, call.span, value->node);
  }
  return coerce(body, value, wanted);
}

const Expression* check_vector(const BuiltInCall& call) {
  Construct vector;
  for (uint32_t i = 0; i < call.arguments.size(); ++i) {
    vector.arguments.push_back({i, check_as(call.body, *call.arguments[i], call.body.types.real)});
  }
  std::ranges::sort(vector.arguments, {}, [&](const Argument& part) { return call.arguments[part.index]->span.begin; });
  const bool is_sound = std::none_of(vector.arguments.begin(), vector.arguments.end(),
                                     [](const Argument& argument) { return is_wrong(argument.value); });
  return is_sound ? make(call.body, call.body.types.vec3, call.span, std::move(vector)) : wrong(call.body, call.span);
}

const Expression* check_about_entity(const BuiltInCall& call) {
  if (call.function.op == Operator::faulted) require_test(call.body, call.span, "faulted");
  note_effect(call.body, Effect::needs_world, call.span);
  return call.operation(call.body.types.boolean, {check_entity(call.body, *call.arguments[0])});
}

const Expression* check_since_call(const BuiltInCall& call) {
  return check_since(call.body, *call.arguments[0], call.span);
}

const Expression* check_ready_call(const BuiltInCall& call) {
  return check_ready(call.body, *call.arguments[0], call.span);
}

const Expression* check_odds_call(const BuiltInCall& call) {
  return check_odds(call.body, *call.arguments[0], *call.arguments[1], call.span);
}

const Expression* check_print_as_value(const BuiltInCall& call) {
  call.body.error(call.span, "`print` gives no value").with_help("call it on a line of its own");
  return wrong(call.body, call.span);
}

const Expression* check_built_in(Body& body, const Name& name, const syntax::CallExpr& written) {
  const BuiltIn* function = find_built_in(BuiltIn::Kind::function, name.text);
  if (!function) function = find_built_in(BuiltIn::Kind::test_function, name.text);
  if (!function) return nullptr;
  BuiltInCall call{body, *function, written.span, {}};
  if (arrange(call, written.arguments)) return function->check ? function->check(call) : check_by_signature(call);
  check_stray_arguments(body, written.arguments);
  return wrong(body, written.span);
}

}  // namespace ruse::check
