#include "compiler/check/spreadsheets/cell_names.h"

#include <algorithm>

#include "compiler/check/declarations/declarations.h"
#include "compiler/check/names/lookup.h"
#include "compiler/syntax/utf8.h"

namespace ruse::check {
namespace {

// A longer cell is prose, or a mistake, and is not worth taking apart.
constexpr size_t longest_cell_name = 512;

std::string lower_with_underscores(std::string_view words) {
  std::string name = syntax::to_lower(words);
  for (size_t at = 0; (at = name.find("\u00A0", at)) != std::string::npos;) name.replace(at, 2, " ");
  std::ranges::replace_if(name, [](char byte) { return byte == ' ' || byte == '-' || byte == '\n'; }, '_');
  return name;
}

// What `guard_chance`, `Guard Chance` and `GuardChance` share.
std::string letters_of(std::string_view words) {
  std::string letters = lower_with_underscores(words);
  std::erase(letters, '_');
  return letters;
}

bool could_be_name(const syntax::Cell& cell) { return cell.text.size() <= longest_cell_name && !is_note(cell); }

bool is_key(const Symbol* symbol) { return symbol && symbol->kind == SymbolKind::key; }

// A name with a sign or a line break in it would only garble the usual message.
bool is_plain_path(const syntax::Path& path) {
  return std::ranges::all_of(path.names, [](const Name& name) {
    return !name.text.empty() && name.text.find_first_of("\n\t,;()[]\"") == std::string_view::npos;
  });
}

}  // namespace

CellPath::CellPath(const Body& body, const syntax::Cell& cell, std::string_view part) : text_(syntax::to_nfc(part)) {
  // Normalising keeps the dots, but may move them.
  for (std::string_view rest = text_;;) {
    const std::string_view name = rest.substr(0, rest.find('.'));
    const std::string_view written = part.substr(0, part.find('.'));
    names_.push_back({name, span_of_part(body, cell, written)});
    if (name.size() == rest.size()) break;
    rest.remove_prefix(name.size() + 1);
    part.remove_prefix(written.size() + 1);
  }
}

CellNames::CellNames(Body& body) : body_(body) {
  const auto add_keys = [&](const Module& module) {
    for (const Symbol* symbol : module.symbols) {
      if (is_key(symbol)) keys_by_letters_[letters_of(symbol->name.text)].push_back(symbol->name.text);
    }
  };
  add_keys(body.module);
  for (const Module::Import& import : body.module.imports) {
    if (import.module) add_keys(*import.module);
  }
}

std::vector<std::string_view> CellNames::respellings(const syntax::Cell& header) const {
  CellPath written(body_, header, header.text);
  const auto alike = keys_by_letters_.find(letters_of(written.path().last().text));
  if (alike == keys_by_letters_.end() || is_key(find_visible(body_, written.path().names, Space::value))) return {};
  const std::string nearest = lower_with_underscores(written.path().last().text);
  std::vector<std::string_view> names;
  for (const std::string_view name : alike->second) {
    written.respell_last(name);
    if (!is_key(find_visible(body_, written.path().names, Space::value))) continue;
    if (name == nearest) return {name};
    if (names.empty() || (names.size() == 1 && names[0] != name)) names.push_back(name);
  }
  return names;
}

bool CellNames::names_key(const syntax::Cell& cell) const {
  if (!could_be_name(cell)) return false;
  return is_key(find_visible(body_, CellPath(body_, cell, cell.text).path().names, Space::value)) ||
         !respellings(cell).empty();
}

bool CellNames::names_agent(const syntax::Cell& cell) const {
  return could_be_name(cell) && find_visible(body_, CellPath(body_, cell, cell.text).path().names, Space::agent);
}

Symbol* CellNames::resolve_key(const syntax::Cell& header) const {
  constexpr std::string_view help = "a header names a key or a sense; for a column of notes, start it with `#`";
  CellPath written(body_, header, std::string_view(header.text).substr(0, longest_cell_name));
  const Names names = written.path().names;
  if (!could_be_name(header) || !is_plain_path(written.path())) {
    cell_error(body_, header, fmt::format("there is no key `{}`", body_.quote(header.span)))
        .with_help(std::string(help));
    return nullptr;
  }
  const std::vector<std::string_view> meant = respellings(header);
  if (meant.size() > 1) {
    cell_error(body_, header, fmt::format("`{}` could mean {}", header.text, listed(meant, "or")))
        .with_help("write the key's name as the script does");
    return nullptr;
  }
  // For a misspelt header, this is what is near to the key's name.
  const std::string plain = lower_with_underscores(names.back().text);
  if (!meant.empty()) {
    written.respell_last(meant[0]);
  } else if (!body_.checker.symbols_by_name.contains(names.back().text)) {
    written.respell_last(plain);
  }
  if (names.size() > 1 && !is_in_module(body_, names) && is_key(find_visible(body_, names[0].text, Space::value))) {
    cell_error(body_, header, fmt::format("a column sets a whole key, and `{}` is a part of one", header.text))
        .with_help(fmt::format("call the column `{}`, and give all its fields in each cell", names[0].text));
    return nullptr;
  }
  const size_t mistakes = body_.checker.report.error_count();
  Symbol* key = resolve_started_key(body_, written.path());
  place_in_cell(body_, header, mistakes, help);
  return key;
}

Symbol* CellNames::resolve_agent(const syntax::Cell& cell) const {
  constexpr std::string_view help = "the first column names agent types; for a row of notes, start it with `#`";
  const CellPath written(body_, cell, std::string_view(cell.text).substr(0, longest_cell_name));
  if (!could_be_name(cell) || !is_plain_path(written.path())) {
    cell_error(body_, cell, fmt::format("there is no agent `{}`", body_.quote(cell.span))).with_help(std::string(help));
    return nullptr;
  }
  const size_t mistakes = body_.checker.report.error_count();
  // This is no use of the agent's module, which a check of a part of the program may therefore leave out.
  Symbol* agent = find_or_report(body_, written.path().names, Space::agent);
  if (agent) body_.checker.indexer.refer(written.path().last().span, agent->name.span);
  place_in_cell(body_, cell, mistakes, help);
  return agent;
}

Span span_of_part(const Body& body, const syntax::Cell& cell, std::string_view part) {
  // The file has the same text, with quotes added, so the part lies there no sooner.
  const size_t at = body.checker.report.text(cell.span).find(part, part.data() - cell.text.data());
  if (at == std::string_view::npos) return cell.span;
  const uint32_t begin = cell.span.begin + static_cast<uint32_t>(at);
  return {cell.span.file, begin, begin + static_cast<uint32_t>(part.size())};
}

Diagnostic& cell_error(Body& body, const syntax::Cell& cell, std::string_view message) {
  return body.error(cell.span, "{}: {}", syntax::cell_name(cell.row, cell.column), message);
}

void place_in_cell(Body& body, const syntax::Cell& cell, size_t mistakes_before, std::string_view help) {
  if (body.checker.report.error_count() == mistakes_before) return;
  Diagnostic& error = body.checker.report.latest_error();
  error.message = fmt::format("{}: {}", syntax::cell_name(cell.row, cell.column), error.message);
  if (error.help.empty()) error.help = help;
}

}  // namespace ruse::check
