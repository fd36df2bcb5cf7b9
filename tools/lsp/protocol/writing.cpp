// The requests that help with the text at hand.
#include <fmt/format.h>

#include "tools/common/text.h"
#include "tools/lsp/features/completion.h"
#include "tools/lsp/features/explanation.h"
#include "tools/lsp/features/formatting.h"
#include "tools/lsp/protocol/kinds.h"
#include "tools/lsp/protocol/requests.h"

namespace ruse::lsp {
namespace {

Json markup(const std::string& text, bool as_markdown) {
  return object({{"kind", as_markdown ? "markdown" : "plaintext"}, {"value", text}});
}

Icon icon_of(const Completion& completion) {
  if (completion.meaning.definition != nullptr) return lsp::icon_of(completion.meaning.definition->kind);
  if (completion.meaning.built_in != nullptr) return lsp::icon_of(*completion.meaning.built_in);
  return completion.kind == Completion::Kind::module ? module_icon : keyword_icon;
}

}  // namespace

Json answer_completion(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  Json items = Json::array();
  for (const Completion& completion :
       complete(Cursor(*analysis, request.position()), request.workspace.import_folders)) {
    Json item;
    item["label"] = completion.label;
    item["kind"] = request.abilities.completion_kinds.nearest(icon_of(completion).completion);
    item["sortText"] = fmt::format("{:06}", items.size());
    if (completion.kind == Completion::Kind::argument) item["insertText"] = completion.label + ' ';
    const Description description = describe(completion.meaning);
    if (!description.signature.empty()) item["detail"] = description.signature;
    if (!description.doc.empty())
      item["documentation"] =
          request.abilities.markdown_completion ? markup(description.doc, true) : Json(description.doc);
    items.push_back(std::move(item));
  }
  return items;
}

Json answer_hover(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  const std::optional<Hover> found = hover(Cursor(*analysis, request.position()));
  if (!found) return nullptr;
  const auto& [signature, doc] = found->description;
  const bool as_markdown = request.abilities.markdown_hover;
  std::string text = as_markdown ? fmt::format("```ruse\n{}\n```", signature) : signature;
  if (!doc.empty()) text += "\n\n" + doc;
  return object({{"contents", markup(text, as_markdown)}, {"range", found->range}});
}

Json answer_signature_help(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  const std::optional<SignatureHelp> help = signature_help(Cursor(*analysis, request.position()));
  if (!help) return nullptr;
  const std::string& label = help->description.signature;
  Json parameters = Json::array();
  for (const std::string_view parameter : help->parameters()) {
    const uint32_t start = utf16_length(std::string_view(label).substr(0, parameter.data() - label.data()));
    parameters.push_back(
        object({{"label", request.abilities.parameter_offsets ? Json::array({start, start + utf16_length(parameter)})
                                                              : Json(parameter)}}));
  }
  const Json signature =
      object({{"label", label}, {"documentation", help->description.doc}, {"parameters", parameters}});
  return object(
      {{"signatures", Json::array({signature})}, {"activeSignature", 0}, {"activeParameter", help->active_parameter}});
}

Json answer_inlay_hints(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  const uint32_t first = analysis->offset(request.range().start);
  const uint32_t last = analysis->offset(request.range().end);
  Json hints = Json::array();
  for (const check::Share& share : analysis->index().shares) {
    if (share.span.file != main_file || share.span.end < first || share.span.end > last) continue;
    hints.push_back(object({{"position", analysis->position(main_file, share.span.end)},
                            {"label", tools::percent(share.share)},
                            {"tooltip", "Its share of the weights in this block, when nothing is cooling."},
                            {"paddingLeft", true}}));
  }
  return hints;
}

Json answer_formatting(const Request& request) {
  const Document* document = request.workspace.document(request.uri());
  Json edits = Json::array();
  if (document == nullptr) return edits;
  if (const std::optional<TextEdit> edit = formatting_edit(document->text)) edits.push_back(*edit);
  return edits;
}

}  // namespace ruse::lsp
