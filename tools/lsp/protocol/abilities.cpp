#include "tools/lsp/protocol/abilities.h"

namespace ruse::lsp {
namespace {

KindSet kinds_in(const Json& capability) {
  KindSet kinds;
  for (const Json& kind : find(capability, {"valueSet"})) {
    if (kind.is_number_integer()) kinds.listed.insert(kind.get<int>());
  }
  return kinds;
}

}  // namespace

Abilities abilities_of(const Json& capabilities) {
  const Json& document = find(capabilities, {"textDocument"});
  const Json& workspace = find(capabilities, {"workspace"});
  return {
      .markdown_hover = holds(find(document, {"hover", "contentFormat"}), "markdown"),
      .markdown_completion = holds(find(document, {"completion", "completionItem", "documentationFormat"}), "markdown"),
      .parameter_offsets = find(document, {"signatureHelp", "signatureInformation", "parameterInformation",
                                           "labelOffsetSupport"}) == true,
      .nested_symbols = find(document, {"documentSymbol", "hierarchicalDocumentSymbolSupport"}) == true,
      .prepared_rename = find(document, {"rename", "prepareSupport"}) == true,
      .action_literals = find(document, {"codeAction", "codeActionLiteralSupport"}).is_object(),
      .preferred_actions = find(document, {"codeAction", "isPreferredSupport"}) == true,
      .applies_edits = find(workspace, {"applyEdit"}) == true,
      .watches_files = find(workspace, {"didChangeWatchedFiles", "dynamicRegistration"}) == true,
      .watches_any_folder = find(workspace, {"didChangeWatchedFiles", "relativePatternSupport"}) == true,
      .completion_kinds = kinds_in(find(document, {"completion", "completionItemKind"})),
      .document_symbol_kinds = kinds_in(find(document, {"documentSymbol", "symbolKind"})),
      .workspace_symbol_kinds = kinds_in(find(workspace, {"symbol", "symbolKind"})),
  };
}

}  // namespace ruse::lsp
