#include "compiler/check/calls/calls.h"
#include "compiler/check/names/speller.h"

namespace ruse::check {
namespace {

std::string_view noun_for_parameter(const Symbol& callee) {
  return callee.kind == SymbolKind::type || callee.kind == SymbolKind::event ? "field" : "parameter";
}

// A step may be given an `entity?` for a plain `entity`, and then fails on `none`.
const Expression* fit_argument(Body& body, const Symbol& callee, const Expression* value, const Type* type) {
  const bool may_be_none = callee.kind == SymbolKind::behaviour && type == body.types.entity;
  return may_be_none && without_optional(value->type) == type ? value : coerce(body, value, type);
}

// A default may name what the agent has replaced, so it is read again where it is used.
template <class Check>
auto reread_default(Body& body, const Parameter& parameter, Span span, const Check& check) {
  const Reporter::Rereading rereading(body.checker.report, {span, "the default is used here"}, false);
  Body declarer(body, *parameter.declarer);
  declarer.context = {};
  return check(declarer);
}

Symbol* default_symbol(Body& body, const Parameter& parameter, Span span) {
  if (!body.replacements) return parameter.default_symbol;
  return reread_default(body, parameter, span, [&](Body& declarer) {
    return check_fixed_argument(declarer, *parameter.written->value, *parameter.placeholder);
  });
}

// The arguments of one call, as they are found.
class Binder {
 public:
  // The text speaks of the parameters of `named`, which the callee may have replaced.
  Binder(Body& body, Symbol& callee, const Symbol& named)
      : body_(body),
        callee_(callee),
        named_(named),
        given_(callee.parameters.size()),
        fixed_(callee.parameters.size()) {}

  // Returns how many parameters that takes.
  uint32_t add_applied(const Symbol::Application& application) {
    auto fixed = application.fixed.begin();
    auto value = application.values.begin();
    for (; fixed != application.fixed.end() || value != application.values.end(); ++next_) {
      given_[next_] = true;
      if (callee_.parameters[next_].is_fixed()) {
        fixed_[next_] = *fixed++;
      } else {
        add_value(next_, *value++);
      }
    }
    return next_;
  }

  void add_written(WrittenArguments written) {
    bool has_labels = false;
    for (size_t i = 0; i < written.size(); ++i) {
      const syntax::Argument& argument = written[i];
      // After a named argument, a plain one is for the first parameter that is still free.
      if (argument.label) has_labels = true;
      while (has_labels && next_ < given_.size() && given_[next_]) ++next_;
      const std::optional<uint32_t> index = find_parameter(body_, named_, argument, argument.label ? 0 : next_++);
      if (index && given_[*index]) body_.error(argument.label.span, "`{}` is given twice", argument.label.text);
      if (!index || given_[*index]) {
        is_sound_ = false;
        return check_stray_arguments(body_, written.subspan(i));
      }
      add(*index, *argument.value);
    }
  }

  void add_value(uint32_t index, const Expression* value) {
    const Parameter& parameter = callee_.parameters[index];
    given_[index] = true;
    arguments_.push_back({parameter.slot, fit_argument(body_, callee_, value, parameter.type)});
    has_wrong_value_ = has_wrong_value_ || is_wrong(arguments_.back().value);
  }

  std::optional<Bound> finish(Span span) {
    if (is_sound_) add_defaults(span);
    if (!is_sound_ || (has_wrong_value_ && callee_.kind == SymbolKind::type)) return std::nullopt;
    std::erase(fixed_, nullptr);
    if (!callee_.general || callee_.kind == SymbolKind::table) return Bound{nullptr, std::move(arguments_), fixed_};
    Instance* instance = instantiate(body_.checker, callee_, fixed_, span);
    if (instance) instance = copy_for(body_.checker, *instance, body_.replacements, span);
    return instance ? std::optional(Bound{instance, std::move(arguments_)}) : std::nullopt;
  }

 private:
  void add(uint32_t index, const syntax::Expr& written) {
    const Parameter& parameter = callee_.parameters[index];
    if (!parameter.is_fixed()) return add_value(index, check_value(body_, written, parameter.type));
    given_[index] = true;
    fixed_[index] = check_fixed_argument(body_, written, *parameter.placeholder);
    has_wrong_fixed_ = has_wrong_fixed_ || !fixed_[index];
  }

