#include "compiler/check/state/symbols.h"

#include <algorithm>

namespace ruse::check {

bool Symbol::is_extern() const {
  const auto* function = declaration->as<syntax::FunctionDecl>();
  const auto* behaviour = declaration->as<syntax::BehaviourDecl>();
  return (function && function->is_extern) || (behaviour && behaviour->is_extern);
}

std::vector<std::string_view> tails_of(std::string_view dotted_name) {
  std::vector<std::string_view> tails{dotted_name};
  for (size_t start = 1; start < dotted_name.size(); ++start) {
    if (dotted_name[start - 1] == '.') tails.push_back(dotted_name.substr(start));
  }
  return tails;
}

Space space_of(SymbolKind kind) {
  switch (kind) {
    case SymbolKind::type: return Space::type;
    case SymbolKind::event: return Space::event;
    case SymbolKind::behaviour:
    case SymbolKind::table:
    case SymbolKind::subtree: return Space::behaviour;
    case SymbolKind::agent: return Space::agent;
    default: return Space::value;
  }
}

std::string_view describe(const Symbol& symbol) {
  switch (symbol.kind) {
    case SymbolKind::constant: return "a constant";
    case SymbolKind::key:
      if (symbol.key->kind == vm::KeyKind::world) return "a world sense";
      return symbol.key->kind == vm::KeyKind::sense ? "a sense" : "a key";
    case SymbolKind::function: return "a function";
    case SymbolKind::type: return symbol.declaration->as<syntax::EnumDecl>() ? "an enum" : "a struct";
    case SymbolKind::event: return "an event";
    case SymbolKind::subtree: return "a subtree";
    case SymbolKind::table: return "an option table";
    case SymbolKind::agent: return "an agent";
    case SymbolKind::behaviour: break;
  }
  if (symbol.is_placeholder()) return "a behaviour";
  constexpr std::string_view nouns[] = {"an action", "a goal", "a machine", "a controller"};
  return nouns[static_cast<size_t>(symbol.declaration->to<syntax::BehaviourDecl>().behaviour)];
}

std::vector<Symbol*> lineage_of(Symbol& symbol) {
  std::vector<Symbol*> lineage;
  for (Symbol* each = &symbol; each; each = each->base) lineage.push_back(each);
  std::ranges::reverse(lineage);
  return lineage;
}

std::vector<std::string_view> state_names(const Layer& layer) {
  std::vector<std::string_view> names;
  names.reserve(layer.states.size());
  for (const State* state : layer.states) names.push_back(state->name);
  return names;
}

}  // namespace ruse::check
