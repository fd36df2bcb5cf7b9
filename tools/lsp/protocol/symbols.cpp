// Lists of symbols. They are written straight as text: as Json values, those of a long file would take longer than
// checking it does.
#include <fmt/format.h>

#include <algorithm>
#include <cctype>

#include "tools/common/escape.h"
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

class SymbolList {
 public:
  size_t count() const { return count_; }
  std::string json() const { return '[' + items_ + ']'; }

  void add_nested(const Analysis& analysis, const std::vector<uint32_t>& definitions) {
    for (const uint32_t number : definitions) {
      const check::Definition& definition = *analysis.definition(number);
      if (!is_symbol(definition)) continue;
      const syntax::Span whole{definition.span.file, std::min(definition.extent.begin, definition.span.begin),
                               std::max(definition.extent.end, definition.span.end)};
      open(definition);
      items_ += R"(,"detail":)" + tools::json_string(definition.signature);
      write_range("range", analysis.range(whole));
      write_range("selectionRange", analysis.range(definition.span));
      items_ += R"(,"children":[)";
      add_nested(analysis, definition.children);
      items_ += "]}";
    }
  }

  void add_flat(const Workspace& workspace, const Analysis& analysis, std::string_view query) {
    const std::string location = R"(,"location":{"uri":)" + tools::json_string(workspace.uri(analysis, main_file));
    for (const check::Definition& definition : analysis.index().definitions) {
      if (definition.span.file != main_file || !is_symbol(definition) || !matches(query, definition.name)) continue;
      open(definition);
      if (const check::Definition* parent = analysis.definition(definition.parent))
        items_ += R"(,"containerName":)" + tools::json_string(parent->name);
      items_ += location;
      write_range("range", analysis.range(definition.span));
      items_ += "}}";
    }
  }

 private:
  void open(const check::Definition& definition) {
    if (items_.ends_with('}')) items_ += ',';
    items_ +=
        fmt::format(R"({{"name":{},"kind":{})", tools::json_string(definition.name), icon_of(definition.kind).symbol);
    ++count_;
  }

  void write_range(const char* key, const Range& range) {
    items_ += fmt::format(R"(,"{}":{{"start":{{"line":{},"character":{}}},"end":{{"line":{},"character":{}}}}})", key,
                          range.start.line, range.start.character, range.end.line, range.end.character);
  }

  std::string items_;
  size_t count_ = 0;
};

}  // namespace

std::string answer_document_symbols(const Request& request) {
  const std::shared_ptr<Analysis> analysis = request.analysis();
  SymbolList symbols;
  if (request.abilities.nested_symbols) {
    symbols.add_nested(*analysis, analysis->index().top_level(main_file));
  } else {
    symbols.add_flat(request.workspace, *analysis, "");
  }
  return symbols.json();
}

std::string answer_workspace_symbols(const Request& request) {
  const std::string query = request.parameters.at("query").get<std::string>();
  SymbolList symbols;
  for (const std::string& path : request.workspace.all_paths()) {
    if (symbols.count() >= most_workspace_symbols) break;
    symbols.add_flat(request.workspace, *request.workspace.analysis(path), query);
  }
  return symbols.json();
}

}  // namespace ruse::lsp
