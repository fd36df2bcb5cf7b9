// The life of a session: messages in, answers out, and diagnostics whenever the editor is quiet.
#include <filesystem>

#include "ruse.h"
#include "tools/lsp/features/references.h"
#include "tools/lsp/protocol/channel.h"
#include "tools/lsp/protocol/requests.h"
#include "tools/lsp/serve.h"
#include "tools/lsp/workspace/uri.h"

namespace ruse::lsp {
namespace {

enum class ErrorCode : int {
  parse_error = -32700,
  invalid_request = -32600,
  method_not_found = -32601,
  invalid_parameters = -32602,
  not_initialised = -32002,
  request_failed = -32803,
};

struct ProtocolError : std::runtime_error {
  ProtocolError(ErrorCode code, const std::string& message) : std::runtime_error(message), code(code) {}
  ErrorCode code;
};

std::string text_of(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

template <Json (*answer)(const Request&)>
std::string as_text(const Request& request) {
  return text_of(answer(request));
}

struct Method {
  std::string_view name;
  std::string (*answer)(const Request&);
  const char* capability;
  const char* options = "true";
};

constexpr Method methods[] = {
    {"textDocument/completion", as_text<answer_completion>, "completionProvider", R"({"triggerCharacters": ["."]})"},
    {"textDocument/hover", as_text<answer_hover>, "hoverProvider"},
    {"textDocument/signatureHelp", as_text<answer_signature_help>, "signatureHelpProvider",
     R"({"triggerCharacters": ["(", ","]})"},
    {"textDocument/inlayHint", as_text<answer_inlay_hints>, "inlayHintProvider"},
    {"textDocument/formatting", as_text<answer_formatting>, "documentFormattingProvider"},
    {"textDocument/definition", as_text<answer_definition>, "definitionProvider"},
    {"textDocument/references", as_text<answer_references>, "referencesProvider"},
    {"textDocument/documentHighlight", as_text<answer_highlights>, "documentHighlightProvider"},
    {"textDocument/prepareRename", as_text<answer_prepare_rename>, "renameProvider"},
    {"textDocument/rename", as_text<answer_rename>, "renameProvider"},
    {"textDocument/documentSymbol", answer_document_symbols, "documentSymbolProvider"},
    {"workspace/symbol", answer_workspace_symbols, "workspaceSymbolProvider"},
    {"textDocument/codeAction", as_text<answer_code_actions>, "codeActionProvider"}};

constexpr const char* synchronisation = R"({
  "positionEncoding": "utf-16",
  "textDocumentSync": {"openClose": true, "change": 2, "save": true},
  "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
})";

constexpr int pause_before_lowering = 250;  // milliseconds

Abilities abilities_of(const Json& document) {
  const auto has_markdown = [](const Json& formats) {
    return std::find(formats.begin(), formats.end(), "markdown") != formats.end();
  };
  return {.markdown_hover = has_markdown(find(document, {"hover", "contentFormat"})),
          .markdown_completion = has_markdown(find(document, {"completion", "completionItem", "documentationFormat"})),
          .parameter_offsets = find(document, {"signatureHelp", "signatureInformation", "parameterInformation",
                                               "labelOffsetSupport"}) == true,
          .nested_symbols = find(document, {"documentSymbol", "hierarchicalDocumentSymbolSupport"}) == true,
          .prepared_rename = find(document, {"rename", "prepareSupport"}) == true};
}

void send(Json message) {
  message["jsonrpc"] = "2.0";
  Channel::send(text_of(message));
}

void send_error(const Json& id, ErrorCode code, const std::string& message) {
  send(object({{"id", id}, {"error", object({{"code", static_cast<int>(code)}, {"message", message}})}}));
}

void notify(const char* method, const Json& parameters) { send(object({{"method", method}, {"params", parameters}})); }

class Server {
 public:
  explicit Server(const std::vector<std::string>& import_folders) {
    for (const std::string& folder : import_folders) {
      workspace_.import_folders.push_back(std::filesystem::absolute(folder).string());
    }
  }

  bool run() {
    while (!has_exited_) {
      while (phase_ == Phase::running && !channel_.has_input(0) && (publish_next() || lower_next())) {
      }
      const std::optional<std::string> content = channel_.receive();
      if (!content) break;
      handle(*content);
    }
    return phase_ == Phase::shut_down;
  }

 private:
  enum class Phase : uint8_t { starting, running, shut_down };

  void handle(const std::string& content) {
    Json message = Json::parse(content, nullptr, false);
    if (message.is_discarded()) message = Json::parse(with_valid_unicode(content), nullptr, false);
    if (message.is_discarded()) return send_error(nullptr, ErrorCode::parse_error, "the message is not JSON");

    const Json& id = find(message, {"id"});
    const Json& method = find(message, {"method"});
    if (!method.is_string() || id.is_structured()) {
      // An answer, though this server asks nothing.
      if (message.contains("result") || message.contains("error")) return;
      return send_error(id.is_structured() ? Json() : id, ErrorCode::invalid_request, "the message is not a request");
    }
    if (message.contains("id")) {
      respond(id, method.get<std::string>(), find(message, {"params"}));
      return;
    }
    try {
      take_notice(method.get<std::string>(), find(message, {"params"}));
    } catch (const Json::exception& error) {
      notify("window/logMessage", object({{"type", 1}, {"message", method.get<std::string>() + ": " + error.what()}}));
    }
  }

  void respond(const Json& id, const std::string& method, const Json& parameters) {
    try {
      Channel::send(R"({"jsonrpc":"2.0","id":)" + text_of(id) + R"(,"result":)" + answer(method, parameters) + '}');
    } catch (const ProtocolError& error) {
      send_error(id, error.code, error.what());
    } catch (const Refusal& refusal) {
      send_error(id, ErrorCode::request_failed, refusal.what());
    } catch (const Json::exception& error) {
      send_error(id, ErrorCode::invalid_parameters, error.what());
    }
  }

