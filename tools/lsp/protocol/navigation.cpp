// The requests that go by what names mean.
#include <cctype>

#include "tools/lsp/features/references.h"
#include "tools/lsp/protocol/kinds.h"
#include "tools/lsp/protocol/requests.h"

namespace ruse::lsp {
namespace {

constexpr size_t most_workspace_symbols = 500;

// The protocol forbids a symbol with a blank name, which a test may have.
bool is_symbol(const check::Definition& definition) {
  using enum check::DefinitionKind;
  return definition.kind != parameter && definition.kind != variable && definition.kind != module &&
         definition.name.find_first_not_of(" \t") != std::string::npos;
}

Json nested_symbols(const Analysis& analysis, const std::vector<uint32_t>& definitions) {
  Json symbols = Json::array();
  for (const uint32_t number : definitions) {
    const check::Definition& definition = *analysis.definition(number);
    if (!is_symbol(definition)) continue;
    const syntax::Span whole{definition.span.file, std::min(definition.extent.begin, definition.span.begin),
                             std::max(definition.extent.end, definition.span.end)};
    Json symbol;
    symbol["name"] = definition.name;
    symbol["detail"] = definition.signature;
    symbol["kind"] = icon_of(definition.kind).symbol;
    symbol["range"] = analysis.range(whole);
    symbol["selectionRange"] = analysis.range(definition.span);
    symbol["children"] = nested_symbols(analysis, definition.children);
    symbols.push_back(std::move(symbol));
  }
  return symbols;
}

// The query's letters are in the name, in order and in either case.
bool matches(std::string_view query, std::string_view name) {
  for (const unsigned char letter : name) {
    if (!query.empty() && std::tolower(letter) == std::tolower(static_cast<unsigned char>(query[0])))
      query.remove_prefix(1);
  }
  return query.empty();
}

void add_flat_symbols(const Workspace& workspace, const Analysis& analysis, std::string_view query, Json& symbols) {
  const std::string uri = workspace.uri(analysis, main_file);
  for (const check::Definition& definition : analysis.index().definitions) {
    if (definition.span.file != main_file || !is_symbol(definition) || !matches(query, definition.name)) continue;
    Json symbol;
    symbol["name"] = definition.name;
    symbol["kind"] = icon_of(definition.kind).symbol;
    symbol["location"] = Location{uri, analysis.range(definition.span)};
    if (const check::Definition* parent = analysis.definition(definition.parent))
      symbol["containerName"] = parent->name;
    symbols.push_back(std::move(symbol));
  }
}

}  // namespace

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
  std::vector<syntax::Span> spans = analysis->index().references_to(mention->definition);
  spans.push_back(analysis->definition(mention->definition)->span);
  Json highlights = Json::array();
  for (const syntax::Span& span : spans) {
    if (span.file == main_file) highlights.emplace_back()["range"] = analysis->range(span);
  }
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

Json answer_document_symbols(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  if (request.abilities.nested_symbols) return nested_symbols(*analysis, analysis->index().top_level(main_file));
  Json symbols = Json::array();
  add_flat_symbols(request.workspace, *analysis, "", symbols);
  return symbols;
}

Json answer_workspace_symbols(const Request& request) {
  const std::string query = request.parameters.at("query").get<std::string>();
  Json symbols = Json::array();
  for (const std::string& path : request.workspace.all_paths()) {
    if (symbols.size() >= most_workspace_symbols) break;
    add_flat_symbols(request.workspace, *request.workspace.analysis(path), query, symbols);
  }
  return symbols;
}

}  // namespace ruse::lsp
