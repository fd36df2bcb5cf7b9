// The requests that go by what names mean.

#include "tools/lsp/features/cursor.h"
#include "tools/lsp/features/references.h"
#include "tools/lsp/protocol/requests.h"

namespace ruse::lsp {
namespace {

// What the last word of `state Patrol: base` stands for, if the cursor is on it.
const check::Definition* extended_state(const Cursor& cursor) {
  const int word = cursor.here();
  if (!cursor.is_on_word() || cursor.text(word - 1) != ":" || cursor.text(word - 3) != "state") return nullptr;
  const check::Definition* state = cursor.meaning(word - 2).definition;
  return state != nullptr ? cursor.analysis().definition(state->base) : nullptr;
}

}  // namespace

Json answer_definition(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  const std::optional<Mention> mention = mention_at(*analysis, analysis->offset(request.position()));
  const check::Definition* found =
      mention ? analysis->definition(mention->definition) : extended_state(Cursor(*analysis, request.position()));
  if (found == nullptr) return nullptr;
  return request.workspace.location(*analysis, place_of(*found));
}

Json answer_implementations(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  const std::optional<Mention> mention = mention_at(*analysis, analysis->offset(request.position()));
  if (!mention) return nullptr;
  Json locations = Json::array();
  for (const Found& variant : find_variants(request.workspace, analysis, mention->definition, false))
    locations.push_back(request.workspace.location(*variant.analysis, variant.definition->span));
  return locations;
}

Json answer_references(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  const std::optional<Mention> mention = mention_at(*analysis, analysis->offset(request.position()));
  if (!mention) return nullptr;
  const bool with_definition = find(request.parameters, {"context", "includeDeclaration"}) == true;
  return find_references(request.workspace, analysis, mention->definition, with_definition);
}

Json answer_highlights(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  const std::optional<Mention> mention = mention_at(*analysis, analysis->offset(request.position()));
  if (!mention) return nullptr;
  Json highlights = Json::array();
  for (const syntax::Span& span : mentions_of(*analysis, mention->definition))
    highlights.emplace_back()["range"] = analysis->range(span);
  return highlights;
}

Json answer_prepare_rename(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  return analysis->range(renameable_at(*analysis, analysis->offset(request.position())).span);
}

Json answer_rename(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  Json edit;
  edit["changes"] = rename(request.workspace, analysis, analysis->offset(request.position()),
                           request.parameters.at("newName").get<std::string>());
  return edit;
}

}  // namespace ruse::lsp