  std::string answer(const std::string& name, const Json& parameters) {
    if (phase_ == Phase::shut_down) throw ProtocolError(ErrorCode::invalid_request, "the server has been shut down");
    if (name == "initialize") return text_of(initialise(parameters));
    if (phase_ == Phase::starting) throw ProtocolError(ErrorCode::not_initialised, "`initialize` must come first");
    if (name == "shutdown") {
      phase_ = Phase::shut_down;
      return "null";
    }
    for (const Method& method : methods) {
      if (method.name == name) return method.answer({workspace_, abilities_, parameters});
    }
    throw ProtocolError(ErrorCode::method_not_found, "there is no method " + name);
  }

  Json initialise(const Json& parameters) {
    if (phase_ != Phase::starting) throw ProtocolError(ErrorCode::invalid_request, "`initialize` has come already");
    abilities_ = abilities_of(find(parameters, {"capabilities", "textDocument"}));
    for (const Json& folder : find(parameters, {"workspaceFolders"})) add_root(find(folder, {"uri"}));
    if (workspace_.roots.empty()) add_root(find(parameters, {"rootUri"}));
    const std::filesystem::path base = workspace_.roots.empty() ? "." : workspace_.roots.front();
    for (const Json& folder : find(parameters, {"initializationOptions", "importFolders"})) {
      workspace_.import_folders.push_back(std::filesystem::absolute(base / folder.get<std::string>()).string());
    }
    phase_ = Phase::running;

    Json capabilities = Json::parse(synchronisation);
    for (const Method& method : methods) capabilities[method.capability] = Json::parse(method.options);
    // The protocol allows this form only to an editor that has asked for it.
    if (abilities_.prepared_rename) capabilities["renameProvider"] = object({{"prepareProvider", true}});
    return object(
        {{"capabilities", capabilities}, {"serverInfo", object({{"name", "ruse"}, {"version", ruse_version()}})}});
  }

  void add_root(const Json& uri) {
    if (!uri.is_string()) return;
    if (std::optional<std::string> path = path_of_uri(uri.get<std::string>())) workspace_.roots.push_back(*path);
  }

  // Saves and changes on the disk need nothing here: after any message, what is out of date is published again.
  void take_notice(const std::string& method, const Json& parameters) {
    if (method == "exit") has_exited_ = true;
    if (phase_ != Phase::running) return;
    const Json& document = find(parameters, {"textDocument"});
    const auto uri = [&] { return document.at("uri").get<std::string>(); };
    const auto version = [&] {
      return find(document, {"version"}).is_number() ? document["version"].get<int64_t>() : 0;
    };

    if (method == "textDocument/didOpen") {
      latest_ = uri();
      workspace_.open(latest_, document.at("text").get<std::string>(), version());
    } else if (method == "textDocument/didChange") {
      latest_ = uri();
      for (const Json& change : parameters.at("contentChanges")) {
        const Json& range = find(change, {"range"});
        workspace_.edit(latest_, range.is_null() ? std::nullopt : std::optional(range.get<Range>()),
                        change.at("text").get<std::string>(), version());
      }
    } else if (method == "textDocument/didClose") {
      workspace_.close(uri());
      published_.erase(uri());
      notify("textDocument/publishDiagnostics", object({{"uri", uri()}, {"diagnostics", Json::array()}}));
    } else if (method == "workspace/didChangeWorkspaceFolders") {
      for (const Json& folder : find(parameters, {"event", "removed"})) {
        std::erase(workspace_.roots, workspace_.path_of(folder.at("uri").get<std::string>()));
      }
      for (const Json& folder : find(parameters, {"event", "added"})) add_root(find(folder, {"uri"}));
    }
  }

  void publish(const Document& document, const Analysis& analysis) {
    notify("textDocument/publishDiagnostics", object({{"uri", document.uri},
                                                      {"version", document.version},
                                                      {"diagnostics", diagnostics_of(workspace_, analysis)}}));
  }

  bool publish_if_changed(const Document& document) {
    const std::shared_ptr<Analysis> analysis = workspace_.analysis(document.path);
    if (published_[document.uri].lock() == analysis) return false;
    published_[document.uri] = analysis;
    publish(document, *analysis);
    return true;
  }

  // One document at a time, and first the one that is being typed in, so that a request never waits long.
  bool publish_next() {
    const Document* latest = workspace_.document(workspace_.path_of(latest_));
    if (latest != nullptr && publish_if_changed(*latest)) return true;
    return std::any_of(workspace_.documents().begin(), workspace_.documents().end(),
                       [&](const auto& entry) { return publish_if_changed(entry.second); });
  }

  bool lower_next() {
    for (const auto& [identity, document] : workspace_.documents()) {
      const std::shared_ptr<Analysis> analysis = published_[document.uri].lock();
      if (!analysis || !analysis->can_lower()) continue;
      if (channel_.has_input(pause_before_lowering)) return false;
      analysis->lower();
      if (analysis->diagnostics().has_errors()) publish(document, *analysis);
      return true;
    }
    return false;
  }

  Channel channel_;
  Workspace workspace_;
  Abilities abilities_;
  Phase phase_ = Phase::starting;
  bool has_exited_ = false;
  std::string latest_;                                        // the URI of the document that changed last
  std::map<std::string, std::weak_ptr<Analysis>> published_;  // by URI
};

}  // namespace

bool serve(const std::vector<std::string>& import_folders) { return Server(import_folders).run(); }

}  // namespace ruse::lsp
