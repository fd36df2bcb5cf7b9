// The requests that go by what names mean.

#include "tools/lsp/features/references.h"
#include "tools/lsp/protocol/requests.h"

namespace ruse::lsp {
Json answer_definition(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  const std::optional<Mention> mention = mention_at(*analysis, analysis->offset(request.position()));
  if (!mention) return nullptr;
  return request.workspace.location(*analysis, place_of(*analysis->definition(mention->definition)));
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