  void add_defaults(Span span) {
    std::vector<std::string_view> missing;
    for (size_t i = 0; i < given_.size(); ++i) {
      if (given_[i]) continue;
      const bool borrows = !callee_.parameters[i].has_default() && i < named_.parameters.size();
      const Parameter& parameter = (borrows ? named_ : callee_).parameters[i];
      if (parameter.default_symbol) fixed_[i] = default_symbol(body_, parameter, span);
      if (parameter.default_symbol && !fixed_[i]) has_wrong_fixed_ = true;
      if (parameter.default_value) {
        arguments_.push_back({parameter.slot, default_value(body_, parameter, span)});
        has_wrong_value_ = has_wrong_value_ || is_wrong(parameter.default_value);
        has_wrong_fixed_ = has_wrong_fixed_ || parameter.is_fixed();
      }
      if (!parameter.has_default()) missing.push_back(parameter.name.text);
    }
    is_sound_ = missing.empty() && !has_wrong_fixed_;
    if (missing.empty()) return;
    if (callee_.is_placeholder()) {
      body_.error(span, "`{}` takes {}", callee_.name.text, counted(given_.size(), "argument"));
      return;
    }
    body_.error(span, "`{}` needs a value for {}", callee_.name.text, listed(missing))
        .with_note(callee_.name.span, "it is declared here");
  }

  Body& body_;
  Symbol& callee_;
  const Symbol& named_;
  std::vector<bool> given_;
  FixedArguments fixed_;
  Arguments arguments_;
  uint32_t next_ = 0;
  bool is_sound_ = true;
  bool has_wrong_value_ = false;
  bool has_wrong_fixed_ = false;
};

}  // namespace

const Expression* default_value(Body& body, const Parameter& parameter, Span span) {
  if (!parameter.default_effects) return parameter.default_value;
  note_call(body, *parameter.default_effects, parameter.name.text, span);
  if (!body.replacements || body.replacements->changing(*parameter.declarer).empty()) return parameter.default_value;
  return reread_default(body, parameter, span, [&](Body& declarer) {
    const syntax::Expr* written = parameter.written->value;
    return written ? check_as(declarer, *written, parameter.type) : starting_value(declarer, parameter.type, span);
  });
}

std::optional<uint32_t> find_parameter(Body& body, const Symbol& callee, const syntax::Argument& argument,
                                       size_t position) {
  const Name& label = argument.label;
  if (!label) {
    if (position < callee.parameters.size()) return static_cast<uint32_t>(position);
    body.error(argument.value->span, "`{}` takes {}, so this is one too many", callee.name.text,
               counted(callee.parameters.size(), "argument"))
        .with_note(callee.name.span, "it is declared here");
    return std::nullopt;
  }
  if (const auto found = callee.positions.find(label.text); found != callee.positions.end()) {
    body.checker.indexer.refer(label.span, callee.parameters[found->second].name.span);
    return found->second;
  }
  Diagnostic& error =
      body.error(label.span, "`{}` has no {} `{}`", callee.name.text, noun_for_parameter(callee), label.text);
  if (callee.is_placeholder() || !body.checker.report.shows_errors()) return std::nullopt;
  std::vector<std::string_view> names;
  names.reserve(callee.parameters.size());
  for (const Parameter& parameter : callee.parameters) names.push_back(parameter.name.text);
  suggest_among(error, label, names);
  return std::nullopt;
}

void check_stray_arguments(Body& body, WrittenArguments written) {
  for (const syntax::Argument& argument : written) {
    // It may have been meant for a fixed parameter.
    const auto* call = argument.value->as<syntax::CallExpr>();
    const std::vector<Name> path = as_symbol_path(body, call ? *call->callee : *argument.value);
    Local* local = path.size() == 1 ? body.find_local(path[0].text) : nullptr;
    const Symbol* value = path.empty() ? nullptr : find_visible(body, path, Space::value);
    const bool names_code = (local && local->fixed) ||
                            (!local && value && value->kind == SymbolKind::function && !call) ||
                            (!local && !value && !path.empty() && find_visible(body, path, Space::behaviour));
    if (!names_code && !argument.value->as<syntax::FormatExpr>())
      check_expression(body, *argument.value, body.types.unknown);
  }
}

std::optional<Bound> bind_arguments(Body& body, Resolved callee, WrittenArguments written, Span span) {
  if (!callee.symbol || callee.symbol->is_damaged()) {
    check_stray_arguments(body, written);
    return std::nullopt;
  }
  Symbol& declared = callee.placeholder ? *callee.placeholder : *callee.symbol;
  Binder as_declared(body, declared, callee.replaced ? *callee.replaced : declared);
  as_declared.add_written(written);
  std::optional<Bound> bound = as_declared.finish(span);
  if (!bound || !callee.placeholder || callee.placeholder == callee.symbol) return bound;
  return bind_values(body, *callee.symbol, bound->arguments, span);
}

std::optional<Bound> bind_values(Body& body, Symbol& callee, const Arguments& values, Span span) {
  Symbol& target = callee.applies.target ? *callee.applies.target : callee;
  Binder binder(body, target, target);
  const uint32_t applied = binder.add_applied(callee.applies);
  for (const auto& [index, value] : values) binder.add_value(applied + index, value);
  return binder.finish(span);
}

}  // namespace ruse::check
