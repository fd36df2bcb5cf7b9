// The requests that an editor can make once it is initialised.
#pragma once

#include <string_view>

#include "tools/lsp/protocol/abilities.h"
#include "tools/lsp/protocol/json.h"
#include "tools/lsp/workspace/workspace.h"

namespace ruse::lsp {

// A quick fix, for an editor that takes only commands. Its argument is the edit.
inline constexpr const char* fix_command = "ruse.applyFix";

struct Request {
  Workspace& workspace;
  const Abilities& abilities;
  const Json& parameters;

  std::string uri() const { return parameters.at("textDocument").at("uri").get<std::string>(); }
  std::shared_ptr<Analysis> analysis() const { return analysis_of(uri()); }
  std::shared_ptr<Analysis> analysis_of(const std::string& file_uri) const {
    const Document* document = workspace.document(file_uri);
    return document != nullptr ? workspace.analysis(*document) : workspace.analysis(workspace.path_of(file_uri));
  }
  Position position() const { return parameters.at("position").get<Position>(); }
  Range range() const { return parameters.at("range").get<Range>(); }
};

// Each may throw a Refusal, or a Json::exception for parameters of the wrong shape.
Json answer_completion(const Request& request);
Json answer_hover(const Request& request);
Json answer_signature_help(const Request& request);
Json answer_inlay_hints(const Request& request);
Json answer_formatting(const Request& request);

Json answer_definition(const Request& request);
Json answer_implementations(const Request& request);
Json answer_references(const Request& request);
Json answer_highlights(const Request& request);
Json answer_prepare_rename(const Request& request);
Json answer_rename(const Request& request);
Json answer_code_actions(const Request& request);
Json answer_document_symbols(const Request& request);
Json answer_workspace_symbols(const Request& request);
Json answer_prepare_hierarchy(const Request& request);
Json answer_bases(const Request& request);
Json answer_variants(const Request& request);

Json answer_semantic_tokens(const Request& request);
// The options of that capability, whose legend says what the numbers in its answer mean.
inline constexpr const char* semantic_token_options = R"({"full": true, "legend": {
  "tokenTypes": ["namespace", "enum", "enumMember", "struct", "property", "event", "function", "class", "parameter", "variable"],
  "tokenModifiers": ["declaration", "readonly"]}})";

// Those of the main file, and on each `import` the first error behind it.
Json diagnostics_of(const Workspace& workspace, const Analysis& analysis);

}  // namespace ruse::lsp
