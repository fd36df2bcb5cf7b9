// Parameters that are fixed at compile time, and the instances that they make.
#include <algorithm>

#include "compiler/check/calls/calls.h"

namespace ruse::check {
namespace {

// What an instance costs besides its text.
constexpr int64_t instance_overhead = 256;

Behaviour::Kind kind_of(const syntax::BehaviourDecl& declaration) {
  switch (declaration.behaviour) {
    case syntax::BehaviourKind::goal: return Behaviour::Kind::goal;
    case syntax::BehaviourKind::machine: return Behaviour::Kind::machine;
    case syntax::BehaviourKind::controller: return Behaviour::Kind::controller;
    default: return declaration.is_extern ? Behaviour::Kind::extern_action : Behaviour::Kind::action;
  }
}

// "TakeTurn(Swing)", from the short names or the full ones.
std::string instance_name(const Symbol& symbol, const FixedArguments& named, std::string Symbol::* name) {
  std::string text = symbol.*name;
  for (size_t i = 0; i < named.size(); ++i) text += (i == 0 ? "(" : ", ") + named[i]->*name;
  return named.empty() ? text : text + ")";
}

// `named` is those of the fixed arguments that show in its name.
Instance& add_instance(Checker& checker, Symbol& symbol, const FixedArguments& fixed, const FixedArguments& named) {
  const std::string name = instance_name(symbol, named, &Symbol::short_name);
  const std::string full_name = instance_name(symbol, named, &Symbol::full_name);
  Instance& instance = checker.instances.emplace_back();
  instance.symbol = &symbol;
  instance.fixed = fixed;
  const Span span = symbol.name.span;
  Storage& storage = *checker.storage;
  if (symbol.kind == SymbolKind::subtree || symbol.kind == SymbolKind::table) {
    instance.subtree = storage.keep(Subtree{.name = name, .span = span, .full_name = full_name});
  } else if (symbol.kind == SymbolKind::behaviour) {
    instance.behaviour = storage.keep(Behaviour{.name = name,
                                                .declared_name = symbol.short_name,
                                                .span = span,
                                                .full_name = full_name,
                                                .full_declared_name = symbol.full_name,
                                                .result = symbol.type});
    // A placeholder, like an extern, may do anything.
    instance.behaviour->kind = symbol.is_placeholder() ? Behaviour::Kind::extern_action
                                                       : kind_of(symbol.declaration->to<syntax::BehaviourDecl>());
  } else {
    instance.function =
        storage.keep(Function{.name = name, .span = span, .result = symbol.type, .full_name = full_name});
    if (const auto* written = symbol.declaration ? symbol.declaration->as<syntax::FunctionDecl>() : nullptr) {
      instance.function->is_extern = instance.effects.is_extern = written->is_extern;
      instance.function->is_test = written->is_test;
      instance.function->has_body = written->body != nullptr;
    }
  }
  if (symbol.is_placeholder()) return instance;
  const bool is_test = instance.function && instance.function->is_test;
  (is_test ? checker.unchecked_test_functions : checker.unchecked).push_back(&instance);
  return instance;
}

void enter_in_program(Checker& checker, Instance& instance) {
  instance.symbol->instances.push_back(&instance);
  Family family{instance.symbol, {}};
  checker.families[family].push_back(&instance);
  for (Symbol* argument : instance.fixed) {
    family.second.push_back(argument);
    checker.families[family].push_back(&instance);
  }
}

// Whether a call that suits the placeholder also suits the symbol.
bool can_stand_for(const Symbol& symbol, const Symbol& placeholder) {
  if (symbol.kind == SymbolKind::key) {
    return symbol.type == placeholder.type || is_unknown(symbol.type) || is_unknown(placeholder.type);
  }
  const size_t given = placeholder.parameters.size();
  if (symbol.parameters.size() < given) return false;
  for (size_t i = 0; i < symbol.parameters.size(); ++i) {
    const Parameter& parameter = symbol.parameters[i];
    if (i >= given) {
      if (!parameter.has_default()) return false;
    } else if (parameter.is_fixed() || !converts(placeholder.parameters[i].type, parameter.type)) {
      return false;
    }
  }
  return !placeholder.type || (symbol.type && converts(symbol.type, placeholder.type));
}

std::string wanted_by(const Symbol& placeholder) {
  return placeholder.kind == SymbolKind::key        ? "a key"
         : placeholder.kind == SymbolKind::function ? "a function"
                                                    : "a behaviour";
}

}  // namespace

std::string placeholder_type(const Symbol& placeholder) {
  if (placeholder.kind == SymbolKind::key) return placeholder.type->name;
  std::string text = placeholder.kind == SymbolKind::function ? "fn(" : "action(";
  for (const Parameter& parameter : placeholder.parameters) {
    if (&parameter != placeholder.parameters.data()) text += ", ";
    text += parameter.is_fixed() ? placeholder_type(*parameter.placeholder) : parameter.type->name;
  }
  return text + (placeholder.type && placeholder.kind == SymbolKind::function ? ") -> " + placeholder.type->name : ")");
}

Symbol* check_fixed_argument(Body& body, const syntax::Expr& written, const Symbol& placeholder) {
  if (written.as<syntax::ErrorExpr>()) return nullptr;
  const auto* call = placeholder.kind == SymbolKind::key ? nullptr : written.as<syntax::CallExpr>();
  const std::vector<Name> path = as_symbol_path(body, call ? *call->callee : written);
  const Local* local =
      path.size() == 1 && placeholder.kind == SymbolKind::key ? body.find_local(path[0].text) : nullptr;
  if (path.empty() || (local && !local->fixed)) {
    Diagnostic& error = body.error(written.span, "this must be just the name of {}", wanted_by(placeholder));
    if (placeholder.kind == SymbolKind::key) {
      error.with_help("a `ref` parameter stands for a key of the blackboard, not for a variable or a value");
    }
    return nullptr;
  }
  if (placeholder.kind == SymbolKind::function && path.size() == 1 && !names_value(body, path[0].text) &&
      find_built_in(BuiltIn::Kind::function, path[0].text)) {
    body.error(written.span, "`{}` is built in, and only a declared function can be passed", path[0].text)
        .with_help("declare a `fn` that calls it, and pass that");
    return nullptr;
  }
  const Resolved named = resolve(body, path, space_of(placeholder.kind));
  Symbol* symbol = named.symbol;
  if (!symbol || symbol->is_damaged()) return nullptr;
  if (symbol->kind != placeholder.kind) {
    body.error(written.span, "this must name {}, but `{}` is {}", wanted_by(placeholder), symbol->name.text,
               describe(*symbol));
    return nullptr;
  }
  if (call) symbol = apply_first_arguments(body, named, call->arguments);
  if (!symbol) return nullptr;
  if (!can_stand_for(*symbol, placeholder)) {
    body.error(written.span, "this must be {} of the type `{}`, but `{}` has the type `{}`", wanted_by(placeholder),
               placeholder_type(placeholder), call ? body.quote(written.span) : symbol->name.text,
               placeholder_type(*symbol))
        .with_note(symbol->name.span, "it is declared here");
    return nullptr;
  }
  if (symbol->kind == SymbolKind::key) {
    symbol->passed_to.push_back(&placeholder);
    if (symbol->first_read.end == 0 && &body.module == &body.checker.main_module()) symbol->first_read = written.span;
  }
  return symbol;
}

void make_general_instance(Checker& checker, Symbol& symbol) {
  FixedArguments placeholders;
  for (const Parameter& parameter : symbol.parameters) {
    if (parameter.is_fixed()) placeholders.push_back(parameter.placeholder);
  }
  symbol.is_generic = !placeholders.empty();
  symbol.general = &add_instance(checker, symbol, placeholders, {});
  symbol.general->is_abstract = symbol.is_generic || symbol.is_placeholder() || symbol.kind == SymbolKind::table;
  if (!symbol.general->is_abstract) enter_in_program(checker, *symbol.general);
}

Instance* instantiate(Checker& checker, Symbol& symbol, const FixedArguments& fixed, Span use) {
  const auto is_placeholder = [](const Symbol* argument) { return argument->is_placeholder(); };
  if (!symbol.is_generic || std::any_of(fixed.begin(), fixed.end(), is_placeholder)) return symbol.general;
  if (const auto known = checker.families.find({&symbol, fixed}); known != checker.families.end()) {
    return known->second.front();
  }
  if (checker.instance_budget < 0) return nullptr;
  const Span text = symbol.declaration->span;
  checker.instance_budget -= text.end - text.begin + instance_overhead * static_cast<int64_t>(fixed.size());
  for (const Symbol* argument : fixed)
    checker.instance_budget -= argument->applies.target ? std::ssize(argument->full_name) : 0;
  if (checker.instance_budget < 0) {
    checker.report.error(use, "`{}` is needed in too many versions", symbol.name.text)
        .with_help(fmt::format("each set of `ref`, `fn` and `action` arguments makes a copy of the code; the limit for "
                               "all copies is {} MiB, plus {} times the size of the source",
                               instance_allowance >> 20, instance_bytes_per_source_byte));
    return nullptr;
  }
  Instance& instance = add_instance(checker, symbol, fixed, fixed);
  instance.first_use = use;
  for (uint32_t position = 0; instance.behaviour && position < symbol.parameters.size(); ++position) {
    const Parameter& parameter = symbol.parameters[position];
    if (!parameter.is_fixed()) continue;
    const Symbol* argument = fixed[instance.behaviour->fixed_arguments.size()];
    instance.behaviour->fixed_arguments.push_back(
        {position, std::string(parameter.name.text), argument->full_name, argument == parameter.default_symbol});
  }
  enter_in_program(checker, instance);
  return &instance;
}

Instance* copy_for(Checker& checker, Instance& original, Replacements* replacements, Span use) {
  if (!replacements || original.is_abstract) return &original;
  Symbol& symbol = *original.symbol;
  Replacements::Rules rules = replacements->changing(symbol, original.fixed);
  if (rules.empty()) return &original;
  Instance*& copy = checker.copies[{&original, std::move(rules)}];
  if (copy || !charge_for_rereading(checker, symbol, use)) return copy;
  copy = &add_instance(checker, symbol, original.fixed, original.fixed);
  copy->first_use = use;
  copy->replacements = replacements;
  if (copy->behaviour) {
    copy->behaviour->fixed_arguments = original.behaviour->fixed_arguments;
    copy->behaviour->is_copy = true;
  }
  enter_in_program(checker, *copy);
  return copy;
}

}  // namespace ruse::check
