#include "compiler/check/editor/indexer.h"

#include <algorithm>
#include <map>

#include "compiler/check/calls/calls.h"

namespace ruse::check {
namespace {

uint64_t place_of(Span span) { return uint64_t{span.file} << 32 | span.begin; }

IndexedType::Kind indexed_kind(const Type* type) {
  if (is_unknown(type)) return IndexedType::Kind::other;
  switch (type->kind) {
    case TypeKind::vec3: return IndexedType::Kind::vec3;
    case TypeKind::entity: return IndexedType::Kind::entity;
    case TypeKind::optional: return IndexedType::Kind::optional;
    case TypeKind::list: return IndexedType::Kind::list;
    case TypeKind::map: return IndexedType::Kind::map;
    case TypeKind::enumeration: return IndexedType::Kind::enumeration;
    case TypeKind::structure: return IndexedType::Kind::structure;
    default: return IndexedType::Kind::other;
  }
}

std::string typed(std::string_view name, const Type* type) {
  return is_unknown(type) || !type ? std::string(name) : fmt::format("{}: {}", name, type->name);
}

// Puts the words of a header together.
class Signatures {
 public:
  explicit Signatures(const Module& module) : tree_(*module.tree) {}

  std::string after(std::string_view word, const syntax::Expr* value) const {
    constexpr uint32_t longest = 200;
    if (!value) return {};
    return fmt::format(" {} {}", word,
                       value->span.end - value->span.begin > longest ? "..." : syntax::spelling(tree_, value->span));
  }

  std::string field(const syntax::Field& written, const Parameter& parameter) const {
    const std::string head = parameter.is_fixed()
                                 ? fmt::format("{}: {}", written.name.text, placeholder_type(*parameter.placeholder))
                                 : typed(written.name.text, parameter.type);
    return (written.is_ref ? "ref " : "") + head + after("=", written.value);
  }

  std::string fields(const Symbol& symbol, syntax::List<syntax::Field> written, bool always_bracketed) const {
    std::string text;
    for (size_t i = 0; i < written.size(); ++i) text += (i == 0 ? "" : ", ") + field(written[i], symbol.parameters[i]);
    return fmt::format(fmt::runtime(text.empty() && !always_bracketed ? "{}" : "{}({})"), symbol.name.text, text);
  }

  std::string function(const Symbol& symbol, const syntax::FunctionDecl& written) const {
    return fmt::format("{}fn {}{}",
                       written.is_extern ? "extern "
                       : written.is_test ? "test "
                                         : "",
                       fields(symbol, written.parameters, true), symbol.type ? " -> " + symbol.type->name : "");
  }

  static std::string base(const Symbol& symbol) { return symbol.base ? ": " + symbol.base->short_name : ""; }

  std::string behaviour(const Symbol& symbol, const syntax::BehaviourDecl& written) const {
    const std::string_view noun = describe(symbol);
    return fmt::format("{}{} {}{}{}{}{}{}", written.is_extern ? "extern " : "",
                       symbol.kind == SymbolKind::table ? "options" : noun.substr(noun.find(' ') + 1),
                       fields(symbol, written.parameters, false), base(symbol),
                       symbol.type ? " -> " + symbol.type->name : "", after("every", written.period),
                       after("within", written.within), after("cooldown", written.cooldown));
  }

  std::string key(const Symbol& symbol) const {
    const vm::KeyKind kind = symbol.key->kind;
    return fmt::format("{} {}{}",
                       kind == vm::KeyKind::sense    ? "sense"
                       : kind == vm::KeyKind::world  ? "world sense"
                       : kind == vm::KeyKind::shared ? "shared"
                                                     : "blackboard",
                       typed(symbol.name.text, symbol.type), after("=", symbol.field->value));
  }

