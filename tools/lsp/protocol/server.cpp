// The life of a session: messages in, answers out, and diagnostics whenever the editor is quiet.
#include <filesystem>

#include "compiler/platform/files.h"
#include "compiler/platform/process.h"
#include "ruse.h"
#include "tools/lsp/features/references.h"
#include "tools/lsp/protocol/channel.h"
#include "tools/lsp/protocol/messages.h"
#include "tools/lsp/protocol/requests.h"
#include "tools/lsp/protocol/watchers.h"
#include "tools/lsp/serve.h"
#include "tools/lsp/workspace/uri.h"

namespace ruse::lsp {
namespace {

struct ProtocolError : std::runtime_error {
  ProtocolError(ErrorCode code, const std::string& message) : std::runtime_error(message), code(code) {}
  ErrorCode code;
};

struct Method {
  std::string_view name;
  Json (*answer)(const Request&);
  const char* capability;
  const char* options = "true";
};

constexpr Method methods[] = {
    {"textDocument/completion", answer_completion, "completionProvider", R"({"triggerCharacters": ["."]})"},
    {"textDocument/hover", answer_hover, "hoverProvider"},
    {"textDocument/signatureHelp", answer_signature_help, "signatureHelpProvider",
     R"({"triggerCharacters": ["(", ","]})"},
    {"textDocument/inlayHint", answer_inlay_hints, "inlayHintProvider"},
    {"textDocument/formatting", answer_formatting, "documentFormattingProvider"},
    {"textDocument/definition", answer_definition, "definitionProvider"},
    {"textDocument/implementation", answer_implementations, "implementationProvider"},
    {"textDocument/prepareTypeHierarchy", answer_prepare_hierarchy, "typeHierarchyProvider"},
    {"typeHierarchy/supertypes", answer_bases, "typeHierarchyProvider"},
    {"typeHierarchy/subtypes", answer_variants, "typeHierarchyProvider"},
    {"textDocument/semanticTokens/full", answer_semantic_tokens, "semanticTokensProvider", semantic_token_options},
    {"textDocument/references", answer_references, "referencesProvider"},
    {"textDocument/documentHighlight", answer_highlights, "documentHighlightProvider"},
    {"textDocument/prepareRename", answer_prepare_rename, "renameProvider"},
    {"textDocument/rename", answer_rename, "renameProvider"},
    {"textDocument/documentSymbol", answer_document_symbols, "documentSymbolProvider"},
    {"workspace/symbol", answer_workspace_symbols, "workspaceSymbolProvider"},
    {"textDocument/codeAction", answer_code_actions, "codeActionProvider"}};

constexpr const char* synchronisation = R"({
  "positionEncoding": "utf-16",
  "textDocumentSync": {"openClose": true, "change": 2, "save": true},
  "workspace": {"workspaceFolders": {"supported": true, "changeNotifications": true}}
})";

constexpr int pause_before_lowering = 250;  // milliseconds

constexpr int pause_between_checks_on_editor = 1000;

class Server {
 public:
  Server(const std::vector<std::string>& import_folders, uint32_t editor_process) {
    follow_editor(editor_process);
    for (const std::string& folder : import_folders) {
      workspace_.import_folders.push_back(platform::absolute_path(folder));
    }
  }

  bool run() {
    while (!has_exited_) {
      while (phase_ == Phase::running && !channel_.has_input(0) && (publish_next() || lower_next())) {
      }
      if (!wait_while_editor_lives()) break;
      const std::optional<std::string> content = channel_.receive();
      if (!content) break;
      handle(*content);
    }
    return phase_ == Phase::shut_down;
  }

 private:
  enum class Phase : uint8_t { starting, running, shut_down };

  // A process that cannot be seen from the start is on another machine or outside a container, and not dead.
  void follow_editor(int64_t process) {
    if (process > 0 && process <= INT32_MAX && platform::is_process_running(static_cast<uint32_t>(process)))
      editor_ = static_cast<uint32_t>(process);
  }

  // The input need not end when the editor crashes, since another of its children may hold the pipe.
  bool wait_while_editor_lives() const {
    while (editor_ != 0 && !channel_.has_input(pause_between_checks_on_editor)) {
      if (!platform::is_process_running(editor_)) return false;
    }
    return true;
  }

  void handle(const std::string& content) {
    const Json message = Json::parse(with_valid_unicode(content), nullptr, false);
    if (message.is_discarded()) return send_error(nullptr, ErrorCode::parse_error, "the message is not JSON");

    const Json& id = find(message, {"id"});
    const Json& method = find(message, {"method"});
    if (!method.is_string() || id.is_structured()) {
      // An answer to one of the server's requests.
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
      send_notification("window/logMessage",
                        object({{"type", 1}, {"message", method.get<std::string>() + ": " + error.what()}}));
    }
  }

  void respond(const Json& id, const std::string& method, const Json& parameters) {
    try {
      send_result(id, answer(method, parameters));
    } catch (const ProtocolError& error) {
      send_error(id, error.code, error.what());
    } catch (const Refusal& refusal) {
      send_error(id, ErrorCode::request_failed, refusal.what());
    } catch (const Json::exception& error) {
      send_error(id, ErrorCode::invalid_parameters, error.what());
    }
  }

