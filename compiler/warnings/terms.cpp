// Which expressions are sure to give the same value.
#include "compiler/warnings/knowledge.h"

namespace ruse::warnings {
namespace {

// Nothing is known of a longer expression.
constexpr size_t longest_identity = 256;

template <class T>
void append_bytes(std::string& identity, T value) {
  identity.append(reinterpret_cast<const char*>(&value), sizeof(T));
}

void append_address(std::string& identity, const void* address) {
  append_bytes(identity, reinterpret_cast<uintptr_t>(address));
}

}  // namespace

bool Knowledge::is_scalar(const Type& type) {
  return type.kind <= TypeKind::time || type.kind == TypeKind::enumeration || type.kind == TypeKind::string;
}

std::string Knowledge::identity_of(const Variable* variable) {
  std::string identity;
  append_address(identity, variable);
  return identity;
}

bool Knowledge::add_to_term(const Expression& expression, Term& term) {
  std::string& identity = term.identity;
  const auto& node = expression.node;
  if (const auto* read = std::get_if<ReadVariable>(&node)) {
    const auto field = fields_.find(read->variable);
    append_address(identity, field == fields_.end() ? read->variable : field->second);
    // What holds an entity loses it when that is destroyed.
    term.is_lasting = term.is_lasting && !assigned_.contains(read->variable) && is_scalar(*expression.type);
    watched_.insert(read->variable);
    return true;
  }
  identity += static_cast<char>(node.index());
  if (const auto* constant = std::get_if<Constant>(&node)) {
    append_bytes(identity, constant->integer);
    append_bytes(identity, constant->real);
  } else if (const auto* member = std::get_if<ReadMember>(&node)) {
    append_bytes(identity, member->index);
  } else if (const auto* operation = std::get_if<Operation>(&node)) {
    if (draws_random_number(operation->op) || changed_by(expression)) return false;
    append_bytes(identity, operation->op);
    if (operation->formula) append_address(identity, operation->formula);
    term.is_lasting = term.is_lasting && operation->op != Operator::now;
  } else if (const auto* key = std::get_if<ReadKey>(&node)) {
    append_address(identity, key->key);
    watched_.insert(key->key);
    term.is_lasting = false;
  } else if (const auto* call = std::get_if<Call>(&node)) {
    const Function* function = call->function;
    if (function->is_test || subject_.changing_functions.contains(function) ||
        subject_.drawing_functions.contains(function))
      return false;
    append_address(identity, function);
    for (const Argument& argument : call->arguments) append_bytes(identity, argument.index);
    watches_calls_ = true;
    term.is_lasting = false;
  } else if (const auto* since = std::get_if<Since>(&node); since && since->timer) {
    append_address(identity, since->timer);
    term.is_lasting = false;
  } else if (const auto* result = std::get_if<StateResult>(&node)) {
    append_bytes(identity, result->failed);
    term.is_lasting = false;
  } else if (!std::holds_alternative<Empty>(node)) {
    return false;
  }
  bool is_term = true;
  for_each_operand(expression, [&](const Expression& operand) {
    is_term = is_term && identity.size() < longest_identity && add_to_term(operand, term);
  });
  return is_term;
}

std::optional<Knowledge::Term> Knowledge::term_of(const Expression& expression) {
  Term term;
  return add_to_term(expression, term) ? std::optional(std::move(term)) : std::nullopt;
}

}  // namespace ruse::warnings
