// The requests that an editor can make once it is initialised.
#pragma once

#include <string_view>

#include "tools/lsp/protocol/json.h"
#include "tools/lsp/workspace/workspace.h"

namespace ruse::lsp {

// What the editor has said that it can take.
struct Abilities {
  bool markdown_hover = false;
  bool markdown_completion = false;
  bool parameter_offsets = false;
  bool nested_symbols = false;
  bool prepared_rename = false;
};

struct Request {
  Workspace& workspace;
  const Abilities& abilities;
  const Json& parameters;

  std::string path() const { return workspace.path_of(parameters.at("textDocument").at("uri").get<std::string>()); }
  std::shared_ptr<Analysis> analysis() const { return workspace.analysis(path()); }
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
Json answer_references(const Request& request);
Json answer_highlights(const Request& request);
Json answer_prepare_rename(const Request& request);
Json answer_rename(const Request& request);
Json answer_code_actions(const Request& request);

// These give the JSON as text.
std::string answer_document_symbols(const Request& request);
std::string answer_workspace_symbols(const Request& request);

// Those of the main file, and on each `import` the first error behind it.
Json diagnostics_of(const Workspace& workspace, const Analysis& analysis);

}  // namespace ruse::lsp