 private:
  const syntax::Tree& tree_;
};

DefinitionKind definition_kind(syntax::BehaviourKind kind) {
  switch (kind) {
    case syntax::BehaviourKind::action: break;
    case syntax::BehaviourKind::goal: return DefinitionKind::goal;
    case syntax::BehaviourKind::machine: return DefinitionKind::machine;
    case syntax::BehaviourKind::controller: return DefinitionKind::controller;
    case syntax::BehaviourKind::subtree: return DefinitionKind::subtree;
    case syntax::BehaviourKind::options: return DefinitionKind::table;
  }
  return DefinitionKind::action;
}

template <class Entry>
void sort_by_place(std::vector<Entry>& entries) {
  const auto place = [](const Entry& entry) { return std::pair(place_of(entry.span), entry.span.end); };
  std::sort(entries.begin(), entries.end(), [&](const Entry& a, const Entry& b) { return place(a) < place(b); });
  entries.erase(
      std::unique(entries.begin(), entries.end(), [](const Entry& a, const Entry& b) { return a.span == b.span; }),
      entries.end());
}

}  // namespace

uint32_t Indexer::number(const Type* type) {
  if (!type) return no_entry;
  if (const auto known = types_.find(type); known != types_.end()) return known->second;
  const uint32_t element = number(type->element);
  index_->types.push_back({indexed_kind(type), type->name, element});
  return types_[type] = static_cast<uint32_t>(index_->types.size() - 1);
}

uint32_t Indexer::find(Span name) const {
  const auto found = definitions_.find(place_of(name));
  return found == definitions_.end() ? no_entry : found->second;
}

uint32_t Indexer::define(Definition definition, uint32_t parent) {
  const auto entry = static_cast<uint32_t>(index_->definitions.size());
  definitions_[place_of(definition.span)] = entry;
  definition.parent = parent;
  index_->definitions.push_back(std::move(definition));
  if (parent != no_entry) index_->definitions[parent].children.push_back(entry);
  return entry;
}

void Indexer::define_local(const Local& local, Span scope) {
  if (!is_on() || local.kind == Local::Kind::implicit || local.kind == Local::Kind::parameter) return;
  const Type* type = local.variable ? local.variable->type : local.constant->type;
  const std::string_view keyword = local.kind == Local::Kind::var ? "var" : local.constant ? "const" : "let";
  // A behaviour's own variables can be named above their line too.
  const uint32_t from = local.lasts ? scope.begin : std::max(scope.begin, local.name.span.end);
  define({.kind = DefinitionKind::variable,
          .name = std::string(local.name.text),
          .span = local.name.span,
          .extent = local.name.span,
          .scope = {scope.file, from, scope.end},
          .signature = fmt::format("{} {}", keyword, typed(local.name.text, type)),
          .doc = std::string(local.doc),
          .type = number(type)});
}

void Indexer::define_fields(const Symbol& symbol, syntax::List<syntax::Field> fields, DefinitionKind kind,
                            uint32_t parent) {
  const Signatures signatures(*symbol.module);
  for (size_t i = 0; i < fields.size(); ++i) {
    const Parameter& parameter = symbol.parameters[i];
    define({.kind = kind,
            .name = std::string(parameter.name.text),
            .span = parameter.name.span,
            .extent = fields[i].span,
            .scope = kind == DefinitionKind::parameter ? symbol.declaration->span : Span{},
            .signature = signatures.field(fields[i], parameter),
            .doc = std::string(fields[i].doc),
            .type = number(parameter.is_fixed() ? parameter.placeholder->type : parameter.type)},
           parent);
  }
}

void Indexer::define_states(syntax::List<const syntax::Clause*> clauses, Span layer, uint32_t parent) {
  for (const syntax::Clause* clause : clauses) {
    if (const auto* inner = clause->as<syntax::LayerClause>()) define_states(inner->clauses, inner->span, parent);
    const auto* state = clause->as<syntax::StateClause>();
    if (!state) continue;
    const std::string name(state->name.text);
    const uint32_t entry = define({.kind = DefinitionKind::state,
                                   .name = name,
                                   .span = state->name.span,
                                   .extent = state->span,
                                   .scope = layer,
                                   .signature = "state " + name + (state->base ? ": base" : ""),
                                   .doc = std::string(state->doc),
                                   .inherits = static_cast<bool>(state->base)},
                                  parent);
    define_states(state->clauses, {}, entry);
  }
}

void Indexer::define_members(const Symbol& symbol, const syntax::EnumDecl& written, uint32_t parent) {
  for (size_t i = 0; i < written.members.size(); ++i) {
    const Name& name = written.members[i].name;
    define({.kind = DefinitionKind::enum_member,
            .name = std::string(name.text),
            .span = name.span,
            .extent = name.span,
            .signature = fmt::format("{}.{} = {}", symbol.name.text, name.text, symbol.type->members[i].value),
            .doc = std::string(written.members[i].doc),
            .type = number(symbol.type)},
           parent);
  }
}

void Indexer::define_symbol(const Symbol& symbol) {
  const syntax::Decl& written = *symbol.declaration;
  const Signatures signatures(*symbol.module);
  const std::string name(symbol.name.text);
  const auto define_as = [&](DefinitionKind kind, std::string signature) {
    const bool has_own_doc = symbol.field && !symbol.field->doc.empty();
    return define({.kind = kind,
                   .name = name,
                   .span = symbol.name.span,
                   .extent = symbol.field ? symbol.field->span : written.span,
                   .signature = symbol.is_private ? "private " + signature : std::move(signature),
                   .doc = std::string(has_own_doc ? symbol.field->doc : written.doc),
                   .type = number(symbol.type),
                   .is_private = symbol.is_private,
                   .is_world = symbol.key && symbol.key->kind == vm::KeyKind::world});
  };
  if (const auto* constant = written.as<syntax::ConstDecl>()) {
    define_as(DefinitionKind::constant, "const " + typed(name, symbol.type) + signatures.after("=", constant->value));
  } else if (const auto* enumeration = written.as<syntax::EnumDecl>()) {
    define_members(symbol, *enumeration, define_as(DefinitionKind::enumeration, "enum " + name));
  } else if (const auto* structure = written.as<syntax::StructDecl>()) {
    const uint32_t entry =
        define_as(DefinitionKind::structure, "struct " + signatures.fields(symbol, structure->fields, true));
    define_fields(symbol, structure->fields, DefinitionKind::field, entry);
  } else if (const auto* event = written.as<syntax::EventDecl>()) {
    const uint32_t entry = define_as(DefinitionKind::event, "event " + signatures.fields(symbol, event->fields, false));
    define_fields(symbol, event->fields, DefinitionKind::field, entry);
  } else if (const auto* function = written.as<syntax::FunctionDecl>()) {
    const uint32_t entry = define_as(DefinitionKind::function, signatures.function(symbol, *function));
    define_fields(symbol, function->parameters, DefinitionKind::parameter, entry);
  } else if (const auto* behaviour = written.as<syntax::BehaviourDecl>()) {
    const uint32_t entry = define_as(definition_kind(behaviour->behaviour), signatures.behaviour(symbol, *behaviour));
    define_fields(symbol, behaviour->parameters, DefinitionKind::parameter, entry);
    define_states(behaviour->clauses, written.span, entry);
  } else if (symbol.key) {
    define_as(symbol.key->kind == vm::KeyKind::sense || symbol.key->kind == vm::KeyKind::world ? DefinitionKind::sense
                                                                                               : DefinitionKind::key,
              signatures.key(symbol));
  } else {
    define_as(DefinitionKind::agent, "agent " + name + Signatures::base(symbol));
  }
}

void Indexer::define_module(const Module& module) {
  if (!is_on()) return;
  std::vector<std::string>& paths = index_->module_paths;
  paths.resize(std::max<size_t>(paths.size(), module.tree->file + 1));
  paths[module.tree->file] = module.path;
  for (const auto& [written, imported] : module.imports) {
    define({.kind = DefinitionKind::module,
            .name = std::string(written->path.last().text),
            .span = written->path.last().span,
            .extent = written->span,
            .signature = "import " + syntax::spelling(written->path),
            .module_file = imported ? imported->tree->file : no_entry});
  }
  for (const Symbol* symbol : module.symbols) define_symbol(*symbol);
  symbols_.insert(symbols_.end(), module.symbols.begin(), module.symbols.end());
  for (const syntax::Decl* declaration : module.tree->declarations) {
    const auto* test = declaration->as<syntax::TestDecl>();
    if (!test) continue;
    define({DefinitionKind::test,
            std::string(test->title),
            test->title_span,
            test->span,
            {},
            fmt::format("test \"{}\"", test->title),
            std::string(test->doc)});
  }
}

// It goes down level by level, since a state's base is looked for in the bases of what it is in.
void Indexer::link_bases() {
  std::vector<Definition>& definitions = index_->definitions;
  std::vector<uint32_t> owners;
  for (const Symbol* symbol : symbols_) {
    Definition& definition = definitions[owners.emplace_back(find(symbol->name.span))];
    definition.inherits = symbol->base != nullptr;
    if (symbol->base) definition.base = find(symbol->base->name.span);
  }
  std::map<std::pair<uint32_t, std::string_view>, uint32_t> states;
  for (uint32_t entry = 0; entry < definitions.size(); ++entry) {
    if (definitions[entry].kind == DefinitionKind::state)
      states.try_emplace({definitions[entry].parent, definitions[entry].name}, entry);
  }
  for (size_t next = 0; next < owners.size(); ++next) {
    for (const uint32_t child : definitions[owners[next]].children) {
      Definition& state = definitions[child];
      if (state.kind != DefinitionKind::state) continue;
      for (uint32_t owner = state.parent; definitions[owner].inherits && state.base == no_entry;) {
        owner = definitions[owner].base;
        if (const auto found = states.find({owner, state.name}); found != states.end()) state.base = found->second;
      }
      state.inherits = state.inherits && state.base != no_entry;
      owners.push_back(child);
    }
  }
}

void Indexer::finish() {
  if (!is_on()) return;
  link_bases();
  for (const Symbol* symbol : symbols_) {
    for (const StartingValue& value : symbol->spreadsheet_values)
      index_->cells.push_back({value.span, find(symbol->name.span), find(value.key->name.span)});
  }
  for (const auto& [type, entry] : types_) {
    if (const Symbol* symbol = facts(type).symbol) index_->types[entry].definition = find(symbol->name.span);
  }
  for (const auto& [use, definition] : uses_) {
    if (const uint32_t entry = find(definition); entry != no_entry) index_->references.push_back({use, entry});
  }
  sort_by_place(index_->references);
  sort_by_place(index_->expressions);
  sort_by_place(index_->expectations);
  sort_by_place(index_->shares);
}

}  // namespace ruse::check
