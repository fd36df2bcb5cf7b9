#include "compiler/check/spreadsheets/cell_values.h"

#include <algorithm>

#include "compiler/check/expressions/expressions.h"
#include "compiler/check/names/lookup.h"
#include "compiler/check/names/speller.h"
#include "compiler/syntax/utf8.h"

namespace ruse::check {
namespace {

using literal::Literal;

// A cell sees the constants that the importing file does. `cell` has the very text that is read.
class CellScope final : public literal::Scope {
 public:
  CellScope(Body& body, const syntax::Cell& cell) : body_(body), cell_(cell) {}

  // Whether the cell depends on a declaration whose own error has been reported.
  bool met_mistake() const { return met_mistake_; }

  const Program* script() const override { return &body_.checker.program; }

  const Expression* find_constant(std::string_view name) override {
    const Symbol* symbol = find_visible(body_, CellPath(body_, cell_, name).path().names, Space::value);
    met_mistake_ |= !symbol && body_.module.lacks_names;
    if (!symbol || symbol->kind != SymbolKind::constant) return nullptr;
    met_mistake_ |= is_wrong(symbol->value);
    return is_wrong(symbol->value) ? nullptr : symbol->value;
  }

  std::string near_constant(std::string_view name, const Type& type) const override {
    if (!body_.checker.report.shows_errors()) return {};
    Speller speller(name);
    for (const Symbol& symbol : body_.checker.symbols) {
      if (symbol.kind != SymbolKind::constant || find_visible(body_, symbol.name.text, Space::value) != &symbol)
        continue;
      if (literal::literal_of(*symbol.value, type, *script())) speller.consider(symbol.name.text);
    }
    return std::string(speller.best());
  }

  void use_constant(std::string_view name) override {
    const size_t mistakes = body_.checker.report.error_count();
    resolve(body_, CellPath(body_, cell_, name).path().names, Space::value);
    place_in_cell(body_, cell_, mistakes);
  }

  void use_type(std::string_view name, const Type& type) override {
    const Symbol* symbol = facts(&type).symbol;
    if (symbol) refer(name.substr(name.rfind('.') + 1), symbol->name);
  }

  void use_member(std::string_view name, const Type& type, size_t index) override {
    const Symbol* symbol = facts(&type).symbol;
    if (!symbol || symbol->is_damaged()) return;
    const auto* enumeration = symbol->declaration->as<syntax::EnumDecl>();
    refer(name, enumeration ? enumeration->members[index].name : symbol->parameters[index].name);
  }

 private:
  void refer(std::string_view name, const Name& definition) {
    body_.checker.indexer.refer(span_of_part(body_, cell_, name), definition.span);
  }

