#include "compiler/check/spreadsheets/sheet.h"

#include <algorithm>
#include <tuple>

namespace ruse::check {
namespace {

// The file, as one separator splits it.
struct Split {
  char separator = ',';
  std::vector<SheetRow> rows;
  std::optional<syntax::Cell> broken;
  std::optional<size_t> header;
  size_t keys = 0;  // that the header names

  // The right separator gives the header with the most keys, or, if all are misspelt, with the most cells.
  auto merit() const { return std::tuple(keys, header ? rows[*header].size() : 0, broken.has_value()); }
};

bool has_agent_cell(const CellNames& names, const SheetRow& row) {
  return std::ranges::any_of(row, [&](const syntax::Cell& cell) { return names.names_agent(cell); });
}

// A title may name a key or an agent by chance. So the header is the row that names the most keys, among those above
// the first agent's. If none names any, it is the last of them, whose errors will say what is wrong.
void find_header(const CellNames& names, Split& split) {
  for (size_t at = 0; at < split.rows.size(); ++at) {
    const SheetRow& row = split.rows[at];
    const size_t keys = std::ranges::count_if(row, [&](const syntax::Cell& cell) { return names.names_key(cell); });
    if (keys <= split.keys && split.keys > 0 && has_agent_cell(names, row)) return;
    const bool is_fuller = keys == split.keys && split.header && row.size() > split.rows[*split.header].size();
    if (keys > split.keys || (keys > 0 && is_fuller)) std::tie(split.header, split.keys) = std::pair(at, keys);
  }
  for (size_t at = 0; split.keys == 0 && at < split.rows.size(); ++at) {
    const SheetRow& row = split.rows[at];
    if (row.size() < 2) continue;
    if (has_agent_cell(names, row)) return;
    if (!split.header || row.size() > split.rows[*split.header].size()) split.header = at;
  }
}

Split split_at(char separator, const CellNames& names, const syntax::Sources& sources, uint32_t file) {
  Split split{separator};
  split.broken = syntax::read_cells(sources, file, separator, [&](syntax::Cell cell) {
    if (cell.text.empty()) return;
    if (split.rows.empty() || split.rows.back().front().row != cell.row) split.rows.emplace_back();
    split.rows.back().push_back(std::move(cell));
  });
  find_header(names, split);
  return split;
}

Split best_split(const CellNames& names, const syntax::Sources& sources, uint32_t file) {
  const std::string_view text = sources.contents(file);
  if (const std::optional<char> declared = syntax::declared_separator(text))
    return split_at(*declared, names, sources, file);
  Split best = split_at(',', names, sources, file);
  for (const char separator : {';', '\t'}) {
    if (text.find(separator) == std::string_view::npos) continue;
    if (Split other = split_at(separator, names, sources, file); other.merit() > best.merit()) best = std::move(other);
  }
  return best;
}

// The first column that is neither empty nor for notes. Its header may say anything, or nothing.
uint32_t find_agent_column(const Sheet& sheet) {
  uint32_t first = UINT32_MAX;
  const auto consider = [&](const SheetRow& row) {
    for (const syntax::Cell& cell : row) {
      const syntax::Cell* header = cell_in(sheet.header, cell.column);
      if (header && is_note(*header)) continue;
      if (!is_note(cell)) first = std::min(first, cell.column);
      return;
    }
  };
  consider(sheet.header);
  for (const SheetRow& row : sheet.rows) consider(row);
  return first;
}

// Sorting a sheet can move its header down. The agents above it must not pass for titles.
void refuse_agent_in_title(Body& body, const CellNames& names, const Sheet& sheet, const SheetRow& title) {
  const syntax::Cell* agent = cell_in(title, sheet.agent_column);
  const auto is_number_for_key = [&](const syntax::Cell& cell) {
    const syntax::Cell* header = cell_in(sheet.header, cell.column);
    return cell.text[0] >= '0' && cell.text[0] <= '9' && header && names.names_key(*header);
  };
  if (!agent || !names.names_agent(*agent) || std::ranges::none_of(title, is_number_for_key)) return;
  cell_error(body, *agent, fmt::format("`{}` is above the header, which is row {}", agent->text, sheet.header[0].row))
      .with_help("move this row below the header; if it is a title, start it with `#`");
}

}  // namespace

std::optional<Sheet> read_sheet(Body& body, const CellNames& names, const syntax::Sources& sources, uint32_t file) {
  Split split = best_split(names, sources, file);
  if (split.broken) {
    cell_error(body, *split.broken, "this cell starts with a quote, but does not end with one")
        .with_help("close it with `\"`, and write `\"\"` for each quote inside it");
    return std::nullopt;
  }
  if (!split.header) {
    const syntax::Cell first = split.rows.empty() ? syntax::Cell{1, 1, {file}} : split.rows[0][0];
    // Names that an error elsewhere has hidden may be the very keys.
    if (!body.module.lacks_names)
      cell_error(body, first, "this spreadsheet has no header")
          .with_help(
              "above the agents, add a row that names keys, such as `agent,speed,reach`; cells are separated by "
              "commas, semicolons or tabs");
    return std::nullopt;
  }
  const auto header = split.rows.begin() + static_cast<ptrdiff_t>(*split.header);
  Sheet sheet{.file = file, .separator = split.separator, .header = std::move(*header)};
  sheet.rows.assign(std::make_move_iterator(header + 1), std::make_move_iterator(split.rows.end()));
  sheet.agent_column = find_agent_column(sheet);
  for (auto title = split.rows.begin(); title != header; ++title) refuse_agent_in_title(body, names, sheet, *title);
  return sheet;
}

const syntax::Cell* cell_in(const SheetRow& row, uint32_t column) {
  const auto found = std::ranges::lower_bound(row, column, {}, &syntax::Cell::column);
  return found != row.end() && found->column == column ? &*found : nullptr;
}

}  // namespace ruse::check
