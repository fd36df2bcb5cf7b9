// What each name in a file is, so that the editor can colour it.
#include <map>

#include "tools/lsp/protocol/requests.h"

namespace ruse::lsp {
namespace {

// These follow the legend in `semantic_token_options`.
enum class TokenType : uint8_t {
  module,
  enumeration,
  member,
  structure,
  property,
  event,
  function,
  agent,
  parameter,
  variable
};
constexpr uint32_t declaration_modifier = 1;
constexpr uint32_t readonly_modifier = 2;

TokenType token_type_of(check::DefinitionKind kind) {
  switch (kind) {
    using enum check::DefinitionKind;
    case module: return TokenType::module;
    case enumeration: return TokenType::enumeration;
    case enum_member:
    case state: return TokenType::member;
    case structure: return TokenType::structure;
    case field:
    case key:
    case sense: return TokenType::property;
    case event: return TokenType::event;
    case function:
    case action:
    case goal:
    case machine:
    case controller:
    case subtree:
    case table:
    case test: return TokenType::function;
    case agent: return TokenType::agent;
    case parameter: return TokenType::parameter;
    case constant:
    case variable: break;
  }
  return TokenType::variable;
}

}  // namespace

Json answer_semantic_tokens(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  std::map<uint32_t, check::Reference> names;  // by start
  for (const check::Definition& definition : analysis->index().definitions) {
    if (definition.span.file == main_file && definition.kind != check::DefinitionKind::test)
      names[definition.span.begin] = {definition.span, analysis->number_of(definition)};
  }
  for (const check::Reference& reference : analysis->index().references) {
    if (reference.span.file == main_file) names.emplace(reference.span.begin, reference);
  }

  // Each token is five numbers, and its place is counted from that of the one before.
  std::vector<uint32_t> data;
  Range last;
  for (const auto& [start, name] : names) {
    const Range range = analysis->range(name.span);
    if (range.start < last.end || range.start >= range.end || range.start.line != range.end.line) continue;
    const check::Definition& definition = *analysis->definition(name.definition);
    const bool is_readonly =
        definition.kind == check::DefinitionKind::constant || definition.kind == check::DefinitionKind::sense;
    data.insert(data.end(),
                {range.start.line - last.start.line,
                 range.start.character - (range.start.line == last.start.line ? last.start.character : 0),
                 range.end.character - range.start.character, static_cast<uint32_t>(token_type_of(definition.kind)),
                 (name.span == definition.span ? declaration_modifier : 0) | (is_readonly ? readonly_modifier : 0)});
    last = range;
  }
  return object({{"data", data}});
}

}  // namespace ruse::lsp
