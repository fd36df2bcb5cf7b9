#include <algorithm>

#include "compiler/syntax/ast.h"
#include "compiler/syntax/utf8.h"

namespace ruse::syntax {

std::string spelling(const Tree& tree, Span span) {
  std::string spelt;
  bool separated = false;
  for (auto token = std::ranges::lower_bound(tree.tokens, span.begin, {}, &Token::begin);
       token != tree.tokens.end() && token->end <= span.end; ++token) {
    const std::string_view text = tree.text_of(*token);
    separated = separated || token->after_newline || text == ";";
    if (text == ";") continue;
    const bool starts_item = spelt.empty() || spelt.ends_with('{') || spelt.ends_with(',');
    if (separated && !starts_item && text != "}") spelt += ';';
    if (token->spaced && !spelt.empty() && !(spelt.ends_with('{') && text == "}")) spelt += ' ';
    spelt += token->kind == TokenKind::word ? to_nfc(text) : std::string(text);
    separated = false;
  }
  // A string is one token, so what stands in its holes has none.
  return spelt.empty() ? std::string(tree.text.substr(span.begin, span.end - span.begin)) : spelt;
}

std::string_view spelling(BinaryOp op) {
  switch (op) {
    case BinaryOp::logical_or: return "or";
    case BinaryOp::logical_and: return "and";
    case BinaryOp::equal: return "==";
    case BinaryOp::not_equal: return "!=";
    case BinaryOp::less: return "<";
    case BinaryOp::less_equal: return "<=";
    case BinaryOp::greater: return ">";
    case BinaryOp::greater_equal: return ">=";
    case BinaryOp::in: return "in";
    case BinaryOp::coalesce: return "??";
    case BinaryOp::add: return "+";
    case BinaryOp::subtract: return "-";
    case BinaryOp::multiply: return "*";
    case BinaryOp::divide: return "/";
    case BinaryOp::modulo: return "mod";
  }
  return {};
}

std::string_view spelling(AssignOp op) {
  switch (op) {
    case AssignOp::set: return "=";
    case AssignOp::add: return "+=";
    case AssignOp::subtract: return "-=";
    case AssignOp::multiply: return "*=";
    case AssignOp::divide: return "/=";
  }
  return {};
}

std::string spelling(const Path& path) {
  std::string spelt;
  for (const Name& name : path.names) {
    if (!spelt.empty()) spelt += '.';
    spelt += name.text;
  }
  return spelt;
}

}  // namespace ruse::syntax
