// A function or a behaviour with its first arguments, as in `since(Attack(3000))` and `Logic(Melee(3000))`.
#include <algorithm>

#include "compiler/check/calls/calls.h"

namespace ruse::check {

std::optional<Mention> check_first_arguments(Body& body, Resolved named, WrittenArguments written) {
  Symbol* symbol = named.symbol;
  if (!symbol || symbol->is_damaged()) {
    check_stray_arguments(body, written);
    return std::nullopt;
  }
  std::vector<const syntax::Expr*> in_order(written.size());
  for (size_t i = 0; i < written.size(); ++i) {
    const auto index = find_parameter(body, named.replaced ? *named.replaced : *symbol, written[i], i);
    if (!index) return std::nullopt;
    if (*index >= in_order.size() || in_order[*index]) {
      body.error(written[i].value->span,
                 "only the first arguments of `{}` can be given here, each once, with none left out",
                 symbol->name.text);
      return std::nullopt;
    }
    in_order[*index] = written[i].value;
  }
  const Symbol::Application& applied = symbol->applies;
  Mention mention{{applied.target ? applied.target : symbol, applied.fixed}, applied.values};
  for (size_t i = 0; i < in_order.size(); ++i) {
    const Parameter& parameter = symbol->parameters[i];
    if (parameter.is_fixed()) {
      if (!mention.family.second.emplace_back(check_fixed_argument(body, *in_order[i], *parameter.placeholder)))
        return {};
    } else if (is_wrong(mention.first_arguments.emplace_back(check_as(body, *in_order[i], parameter.type)))) {
      return std::nullopt;
    }
  }
  // A timer or an application keeps the arguments of whichever module names it first. Code has the place in the source
  // of a constant's parts, though not that of a scalar.
  const auto has_parts = [](const Expression* each) { return is_constant(each) && as_scalar(each) == nullptr; };
  body.checker.depends_on_whole |= std::ranges::any_of(mention.first_arguments, has_parts);
  return mention;
}

std::optional<Mention> check_constant_mention(Body& body, Resolved named, WrittenArguments written) {
  std::optional<Mention> mention = check_first_arguments(body, named, written);
  if (!mention) return mention;
  for (const Expression* argument : mention->first_arguments) {
    if (is_wrong(require_constant(body, argument, "an argument that picks out a step"))) return std::nullopt;
  }
  return mention;
}

std::string mention_name(const Checker& checker, const Mention& mention, bool in_full) {
  const auto name = in_full ? &Symbol::full_name : &Symbol::short_name;
  const auto& [symbol, fixed] = mention.family;
  std::string arguments;
  for (const Symbol* argument : fixed) arguments += (arguments.empty() ? "" : ", ") + argument->*name;
  for (const Expression* argument : mention.first_arguments) {
    arguments += (arguments.empty() ? "" : ", ") + constant_text(checker, argument, in_full);
  }
  return arguments.empty() ? symbol->*name : fmt::format("{}({})", symbol->*name, arguments);
}

Symbol* apply_first_arguments(Body& body, Resolved named, WrittenArguments written) {
  if (written.empty()) return named.symbol;
  const std::optional<Mention> mention = check_first_arguments(body, named, written);
  if (!mention) return nullptr;
  const auto variable = std::ranges::find_if_not(mention->first_arguments, is_constant);
  if (variable != mention->first_arguments.end()) {
    body.error((*variable)->span, "an argument that is passed along with `{}` must be a constant, and `{}` is not",
               named.symbol->name.text, body.quote((*variable)->span))
        .with_help(fmt::format("declare {} that works it out, and pass that",
                               named.symbol->kind == SymbolKind::function ? "a function" : "an action"));
    return nullptr;
  }
  const auto& [target, fixed] = mention->family;
  // With a placeholder in it, it is one too, and its name does not say which.
  const bool is_abstract = target->is_placeholder() || std::ranges::any_of(fixed, &Symbol::is_placeholder);
  std::string full_name = mention_name(body.checker, *mention, true);
  Symbol* unshared = nullptr;
  Symbol*& applied = is_abstract ? unshared : body.checker.applications[{target, full_name}];
  if (applied) return applied;
  applied = body.keep(Symbol{.kind = target->kind,
                             .name = target->name,
                             .module = target->module,
                             .declaration = is_abstract ? nullptr : target->declaration,
                             .full_name = std::move(full_name),
                             .short_name = mention_name(body.checker, *mention, false),
                             .progress = Symbol::Progress::resolved,
                             .type = target->type,
                             .applies = {target, fixed, mention->first_arguments}});
  const size_t given = fixed.size() + mention->first_arguments.size();
  applied->parameters.assign(target->parameters.begin() + static_cast<ptrdiff_t>(given), target->parameters.end());
  return applied;
}

}  // namespace ruse::check