  Body& body_;
  const syntax::Cell& cell_;
  bool met_mistake_ = false;
};

// Null if the value holds an entity, since there is none yet when a program is compiled.
const Expression* constant_of(Body& body, const Literal& value, const Type* type, Span span) {
  if (type->element && value.parts.empty()) return make(body, type, span, Empty{});
  switch (type->kind) {
    case TypeKind::entity: return nullptr;
    case TypeKind::real: return make_real(body, span, value.real);
    case TypeKind::string: {
      // The table of strings keeps a view of each new one.
      const bool is_known = body.checker.string_numbers.contains(value.text);
      return make_string(body, span, is_known ? value.text : *body.keep(value.text));
    }
    case TypeKind::optional: {
      const Expression* present = constant_of(body, value.parts[0], type->element, span);
      return present ? coerce(body, present, type) : nullptr;
    }
    case TypeKind::vec3:
    case TypeKind::structure:
    case TypeKind::list:
    case TypeKind::map: {
      Construct whole;
      for (uint32_t i = 0; i < value.parts.size(); ++i) {
        const Type* part_type = !type->element            ? type->members[i].type
                                : type->key && i % 2 == 0 ? type->key
                                                          : type->element;
        const Expression* part = constant_of(body, value.parts[i], part_type, span);
        if (!part) return nullptr;
        whole.arguments.push_back({i, part});
      }
      return make(body, type, span, std::move(whole));
    }
    default: return make_integral(body, type, span, value.integer);
  }
}

// The cell as `--set` would take it.
std::optional<std::string> respelled(const std::string& text, const Type* type, const NumberStyle& style,
                                     literal::Problem& problem) {
  if (takes_number(type)) return style.respell(text, type->kind == TypeKind::integer, problem);
  if (type->kind == TypeKind::boolean) {
    if (std::string word = syntax::to_lower(text); word == "true" || word == "false") return word;
  }
  const bool has_fractions = type->kind == TypeKind::list && takes_number(type->element) &&
                             !is(without_optional(type->element), TypeKind::integer);
  if (has_fractions && !style.has_clear_items(text, problem)) return std::nullopt;
  return text;
}

// Whether the key's type has been reported as wrong, or a part of it has.
bool has_wrong_part(const Type* type, std::unordered_set<const Type*>& seen) {
  if (!type || !seen.insert(type).second) return false;
  if (is_unknown(type) || (facts(type).symbol && facts(type).symbol->is_damaged())) return true;
  return has_wrong_part(type->element, seen) || has_wrong_part(type->key, seen) ||
         std::ranges::any_of(type->members, [&](const Member& member) { return has_wrong_part(member.type, seen); });
}

std::string shortened(const std::string& message, const std::string& read, const std::string& shown) {
  const std::string quoted = '`' + read + '`';
  return message.starts_with(quoted) ? '`' + shown + '`' + message.substr(quoted.size()) : message;
}

void report_cell(Body& body, const syntax::Cell& cell, const Symbol& key, literal::Problem problem) {
  const Type* type = without_optional(key.type);
  if (cell.text.starts_with('=') || (cell.text.starts_with('#') && type != body.types.string)) {
    problem.help = cell.text[0] == '=' ? "this is a formula: save the sheet with the values of its formulas"
                                       : "this is how a spreadsheet shows a formula that failed: mend it there";
  } else if (type == body.types.entity) {
    problem.help = "leave the cell empty, and let the game or `spawn` set it";
  } else if (problem.help.empty() && is_number(type)) {
    problem.help = type == body.types.integer ? "write a whole number, from -2147483648 to 2147483647"
                                              : "write a number, such as 2.5 or 40%, or leave the cell empty";
  }
  body.error(cell.span, "{} (`{}`): {}", syntax::cell_name(cell.row, cell.column), key.name.text, problem.message)
      .with_help(std::move(problem.help));
}

}  // namespace

bool takes_number(const Type* type) {
  return is_number(without_optional(type)) || is(without_optional(type), TypeKind::time);
}

bool can_read_cells(const Type* type) {
  std::unordered_set<const Type*> seen;
  return !has_wrong_part(type, seen);
}

const Expression* check_cell(Body& body, const syntax::Cell& cell, const Symbol& key, const NumberStyle& style) {
  literal::Problem problem;
  const std::optional<std::string> text = respelled(cell.text, without_optional(key.type), style, problem);
  const syntax::Cell plain{cell.row, cell.column, cell.span, text.value_or("")};
  CellScope scope(body, plain);
  if (text) {
    const std::optional<Literal> value = literal::read(plain.text, *key.type, scope, problem);
    if (const Expression* constant = value ? constant_of(body, *value, key.type, cell.span) : nullptr) return constant;
    if (value) problem = {"a spreadsheet cannot give an entity", "leave it out, and let the game or `spawn` set it"};
    // The message quotes what the designer wrote, and not too much of it.
    const bool is_short = cell.text.size() <= 48 && cell.text.find('\n') == std::string::npos;
    problem.message = shortened(problem.message, *text, is_short ? cell.text : body.quote(cell.span));
  }
  if (!scope.met_mistake()) report_cell(body, cell, key, std::move(problem));
  return wrong(body, cell.span);
}

}  // namespace ruse::check
