// Lists of symbols, and the hierarchy of variants.
#include <algorithm>
#include <cctype>

#include "compiler/syntax/utf8.h"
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

Json symbol_in_full(const Analysis& analysis, const check::Definition& definition, const KindSet& kinds) {
  Json symbol = symbol_of(definition, kinds);
  symbol["detail"] = definition.signature;
  symbol["range"] = analysis.range({definition.span.file, std::min(definition.extent.begin, definition.span.begin),
                                    std::max(definition.extent.end, definition.span.end)});
  symbol["selectionRange"] = analysis.range(definition.span);
  return symbol;
}

Json hierarchy_item(const Request& request, const Analysis& analysis, const check::Definition& definition) {
  Json item = symbol_in_full(analysis, definition, request.abilities.document_symbol_kinds);
  item["uri"] = request.workspace.uri(analysis, definition.span.file);
  // All the states in a hierarchy have one name.
  if (const check::Definition* owner = analysis.definition(definition.parent)) {
    while (owner->parent != check::no_entry) owner = analysis.definition(owner->parent);
    item["detail"] = definition.signature + ", in " + owner->name;
  }
  return item;
}

// Its definition is null if the file has changed since the editor was given the item.
Found item_of(const Request& request) {
  const Json& item = request.parameters.at("item");
  std::shared_ptr<Analysis> analysis = request.analysis_of(item.at("uri").get<std::string>());
  const uint32_t offset = analysis->offset(item.at("selectionRange").get<Range>().start);
  const check::Definition* definition = analysis->definition(analysis->index().definition_at(main_file, offset));
  return {std::move(analysis), definition};
}

Json nested_symbols(const Analysis& analysis, const std::vector<uint32_t>& definitions, const KindSet& kinds) {
  Json symbols = Json::array();
  for (const uint32_t number : definitions) {
    const check::Definition& definition = *analysis.definition(number);
    if (!is_symbol(definition)) continue;
    Json& symbol = symbols.emplace_back(symbol_in_full(analysis, definition, kinds));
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

Json answer_prepare_hierarchy(const Request& request) {
  using enum check::DefinitionKind;
  const std::shared_ptr<Analysis> analysis = request.analysis();
  const std::optional<Mention> mention = mention_at(*analysis, analysis->offset(request.position()));
  if (!mention) return nullptr;
  const check::Definition& definition = *analysis->definition(mention->definition);
  const check::DefinitionKind kind = definition.kind;
  if (kind != agent && kind != goal && kind != machine && kind != controller && kind != state) return nullptr;
  return Json::array({hierarchy_item(request, *analysis, definition)});
}

Json answer_bases(const Request& request) {
  const auto [analysis, definition] = item_of(request);
  Json items = Json::array();
  if (definition != nullptr && definition->base != check::no_entry)
    items.push_back(hierarchy_item(request, *analysis, *analysis->definition(definition->base)));
  return items;
}

Json answer_variants(const Request& request) {
  const auto [analysis, definition] = item_of(request);
  Json items = Json::array();
  if (definition == nullptr) return items;
  for (const Found& variant : find_variants(request.workspace, analysis, analysis->number_of(*definition), true))
    items.push_back(hierarchy_item(request, *variant.analysis, *variant.definition));
  return items;
}

}  // namespace ruse::lsp