  Json answer(const std::string& name, const Json& parameters) {
    if (phase_ == Phase::shut_down) throw ProtocolError(ErrorCode::invalid_request, "the server has been shut down");
    if (name == "initialize") return initialise(parameters);
    if (phase_ == Phase::starting) throw ProtocolError(ErrorCode::not_initialised, "`initialize` must come first");
    if (name == "shutdown") {
      phase_ = Phase::shut_down;
      return nullptr;
    }
    if (name == "workspace/executeCommand") return execute(parameters);
    for (const Method& method : methods) {
      if (method.name == name) return method.answer({workspace_, abilities_, parameters});
    }
    throw ProtocolError(ErrorCode::method_not_found, "there is no method " + name);
  }

  static Json execute(const Json& parameters) {
    const Json& edit = parameters.at("arguments").at(0);
    if (parameters.at("command") != fix_command || !edit.is_object())
      throw ProtocolError(ErrorCode::invalid_parameters, "there is no such command");
    // Read into its type, so that nothing but an edit is sent back.
    const auto changes = edit.at("changes").get<std::map<std::string, std::vector<TextEdit>>>();
    send_request("workspace/applyEdit", object({{"edit", object({{"changes", changes}})}}));
    return nullptr;
  }

  Json initialise(const Json& parameters) {
    if (phase_ != Phase::starting) throw ProtocolError(ErrorCode::invalid_request, "`initialize` has come already");
    abilities_ = abilities_of(find(parameters, {"capabilities"}));
    if (const Json& process = find(parameters, {"processId"}); process.is_number_integer())
      follow_editor(process.get<int64_t>());
    for (const Json& folder : find(parameters, {"workspaceFolders"})) add_root(find(folder, {"uri"}));
    if (workspace_.roots.empty()) add_root(find(parameters, {"rootUri"}));
    const std::filesystem::path base = workspace_.roots.empty() ? "." : workspace_.roots.front();
    for (const Json& folder : find(parameters, {"initializationOptions", "importFolders"})) {
      workspace_.import_folders.push_back(platform::absolute_path((base / folder.get<std::string>()).string()));
    }
    phase_ = Phase::running;

    Json capabilities = Json::parse(synchronisation);
    for (const Method& method : methods) capabilities[method.capability] = Json::parse(method.options);
    // The protocol allows these forms only to an editor that has asked for them.
    if (abilities_.prepared_rename) capabilities["renameProvider"] = object({{"prepareProvider", true}});
    if (abilities_.action_literals) {
      capabilities["codeActionProvider"] = object({{"codeActionKinds", Json::array({"quickfix"})}});
    } else if (abilities_.applies_edits) {
      capabilities["executeCommandProvider"] = object({{"commands", Json::array({fix_command})}});
    }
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

    if (method == "initialized") {
      if (abilities_.watches_files) Watchers::watch_workspace();
    } else if (method == "textDocument/didOpen") {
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
      const Document* open = workspace_.document(uri());
      const std::string closed = open != nullptr ? open->uri : uri();
      workspace_.close(closed);
      published_.erase(closed);
      send_notification("textDocument/publishDiagnostics", object({{"uri", closed}, {"diagnostics", Json::array()}}));
    } else if (method == "workspace/didChangeWorkspaceFolders") {
      for (const Json& folder : find(parameters, {"event", "removed"})) {
        std::erase(workspace_.roots, workspace_.path_of(folder.at("uri").get<std::string>()));
      }
      for (const Json& folder : find(parameters, {"event", "added"})) add_root(find(folder, {"uri"}));
    }
  }

  void publish(const Document& document, const Analysis& analysis) {
    send_notification("textDocument/publishDiagnostics",
                      object({{"uri", document.uri},
                              {"version", document.version},
                              {"diagnostics", diagnostics_of(workspace_, analysis)}}));
  }

  bool publish_if_changed(const Document& document) {
    const std::shared_ptr<Analysis> analysis = workspace_.analysis(document);
    if (published_[document.uri].lock() == analysis) return false;
    published_[document.uri] = analysis;
    if (abilities_.watches_files && abilities_.watches_any_folder)
      watchers_.watch_outside(workspace_.roots, analysis->inputs());
    publish(document, *analysis);
    return true;
  }

  // One document at a time, and first the one that is being typed in, so that a request never waits long.
  bool publish_next() {
    const Document* latest = workspace_.document(latest_);
    if (latest != nullptr && publish_if_changed(*latest)) return true;
    return std::any_of(workspace_.documents().begin(), workspace_.documents().end(),
                       [&](const auto& entry) { return publish_if_changed(entry.second); });
  }

  bool lower_next() {
    for (const auto& [uri, document] : workspace_.documents()) {
      const std::shared_ptr<Analysis> analysis = published_[uri].lock();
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
  Watchers watchers_;
  uint32_t editor_ = 0;  // if it is known
  Phase phase_ = Phase::starting;
  bool has_exited_ = false;
  std::string latest_;                                        // the URI of the document that changed last
  std::map<std::string, std::weak_ptr<Analysis>> published_;  // by URI
};

}  // namespace

bool serve(const std::vector<std::string>& import_folders, uint32_t editor_process) {
  return Server(import_folders, editor_process).run();
}

}  // namespace ruse::lsp
