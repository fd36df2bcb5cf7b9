// The part of a declaration that others depend on: its type, its value or its parameters.
#include "compiler/check/declarations/declarations.h"
#include "compiler/check/types/resolve.h"

namespace ruse::check {
namespace {

// A default is copied into every call, and may itself hold calls with defaults.
constexpr uint32_t largest_default = 4096;

const Expression* within_default_limits(Body& body, const Expression* value, Span span) {
  if (facts(value).depth <= syntax::max_depth && facts(value).size <= largest_default) return value;
  body.error(span, "with the defaults that it uses in turn, this value is too big: the limit is {} levels and {} parts",
             syntax::max_depth, largest_default)
      .with_help("work it out in a function");
  return wrong(body, span);
}

void add_position(Body& body, Symbol& symbol, const Name& name, size_t position) {
  if (symbol.positions.emplace(name.text, position).second || name.text == "_") return;
  body.error(name.span, "`{}` uses the name `{}` twice", symbol.name.text, name.text)
      .with_help("give one of them another name");
}

void resolve_enum(Body& body, Symbol& symbol, const syntax::EnumDecl& written) {
  std::vector<Member> members;
  std::unordered_map<int32_t, const Name*> owners;
  int64_t next = 0;
  for (const syntax::EnumMember& member : written.members) {
    add_position(body, symbol, member.name, members.size());
    const std::optional<int32_t> given =
        member.value ? check_constant_int(body, *member.value, "a member's value") : std::nullopt;
    if (given) next = *given;
    const auto value = static_cast<int32_t>(next);
    const auto [owner, is_new] = owners.emplace(value, &member.name);
    if (next > INT32_MAX) {
      body.error(member.name.span, "`{}` would have a value above the largest int", member.name.text);
    } else if (!is_new && (given || !member.value)) {
      body.error(member.name.span, "`{}` has the value {}, as `{}` does", member.name.text, value, owner->second->text)
          .with_help("give each member a value of its own; for a second name, declare a `const`");
    }
    members.push_back({std::string(member.name.text), nullptr, value});
    next = int64_t{value} + 1;
  }
  if (members.empty()) body.error(symbol.name.span, "an enum needs at least one member");
  symbol.type =
      members.empty() ? body.types.unknown : body.types.declare(TypeKind::enumeration, symbol, std::move(members));
}

// Checks a default, and keeps its effects for those who use it.
void check_default(Body& body, const syntax::Field& field, Parameter& parameter) {
  body.effects = &body.checker.default_effects.emplace_back(EffectSummary{.is_default = true});
  const Expression* value =
      parameter.type ? check_as(body, *field.value, parameter.type) : check_value(body, *field.value);
  parameter.default_value = within_default_limits(body, value, field.value->span);
  if (!parameter.type) parameter.type = parameter.default_value->type;
  if (!is_constant(parameter.default_value)) parameter.default_effects = body.effects;
  body.effects = nullptr;
}

Symbol* make_placeholder(Body& body, const syntax::Field& field) {
  const auto* function = field.type->as<syntax::FunctionType>();
  const auto* action = field.type->as<syntax::ActionType>();
  if (!function && !action && !field.is_ref) return nullptr;
  Symbol* placeholder = body.keep(Symbol{.name = field.name, .module = &body.module});
  placeholder->full_name = placeholder->short_name = field.name.text;
  placeholder->progress = Symbol::Progress::resolved;
  if (!function && !action) {
    placeholder->kind = SymbolKind::key;
    placeholder->type = lasting_type(body, resolve_type(body, *field.type), field.name, field.type, "a key");
    placeholder->key = body.keep(Key{placeholder->short_name, vm::KeyKind::blackboard, placeholder->type});
    body.checker.key_symbols[placeholder->key] = placeholder;
    return placeholder;
  }
  if (field.is_ref) body.error(field.name.span, "`ref` is for keys; a function or a behaviour needs none");
  placeholder->kind = function ? SymbolKind::function : SymbolKind::behaviour;
  for (const syntax::Type* type : function ? function->parameters : action->parameters) {
    const auto slot = static_cast<uint32_t>(placeholder->parameters.size());
    placeholder->parameters.push_back({.type = resolve_type(body, *type), .slot = slot});
  }
  if (function && function->result) placeholder->type = resolve_type(body, *function->result);
  make_general_instance(body.checker, *placeholder);
  return placeholder;
}

void resolve_parameters(Body& body, Symbol& symbol, syntax::List<syntax::Field> fields, bool can_be_fixed) {
  for (size_t i = 0; i < fields.size(); ++i) add_position(body, symbol, fields[i].name, i);
  uint32_t slot = 0;
  for (const syntax::Field& field : fields) {
    Parameter& parameter =
        symbol.parameters.emplace_back(Parameter{.name = field.name, .written = &field, .declarer = &symbol});
    parameter.placeholder = field.type ? make_placeholder(body, field) : nullptr;
    if (parameter.is_fixed() && !can_be_fixed) {
      body.error(field.span, "`{}` deals with the game, so it can take only values", symbol.name.text)
          .with_help("`ref`, `fn` and `action` parameters are for the script's own functions and behaviours");
    }
    if (parameter.is_fixed()) {
      if (field.value) parameter.default_symbol = check_fixed_argument(body, *field.value, *parameter.placeholder);
      if (field.value && !parameter.default_symbol) parameter.default_value = wrong(body, field.value->span);
      continue;
    }
    parameter.slot = slot++;
    if (field.type) parameter.type = resolve_type(body, *field.type);
    if (field.value) check_default(body, field, parameter);
    if (!parameter.type) parameter.type = body.types.unknown;
  }
}

void resolve_struct(Body& body, Symbol& symbol, const syntax::StructDecl& written) {
  std::vector<Member> members;
  Construct start;
  bool is_sound = true;
  for (const syntax::Field& field : written.fields) {
    const auto slot = static_cast<uint32_t>(members.size());
    add_position(body, symbol, field.name, slot);
    Parameter& parameter = symbol.parameters.emplace_back(
        Parameter{.name = field.name, .slot = slot, .written = &field, .declarer = &symbol});
    if (field.type) parameter.type = resolve_type(body, *field.type);
    if (field.value) check_default(body, field, parameter);
    parameter.type = parameter.type ? lasting_type(body, parameter.type, field.name, field.type, "a struct's field")
                                    : body.types.unknown;
    if (!field.value) {
      body.effects = &body.checker.default_effects.emplace_back(EffectSummary{.is_default = true});
      parameter.default_value = starting_value(body, parameter.type, field.name.span);
      if (!is_constant(parameter.default_value)) parameter.default_effects = body.effects;
      body.effects = nullptr;
    }
    is_sound = is_sound && !is_wrong(parameter.default_value) && !is_unknown(parameter.type);
    members.push_back({std::string(field.name.text), parameter.type, 0, parameter.default_value});
    start.arguments.push_back({slot, parameter.default_value});
  }
  symbol.type =
      within_limits(body, body.types.declare(TypeKind::structure, symbol, std::move(members)), symbol.name.span);
  if (is_unknown(symbol.type)) return;
  const Span span = symbol.name.span;
  facts(symbol.type).starting_value =
      is_sound ? within_default_limits(body, make(body, symbol.type, span, std::move(start)), span) : wrong(body, span);
}

void resolve_key(Body& body, Symbol& symbol) {
  const syntax::Field& field = *symbol.field;
  const Type* type = field.type ? resolve_type(body, *field.type) : nullptr;
  const Expression* initial = field.value ? check_starting_value(body, *field.value, type) : nullptr;
  if (!type) type = initial ? initial->type : body.types.unknown;
  symbol.type =
      initial && is_wrong(initial) && !field.type ? type : lasting_type(body, type, field.name, field.type, "a key");
  body.context.restriction = Restriction::starting_value;
  symbol.key->name = symbol.short_name;
  symbol.key->full_name = symbol.full_name;
  symbol.key->type = symbol.type;
  symbol.key->initial = initial ? initial : starting_value(body, symbol.type, field.name.span);
  if (symbol.key->kind == vm::KeyKind::world && !is_wrong(symbol.key->initial))
    symbol.key->initial = require_constant(body, symbol.key->initial, "what a world sense starts as");
}

void resolve_event(Body& body, Symbol& symbol, const syntax::EventDecl& written) {
  resolve_parameters(body, symbol, written.fields, false);
  symbol.event = body.keep(Event{symbol.short_name, {}, symbol.name.span, symbol.full_name});
  for (Parameter& field : symbol.parameters) {
    if (field.is_fixed()) field.type = body.types.unknown;
    symbol.event->fields.push_back(
        body.keep(Variable{std::string(field.name.text), field.type, field.name.span, field.default_value}));
  }
}

void resolve_constant(Body& body, Symbol& symbol, const syntax::ConstDecl& written) {
  const Type* type = written.type ? resolve_type(body, *written.type) : nullptr;
  symbol.value = written.value ? check_constant(body, *written.value, type, "a `const`") : wrong(body, written.span);
  symbol.type = symbol.value->type;
}

}  // namespace

const Expression* check_starting_value(Body& body, const syntax::Expr& written, const Type* type) {
  const Restriction before = std::exchange(body.context.restriction, Restriction::starting_value);
  const size_t mistakes = body.checker.report.error_count();
  const Expression* value = type ? check_as(body, written, type) : check_value(body, written);
  body.context.restriction = before;
  return mistakes == body.checker.report.error_count() ? value : wrong(body, written.span);
}

void resolve_header(Checker& checker, Symbol& symbol) {
  checker.report.focus(nullptr, symbol.is_damaged());
  Body body(checker, *symbol.module);
  body.owner = &symbol;
  const syntax::Decl& written = *symbol.declaration;
  if (const auto* constant = written.as<syntax::ConstDecl>()) {
    resolve_constant(body, symbol, *constant);
  } else if (const auto* enumeration = written.as<syntax::EnumDecl>()) {
    resolve_enum(body, symbol, *enumeration);
  } else if (const auto* structure = written.as<syntax::StructDecl>()) {
    resolve_struct(body, symbol, *structure);
  } else if (const auto* event = written.as<syntax::EventDecl>()) {
    resolve_event(body, symbol, *event);
  } else if (const auto* function = written.as<syntax::FunctionDecl>()) {
    resolve_parameters(body, symbol, function->parameters, !function->is_extern);
    if (function->result) symbol.type = resolve_type(body, *function->result);
    make_general_instance(checker, symbol);
  } else if (const auto* behaviour = written.as<syntax::BehaviourDecl>()) {
    resolve_parameters(body, symbol, behaviour->parameters, !behaviour->is_extern);
    resolve_base(body, symbol, behaviour->base);
    if (behaviour->result) symbol.type = resolve_type(body, *behaviour->result);
    make_general_instance(checker, symbol);
  } else if (const auto* agent = written.as<syntax::AgentDecl>()) {
    resolve_base(body, symbol, agent->base);
  } else if (symbol.kind == SymbolKind::key) {
    resolve_key(body, symbol);
  }
}

}  // namespace ruse::check
