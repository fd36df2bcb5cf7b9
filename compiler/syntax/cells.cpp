#include "compiler/syntax/cells.h"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <memory>
#include <new>

namespace ruse::syntax {
namespace {

// Text that is pasted into a spreadsheet often has no-break spaces round it.
std::string_view without_padding(std::string_view text) {
  for (size_t size = 0; size != text.size();) {
    size = text.size();
    for (const std::string_view blank : {" ", "\t", "\n", "\u00A0", "\u202F", "\u200B", "\u3000"}) {
      if (text.starts_with(blank)) text.remove_prefix(blank.size());
      if (text.ends_with(blank)) text.remove_suffix(blank.size());
    }
  }
  return text;
}

// What libcsv has found at one byte.
struct Found {
  std::optional<std::string> field;
  bool ends_row = false;
};

void take_field(void* bytes, size_t size, void* found) {
  static_cast<Found*>(found)->field = size == 0 ? "" : std::string(static_cast<const char*>(bytes), size);
}

void take_end_of_row(int /*byte*/, void* found) { static_cast<Found*>(found)->ends_row = true; }

// libcsv's strict mode would also refuse the quote in `a 6" blade`. Its lenient mode lets a quote that is left open
// swallow the rows below it, which shows in how many quotes are left.
bool has_paired_quotes(std::string_view written, std::string_view field) {
  return !written.starts_with('"') || std::ranges::count(written, '"') == 2 + 2 * std::ranges::count(field, '"');
}

}  // namespace

std::optional<char> declared_separator(std::string_view text) {
  if (text.starts_with('"')) text.remove_prefix(1);
  const bool is_declared = text.size() > 4 && (text.starts_with("sep=") || text.starts_with("SEP="));
  return is_declared && text[4] != '\n' && text[4] != '"' ? std::optional(text[4]) : std::nullopt;
}

std::optional<Cell> read_cells(const Sources& sources, uint32_t file, char separator,
                               const std::function<void(Cell)>& visit) {
  const std::string_view text = sources.contents(file);
  csv_parser parser{};
  csv_init(&parser, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, void (*)(csv_parser*)> owner(&parser, csv_free);
  csv_set_delim(&parser, static_cast<unsigned char>(separator));
  csv_set_blk_size(&parser, text.size() + 2);

  uint32_t row = 1;
  uint32_t column = 1;
  size_t start = declared_separator(text) ? std::min(text.find('\n'), text.size()) + 1 : 0;
  const auto cell_before = [&](size_t end, std::string_view field) {
    const std::string_view written = without_padding(text.substr(start, end - start));
    const auto begin = static_cast<uint32_t>(written.data() - text.data());
    return Cell{
        row, column, {file, begin, begin + static_cast<uint32_t>(written.size())}, std::string(without_padding(field))};
  };
  const auto broken_cell = [&] { return cell_before(std::min(text.find('\n', start), text.size()), ""); };

  // libcsv does not say where a field lies, so it gets a byte at a time. A newline at the end closes the last row.
  for (size_t at = start; at <= text.size(); ++at) {
    const char byte = at < text.size() ? text[at] : '\n';
    Found found;
    if (csv_parse(&parser, &byte, 1, take_field, take_end_of_row, &found) != 1) throw std::bad_alloc();
    if (!found.field && !found.ends_row) continue;
    const std::string field = std::move(found.field).value_or("");
    Cell cell = cell_before(at, field);
    if (!has_paired_quotes(sources.text(cell.span), field)) return broken_cell();
    visit(std::move(cell));
    start = at + 1;
    row += found.ends_row ? 1 : 0;
    column = found.ends_row ? 1 : column + 1;
  }
  return start > text.size() ? std::nullopt : std::optional(broken_cell());
}

std::string cell_name(uint32_t row, uint32_t column) {
  constexpr uint32_t alphabet = 26;
  std::string letters;
  for (; column > 0; column = (column - 1) / alphabet)
    letters.insert(0, 1, static_cast<char>('A' + (column - 1) % alphabet));
  return fmt::format("row {}, column {}", row, letters);
}

}  // namespace ruse::syntax
