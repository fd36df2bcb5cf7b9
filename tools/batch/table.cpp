#include "tools/batch/table.h"

#include "tools/terminal/columns.h"

namespace ruse::tools {

std::string heading_text(Painter paint, const std::string& title, const std::string& detail) {
  return "\n" + paint(Style::bold, title) + (detail.empty() ? "" : "  " + paint(Style::faint, detail)) + "\n";
}

std::string table_text(Painter paint, const std::vector<TableRow>& rows, size_t labels) {
  std::vector<size_t> widths(rows.front().size());
  for (const TableRow& row : rows) {
    for (size_t column = 0; column < row.size(); ++column)
      widths[column] = std::max(widths[column], column_width({row[column]}));
  }
  std::string text;
  for (const TableRow& row : rows) {
    std::string line;
    for (size_t column = 0; column < row.size(); ++column) {
      const size_t width = column < labels ? widths[column] : column_width({row[column]});
      line += std::string(2 + widths[column] - width, ' ') + padded(row[column], width);
    }
    line.erase(line.find_last_not_of(' ') + 1);
    text += (&row == &rows.front() ? paint(Style::faint, line) : line) + "\n";
  }
  return text;
}

TableRow concatenated(TableRow left, const TableRow& right) {
  left.insert(left.end(), right.begin(), right.end());
  return left;
}

}  // namespace ruse::tools
