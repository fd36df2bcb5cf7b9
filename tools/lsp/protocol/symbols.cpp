// Lists of symbols.
#include <algorithm>
#include <cctype>

#include "compiler/syntax/utf8.h"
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

// The query's letters are in the name, in order and in either case.
bool matches(std::string_view query, std::string_view name) {
  for (const unsigned char letter : name) {
    if (!query.empty() && std::tolower(letter) == std::tolower(static_cast<unsigned char>(query[0])))
      query.remove_prefix(1);
  }
  return query.empty();
}

Json symbol_of(const check::Definition& definition, const KindSet& kinds) {
  Json symbol;
  symbol["name"] = definition.name;
  symbol["kind"] = kinds.nearest(icon_of(definition.kind).symbol);
  return symbol;
}

Json nested_symbols(const Analysis& analysis, const std::vector<uint32_t>& definitions, const KindSet& kinds) {
  Json symbols = Json::array();
  for (const uint32_t number : definitions) {
    const check::Definition& definition = *analysis.definition(number);
    if (!is_symbol(definition)) continue;
    Json& symbol = symbols.emplace_back(symbol_of(definition, kinds));
    symbol["detail"] = definition.signature;
    symbol["range"] = analysis.range({definition.span.file, std::min(definition.extent.begin, definition.span.begin),
                                      std::max(definition.extent.end, definition.span.end)});
    symbol["selectionRange"] = analysis.range(definition.span);
    symbol["children"] = nested_symbols(analysis, definition.children, kinds);
  }
  return symbols;
}

void add_flat_symbols(Json& symbols, const Workspace& workspace, const Analysis& analysis, std::string_view query,
                      const KindSet& kinds) {
  const std::string uri = workspace.uri(analysis, main_file);
  for (const check::Definition& definition : analysis.index().definitions) {
    if (definition.span.file != main_file || !is_symbol(definition) || !matches(query, definition.name)) continue;
    Json& symbol = symbols.emplace_back(symbol_of(definition, kinds));
    if (const check::Definition* parent = analysis.definition(definition.parent))
      symbol["containerName"] = parent->name;
    symbol["location"] = Location{uri, analysis.range(definition.span)};
  }
}

}  // namespace

Json answer_document_symbols(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  const KindSet& kinds = request.abilities.document_symbol_kinds;
  if (request.abilities.nested_symbols) return nested_symbols(*analysis, analysis->index().top_level(main_file), kinds);
  Json symbols = Json::array();
  add_flat_symbols(symbols, request.workspace, *analysis, "", kinds);
  return symbols;
}

Json answer_workspace_symbols(const Request& request) {
  const std::string query = syntax::to_nfc(request.parameters.at("query").get<std::string>());
  Json symbols = Json::array();
  for (const std::string& path : request.workspace.all_paths()) {
    if (symbols.size() >= most_workspace_symbols) break;
    add_flat_symbols(symbols, request.workspace, *request.workspace.analysis(path), query,
                     request.abilities.workspace_symbol_kinds);
  }
  return symbols;
}

}  // namespace ruse::lsp
