#include "tools/lsp/features/explanation.h"

#include <algorithm>

#include "tools/lsp/features/references.h"
#include "tools/lsp/features/written_out.h"

namespace ruse::lsp {
namespace {

// A struct is called with its fields and a variant with its base's parameters, which their own signatures do not list.
std::string call_signature(const Analysis& analysis, const check::Definition& callee) {
  std::string fields;
  for (const check::Definition* field : parameters_of(analysis, callee)) {
    fields += (fields.empty() ? "" : ", ") + field->signature;
  }
  return callee.name + '(' + fields + ')';
}

bool declares(std::string_view parameter, std::string_view name) {
  if (parameter.starts_with("ref ")) parameter.remove_prefix(4);
  return parameter.substr(0, parameter.find_first_of(": ")) == name;
}

}  // namespace

Description describe(const Meaning& meaning) {
  if (meaning.definition != nullptr) return {meaning.definition->signature, meaning.definition->doc};
  if (meaning.built_in == nullptr) return {};
  return {std::string(meaning.built_in->signature), std::string(meaning.built_in->doc)};
}

Description describe_in_full(const Analysis& analysis, const check::Definition& definition) {
  const bool is_variant = definition.inherits && definition.kind != check::DefinitionKind::state;
  return {is_variant ? written_out(analysis, definition) : definition.signature, definition.doc};
}

std::optional<Hover> hover(const Cursor& cursor) {
  const Analysis& analysis = cursor.analysis();
  // The index also knows the names in the holes of a string.
  if (const std::optional<Mention> mention = mention_at(analysis, cursor.offset())) {
    return Hover{describe_in_full(analysis, *analysis.definition(mention->definition)), analysis.range(mention->span)};
  }
  if (!cursor.is_on_word()) return std::nullopt;
  // What is left is built in, or in a line with an error. A keyword is neither, even if a variable has its name.
  const Meaning meaning = cursor.meaning(cursor.here());
  if (meaning.built_in == nullptr && (meaning.definition == nullptr || syntax::is_keyword(name_of(meaning)))) {
    return std::nullopt;
  }
  return Hover{describe(meaning), analysis.range(cursor.span(cursor.here()))};
}

std::vector<std::string_view> SignatureHelp::parameters() const {
  const std::string_view text = description.signature;
  std::vector<std::string_view> parts;
  size_t start = std::min(text.find('('), text.size()) + 1;
  int depth = 0;
  bool in_string = false;
  for (size_t place = start; place < text.size() && depth >= 0; ++place) {
    const char sign = text[place];
    if (sign == '"' && text[place - 1] != '\\') in_string = !in_string;
    if (in_string) continue;
    // A comparison and an arrow have a space before them, and the brackets of `list<int, 4>` have none.
    const bool is_angle = text[place - 1] != ' ' && text[place - 1] != '-';
    if (sign == '(' || sign == '[' || (sign == '<' && is_angle)) ++depth;
    if (sign == ')' || sign == ']' || (sign == '>' && is_angle)) --depth;
    if (depth < 0 || (depth == 0 && sign == ',')) {
      if (place > start) parts.push_back(text.substr(start, place - start));
      start = place + 2;
    }
  }
  return parts;
}

std::optional<SignatureHelp> signature_help(const Cursor& cursor) {
  const std::optional<Call> call = cursor.is_in_comment() ? std::nullopt : cursor.call();
  if (!call || call->is_spawn) return std::nullopt;
  SignatureHelp help{describe(call->callee), call->argument};
  const check::Definition* callee = call->callee.definition;
  if (callee != nullptr && (callee->kind == check::DefinitionKind::structure || callee->inherits)) {
    help.description.signature = call_signature(cursor.analysis(), *callee);
  }
  if (help.description.signature.empty()) return std::nullopt;
  const std::vector<std::string_view> parameters = help.parameters();
  for (uint32_t place = 0; place < parameters.size(); ++place) {
    if (declares(parameters[place], call->argument_name)) help.active_parameter = place;
  }
  return help;
}

}  // namespace ruse::lsp
