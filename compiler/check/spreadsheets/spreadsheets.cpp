#include "compiler/check/spreadsheets/spreadsheets.h"

#include <algorithm>
#include <set>

#include "compiler/check/spreadsheets/cell_values.h"
#include "compiler/check/spreadsheets/sheet.h"
#include "compiler/check/values/values.h"

namespace ruse::check {
namespace {

using syntax::Cell;

bool leaves_bracket_open(std::string_view text) {
  const auto count = [&](char bracket) { return std::ranges::count(text, bracket); };
  return count('(') + count('[') > count(')') + count(']');
}

// Gives agents the values in one table.
class SheetImport {
 public:
  SheetImport(Body& body, const CellNames& names, const Sheet& sheet)
      : body_(body), names_(names), sheet_(sheet), style_(sheet.separator) {}

  void run() {
    resolve_columns();
    for (const SheetRow& row : sheet_.rows) {
      if (is_row_of_notes(row)) continue;
      for (const Cell& cell : row) {
        if (const Symbol* key = key_of(cell); key && takes_number(key->type)) style_.observe(cell.text);
      }
    }
    for (const SheetRow& row : sheet_.rows) {
      if (!is_row_of_notes(row)) import_row(row);
    }
  }

  // An editor needs the empty cells too, since those are where names are typed.
  void add_to_index(const syntax::Sources& sources) const {
    IndexedSpreadsheet indexed{sheet_.file, body_.module.tree->file};
    const uint32_t header_row = sheet_.header[0].row;
    syntax::read_cells(sources, sheet_.file, sheet_.separator, [&](const Cell& cell) {
      if (cell.row < header_row || is_note(cell)) return;
      if (cell.row == header_row) {
        if (cell.column > sheet_.agent_column) indexed.headers.push_back(cell.span);
      } else if (cell.column == sheet_.agent_column) {
        indexed.agents.push_back(cell.span);
      } else if (const Symbol* key = key_of(cell)) {
        body_.checker.indexer.note_expectation(cell.span, key->type);
      }
    });
    body_.checker.indexer.note_spreadsheet(std::move(indexed));
  }

 private:
  Symbol* key_of(const Cell& cell) const {
    const auto found = keys_.find(cell.column);
    return found == keys_.end() ? nullptr : found->second;
  }

  void resolve_columns() {
    std::unordered_map<const Symbol*, const Cell*> headers;
    for (const Cell& header : sheet_.header) {
      Symbol* key = header.column == sheet_.agent_column || is_note(header) ? nullptr : names_.resolve_key(header);
      if (!key) continue;
      if (const auto [first, is_new] = headers.emplace(key, &header); !is_new) {
        cell_error(body_, header, fmt::format("`{}` already has a column", key->name.text))
            .with_help("remove one of the two, or start its header with `#`")
            .with_note(first->second->span, "the first is here");
      } else if (can_read_cells(key->type)) {
        keys_.emplace(header.column, key);
      }
    }
  }

  bool is_in_notes(const Cell& cell) const {
    const Cell* header = cell_in(sheet_.header, cell.column);
    return header && is_note(*header);
  }

  bool is_row_of_notes(const SheetRow& row) const {
    const auto first = std::ranges::find_if(row, [&](const Cell& cell) { return !is_in_notes(cell); });
    return first == row.end() || (first->column <= sheet_.agent_column && is_note(*first));
  }

  // A separator too many moves the rest of its row to the right, where more errors would only mislead.
  bool fits_columns(const SheetRow& row) {
    for (const Cell& cell : row) {
      const Symbol* key = key_of(cell);
      const bool may_be_cut =
          key && !is(without_optional(key->type), TypeKind::string) && sheet_.separator == ',' && &cell != &row.back();
      if (may_be_cut && leaves_bracket_open(cell.text) && !body_.checker.report.text(cell.span).starts_with('"')) {
        cell_error(body_, cell, "this cell ends at a comma, with a bracket still open")
            .with_help("put the whole value in quotes, as in `\"vec3(1, 0, 2)\"`");
        return false;
      }
      if (cell.column == sheet_.agent_column || cell_in(sheet_.header, cell.column)) continue;
      if (headless_.insert(cell.column).second) {
        cell_error(body_, cell, "this cell's column has no header")
            .with_help(fmt::format("name a key in row {}, or write `#` there for notes{}", sheet_.header[0].row,
                                   sheet_.separator == ',' ? "; a value with a comma in it needs quotes" : ""));
      }
      return false;
    }
    return true;
  }

  void import_row(const SheetRow& row) {
    if (!fits_columns(row)) return;
    const Cell* name = cell_in(row, sheet_.agent_column);
    if (!name) {
      const Cell& first = *std::ranges::find_if(row, [&](const Cell& cell) { return !is_in_notes(cell); });
      cell_error(body_, first, "this row has a value, but names no agent")
          .with_help(fmt::format("name an agent type in {}, or write `#` there for notes",
                                 syntax::cell_name(first.row, sheet_.agent_column)));
      return;
    }
    if (body_.checker.is_partial && !names_.names_agent(*name)) return;
    Symbol* agent = names_.resolve_agent(*name);
    if (!agent) return;
    const size_t earlier = agent->spreadsheet_values.size();
    for (const Cell& cell : row) {
      Symbol* key = key_of(cell);
      if (!key || is_given_already(std::span(agent->spreadsheet_values).first(earlier), *agent, *key, cell)) continue;
      agent->spreadsheet_values.push_back(
          {key, check_cell(body_, cell, *key, style_), cell.span, cell.row, cell.column});
    }
  }

  bool is_given_already(std::span<const StartingValue> earlier, const Symbol& agent, const Symbol& key,
                        const Cell& cell) {
    const auto first = std::ranges::find(earlier, &key, &StartingValue::key);
    if (first == earlier.end()) return false;
    // Two files may import one table.
    if (first->span == cell.span) return true;
    cell_error(body_, cell,
               fmt::format("`{}` already has a starting value for `{}`, in {}{}", agent.name.text, key.name.text,
                           syntax::cell_name(first->row, first->column),
                           first->span.file == cell.span.file ? "" : " of another spreadsheet"))
        .with_help("empty one of the two cells")
        .with_note(first->span, "it is here");
    return true;
  }

  Body& body_;
  const CellNames& names_;
  const Sheet& sheet_;
  NumberStyle style_;
  std::unordered_map<uint32_t, Symbol*> keys_;  // by column
  std::set<uint32_t> headless_;                 // the columns that have been reported for that
};

}  // namespace

void import_spreadsheets(Checker& checker, const syntax::Sources& sources, const SpreadsheetLoader& load) {
  checker.report.focus(nullptr, false);
  for (Module* module : checker.modules) {
    Body body(checker, *module);
    std::optional<CellNames> names;
    std::set<uint32_t> imported;
    for (const syntax::Decl* declaration : module->tree->declarations) {
      const auto* import = declaration->as<syntax::SpreadsheetDecl>();
      if (!import || import->damaged) continue;
      const std::optional<uint32_t> file = load(std::string(import->path), import->path_span);
      if (!file || !imported.insert(*file).second) continue;
      if (!names) names.emplace(body);
      const std::optional<Sheet> sheet = read_sheet(body, *names, sources, *file);
      if (!sheet) continue;
      SheetImport table(body, *names, *sheet);
      table.run();
      if (checker.indexer.is_on()) table.add_to_index(sources);
    }
  }
}

}  // namespace ruse::check
