#include "tools/lsp/features/cursor.h"

#include <algorithm>

#include "compiler/syntax/utf8.h"

namespace ruse::lsp {

using check::BuiltIn;
using check::DefinitionKind;
using TypeKind = check::IndexedType::Kind;

Cursor::Cursor(Analysis& analysis, Position position)
    : analysis_(analysis), tree_(analysis.tree()), tokens_(tree_.tokens), offset_(analysis.offset(position)) {
  const auto is_before = [&](const syntax::Token& token) {
    return token.end < offset_ || (token.end == offset_ && token.kind != syntax::TokenKind::word);
  };
  here_ = static_cast<int>(std::partition_point(tokens_.begin(), tokens_.end(), is_before) - tokens_.begin());
}

bool Cursor::is_in_comment() const {
  return std::any_of(tree_.comments.begin(), tree_.comments.end(), [&](const syntax::Token& comment) {
    const bool is_open_ended = tree_.text_of(comment).starts_with("//");
    return comment.begin < offset_ && (offset_ < comment.end || (is_open_ended && offset_ == comment.end));
  });
}

std::optional<std::string_view> Cursor::string_so_far() const {
  for (const int token : {here_ - 1, here_}) {
    if (!has(token) || !text(token).starts_with('"') || tokens_[token].begin >= offset_) continue;
    const bool is_closed = text(token).size() > 1 && text(token).ends_with('"');
    if (offset_ < tokens_[token].end || (offset_ == tokens_[token].end && !is_closed)) {
      return text(token).substr(0, offset_ - tokens_[token].begin);
    }
  }
  return std::nullopt;
}

std::string_view Cursor::text(int token) const { return has(token) ? tree_.text_of(tokens_[token]) : ""; }

bool Cursor::is_on_this_line(int token) const {
  return has(token) &&
         analysis_.sources().position(span(token)).line == analysis_.sources().position(main_file, offset_).line;
}

bool Cursor::is_member_dot(int token) const {
  return text(token) == "." && has(token - 1) && tokens_[token - 1].end == tokens_[token].begin &&
         (is_word(token - 1) || text(token - 1) == ")" || text(token - 1) == "]");
}

int Cursor::opening_of(int closing) const {
  int depth = 0;
  for (int token = closing; token >= 0; --token) {
    if (text(token) == ")" || text(token) == "]") ++depth;
    if ((text(token) == "(" || text(token) == "[") && --depth == 0) return token;
  }
  return -1;
}

Meaning Cursor::meaning_of(uint32_t definition) const {
  const check::Definition* found = analysis_.definition(definition);
  return found == nullptr ? Meaning{} : Meaning{.definition = found, .type = analysis_.type(found->type)};
}

Meaning Cursor::meaning_of_name(int token) const {
  const std::string name = syntax::to_nfc(text(token));
  for (const uint32_t visible : analysis_.index().visible_at(main_file, tokens_[token].begin)) {
    if (analysis_.definition(visible)->name == name) return meaning_of(visible);
  }
  // `int` is both a type and a function.
  const bool is_called = text(token + 1) == "(";
  Meaning found;
  for (const BuiltIn& built_in : check::built_ins()) {
    if (built_in.name != text(token) || built_in.kind > BuiltIn::Kind::type) continue;
    if (found.built_in == nullptr || is_called != (built_in.kind == BuiltIn::Kind::type)) found.built_in = &built_in;
  }
  return found;
}

Meaning Cursor::meaning(int last) const { return meaning_within(last, syntax::max_depth); }

Meaning Cursor::meaning_within(int last, uint32_t depth) const {
  if (!has(last) || depth == 0) return {};
  const check::Index& index = analysis_.index();
  Meaning found;
  if (text(last) == ")") {
    found.type = meaning_within(opening_of(last) - 1, depth - 1).type;
  } else if (text(last) == "]") {
    const check::IndexedType* list = meaning_within(opening_of(last) - 1, depth - 1).type;
    if (list != nullptr && list->kind == TypeKind::list) found.type = analysis_.type(list->element);
  } else if (!is_word(last)) {
    return {};
  } else if (const uint32_t known = index.definition_at(main_file, tokens_[last].end); known != check::no_entry) {
    found = meaning_of(known);
  } else if (is_member_dot(last - 1)) {
    for (const Meaning& member : members(meaning_within(last - 2, depth - 1))) {
      if (name_of(member) == syntax::to_nfc(text(last))) found = member;
    }
  } else if (text(last - 1) != ".") {
    found = meaning_of_name(last);
  }
  if (found.type == nullptr) found.type = analysis_.type(index.type_ending_at(main_file, tokens_[last].end));
  return found;
}

std::vector<Meaning> Cursor::members(const Meaning& owner) const {
  const check::Index& index = analysis_.index();
  std::vector<Meaning> found;
  const auto add = [&](const std::vector<uint32_t>& definitions, auto is_wanted) {
    for (const uint32_t definition : definitions) {
      if (is_wanted(index.definitions[definition].kind)) found.push_back(meaning_of(definition));
    }
  };
  const auto add_built_ins = [&](BuiltIn::Kind kind) {
    for (const BuiltIn& built_in : check::built_ins()) {
      if (built_in.kind == kind) found.push_back({.built_in = &built_in});
    }
  };
  using enum DefinitionKind;

  if (const check::Definition* named = owner.definition) {
    if (named->kind == module && named->module_file != check::no_entry) {
      add(index.top_level(named->module_file), [](auto kind) { return kind != module && kind != test; });
      std::erase_if(found, [](const Meaning& member) { return member.definition->is_private; });
    }
    add(index.members_of(analysis_.number_of(*named)), [](auto kind) { return kind == enum_member || kind == state; });
    if (!found.empty() || named->kind == structure) return found;
  }
  switch (owner.type == nullptr ? TypeKind::other : owner.type->kind) {
    case TypeKind::vec3: add_built_ins(BuiltIn::Kind::vec3_member); break;
    case TypeKind::list: add_built_ins(BuiltIn::Kind::list_member); break;
    case TypeKind::map: add_built_ins(BuiltIn::Kind::map_member); break;
    case TypeKind::structure: add(index.definitions[owner.type->definition].children, [](auto) { return true; }); break;
    case TypeKind::entity:
      add(index.visible_at(main_file, offset_), [](auto kind) { return kind == key || kind == sense; });
      break;
    default: break;
  }
  return found;
}

std::optional<Call> Cursor::call() const {
  Call call;
  for (int token = here_ - 1; token >= 0; --token) {
    const std::string_view sign = text(token);
    if (sign == "{" || sign == "}" || sign == ";") break;
    if (sign == ")" || sign == "]") token = opening_of(token);
    if (sign == ",") ++call.argument;
    if (sign == ":" && call.argument == 0) call.argument_name = text(token - 1);
    if (sign != "(" && sign != "[") continue;
    if (sign == "(" && is_word(token - 1) && tokens_[token - 1].end == tokens_[token].begin) {
      call.callee = meaning(token - 1);
      int first = token - 1;
      while (is_member_dot(first - 1)) first -= 2;
      call.is_spawn = text(first - 1) == "spawn";
      return call;
    }
    call = {};
  }
  return std::nullopt;
}

std::string_view name_of(const Meaning& meaning) {
  if (meaning.definition != nullptr) return meaning.definition->name;
  return meaning.built_in != nullptr ? meaning.built_in->name : "";
}

std::vector<const check::Definition*> parameters_of(const Analysis& analysis, const check::Definition& callee) {
  std::vector<const check::Definition*> parameters;
  for (const uint32_t number : analysis.index().members_of(analysis.number_of(callee))) {
    const check::Definition* child = analysis.definition(number);
    if (child->kind == DefinitionKind::parameter || child->kind == DefinitionKind::field) parameters.push_back(child);
  }
  return parameters;
}

}  // namespace ruse::lsp
