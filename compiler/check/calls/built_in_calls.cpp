// Calls of the functions that the language itself gives.
#include <algorithm>
#include <array>

#include "compiler/check/calls/calls.h"

namespace ruse::check {
namespace {

struct BuiltInCall;
using Checks = const Expression* (*)(const BuiltInCall&);

struct Form {
  std::string_view name;
  Checks check;
  std::array<std::string_view, 3> parameters;
  Operator op{};
  const Type* Types::* takes = nullptr;
  const Type* Types::* gives = nullptr;
};

struct BuiltInCall {
  Body& body;
  const Form& form;
  Span span;
  std::vector<const syntax::Expr*> arguments;  // in the order of the parameters

  const Expression* operation(const Type* type, Operands operands) const {
    return make_operation(body, type, span, form.op, std::move(operands));
  }
};

const Expression* plain(const BuiltInCall& call) {
  const Types& types = call.body.types;
  Operands operands;
  for (const syntax::Expr* argument : call.arguments)
    operands.push_back(check_as(call.body, *argument, types.*call.form.takes));
  return call.operation(types.*call.form.gives, std::move(operands));
}

const Expression* ordered(const BuiltInCall& call) {
  Operands operands;
  for (const syntax::Expr* argument : call.arguments) operands.push_back(check_value(call.body, *argument));
  const Type* type = ordered_type(call.body, operands, call.form.name);
  for (const Expression*& operand : operands) operand = coerce(call.body, operand, type);
  return call.operation(type, std::move(operands));
}

const Expression* random_number(const BuiltInCall& call) {
  note_effect(call.body, Effect::draws, call.span);
  if (!call.arguments.empty()) return ordered(call);
  return make_operation(call.body, call.body.types.real, call.span, Operator::random, {});
}

const Expression* chance(const BuiltInCall& call) {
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

const Expression* to_number(const BuiltInCall& call) {
  Body& body = call.body;
  const Type* wanted = body.types.*call.form.gives;
  const Expression* value = check_value(body, *call.arguments[0]);
  if (is(value->type, TypeKind::enumeration) || (value->type == body.types.real && wanted == body.types.integer)) {
    value = make_operation(body, body.types.integer, call.span, Operator::to_int, {value});
  } else if (value->type == body.types.time) {
    advise(body.error(value->span, "`{}` does not take a time", call.form.name), call.span,
           fmt::format(fmt::runtime(wanted == body.types.real ? "seconds({})" : "int(seconds({}))"),
                       body.text(value->span)));
    return wrong(body, call.span);
  } else if (value->type == wanted) {
    // `int(a / b)` says that the fraction is dropped on purpose.
    return make(body, wanted, call.span, value->node);
  }
  return coerce(body, value, wanted);
}

const Expression* vector(const BuiltInCall& call) {
  Construct vector;
  for (uint32_t i = 0; i < call.arguments.size(); ++i) {
    vector.arguments.push_back({i, check_as(call.body, *call.arguments[i], call.body.types.real)});
  }
  std::ranges::sort(vector.arguments, {}, [&](const Argument& part) { return call.arguments[part.index]->span.begin; });
  const bool is_sound = std::none_of(vector.arguments.begin(), vector.arguments.end(),
                                     [](const Argument& argument) { return is_wrong(argument.value); });
  return is_sound ? make(call.body, call.body.types.vec3, call.span, std::move(vector)) : wrong(call.body, call.span);
}

const Expression* about_entity(const BuiltInCall& call) {
  if (call.form.op == Operator::faulted) require_test(call.body, call.span, "faulted");
  note_effect(call.body, Effect::needs_world, call.span);
  return call.operation(call.body.types.boolean, {check_entity(call.body, *call.arguments[0])});
}

const Expression* since(const BuiltInCall& call) { return check_since(call.body, *call.arguments[0], call.span); }

const Expression* ready(const BuiltInCall& call) { return check_ready(call.body, *call.arguments[0], call.span); }

const Expression* odds(const BuiltInCall& call) {
  return check_odds(call.body, *call.arguments[0], *call.arguments[1], call.span);
}

const Expression* print_as_value(const BuiltInCall& call) {
  call.body.error(call.span, "`print` gives no value").with_help("call it on a line of its own");
  return wrong(call.body, call.span);
}

const Form* find_form(std::string_view name) {
  static constexpr Form forms[] = {
      {"chance", chance, {"p"}, Operator::chance},
      {"random", random_number, {"a", "b"}, Operator::random_between},
      {"since", since, {"behaviour"}},
      {"ready", ready, {"behaviour"}},
      {"alive", about_entity, {"e"}, Operator::alive},
      {"min", ordered, {"a", "b"}, Operator::min},
      {"max", ordered, {"a", "b"}, Operator::max},
      {"abs", ordered, {"x"}, Operator::abs},
      {"clamp", ordered, {"x", "low", "high"}, Operator::clamp},
      {"floor", plain, {"x"}, Operator::floor, &Types::real, &Types::real},
      {"sqrt", plain, {"x"}, Operator::sqrt, &Types::real, &Types::real},
      {"pow", plain, {"x", "y"}, Operator::pow, &Types::real, &Types::real},
      {"sin", plain, {"x"}, Operator::sin, &Types::real, &Types::real},
      {"cos", plain, {"x"}, Operator::cos, &Types::real, &Types::real},
      {"atan2", plain, {"y", "x"}, Operator::atan2, &Types::real, &Types::real},
      {"length", plain, {"v"}, Operator::length, &Types::vec3, &Types::real},
      {"dot", plain, {"a", "b"}, Operator::dot, &Types::vec3, &Types::real},
      {"normalize", plain, {"v"}, Operator::normalize, &Types::vec3, &Types::vec3},
      {"seconds", plain, {"t"}, Operator::seconds, &Types::time, &Types::real},
      {"vec3", vector, {"x", "y", "z"}},
      {"int", to_number, {"x"}, {}, nullptr, &Types::integer},
      {"float", to_number, {"x"}, {}, nullptr, &Types::real},
      {"print", print_as_value, {"text"}},
      {"odds", odds, {"agent", "option"}},
      {"faulted", about_entity, {"agent"}, Operator::faulted},
  };
  for (const Form& form : forms) {
    if (form.name == name) return &form;
  }
  return nullptr;
}

void report_form(Body& body, const Form& form, Span span, const std::string& problem) {
  const auto all = built_ins();
  const auto entry =
      std::find_if(all.begin(), all.end(), [&](const BuiltIn& other) { return other.name == form.name; });
  const std::string_view usage = form.name == "random" ? "random()` or `random(a, b)" : entry->signature;
  body.error(span, "`{}` {}", form.name, problem).with_help(fmt::format("it is `{}`", usage));
}

// Puts the arguments in order.
bool arrange(BuiltInCall& call, WrittenArguments written) {
  const auto& names = call.form.parameters;
  const size_t count = std::find(names.begin(), names.end(), "") - names.begin();
  if (written.empty() && call.form.op == Operator::random_between) return true;
  if (written.size() != count) {
    report_form(call.body, call.form, call.span,
                fmt::format("takes {}, not {}", counted(count, "argument"), written.size()));
    return false;
  }
  call.arguments.resize(count);
  for (const syntax::Argument& argument : written) {
    const size_t index =
        argument.label ? std::find(names.begin(), names.end(), argument.label.text) - names.begin()
                       : std::find(call.arguments.begin(), call.arguments.end(), nullptr) - call.arguments.begin();
    if (index >= count || call.arguments[index]) {
      report_form(
          call.body, call.form, argument.label.span,
          fmt::format("{} `{}`", index >= count ? "has no parameter" : "is given twice its", argument.label.text));
      return false;
    }
    call.arguments[index] = argument.value;
  }
  return true;
}

}  // namespace

const Expression* check_built_in(Body& body, const Name& name, const syntax::CallExpr& written) {
  const Form* form = find_form(name.text);
  if (!form) return nullptr;
  BuiltInCall call{body, *form, written.span, {}};
  if (arrange(call, written.arguments)) return form->check(call);
  check_stray_arguments(body, written.arguments);
  return wrong(body, written.span);
}

}  // namespace ruse::check
