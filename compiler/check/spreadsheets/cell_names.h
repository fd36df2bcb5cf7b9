// What the names in a spreadsheet mean to the file that imports it.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/check/state/body.h"
#include "compiler/syntax/cells.h"

namespace ruse::check {

// A dotted name in a cell, taken apart. `part` is a view of the cell's text.
class CellPath {
 public:
  CellPath(const Body& body, const syntax::Cell& cell, std::string_view part);
  CellPath(const CellPath&) = delete;
  CellPath& operator=(const CellPath&) = delete;

  syntax::Path path() const { return {names_, join(names_.front().span, names_.back().span)}; }
  void respell_last(std::string_view name) { names_.back().text = name; }

 private:
  std::string text_;
  std::vector<Name> names_;
};

class CellNames {
 public:
  explicit CellNames(Body& body);

  // These report nothing, and do not count as a use.
  bool names_key(const syntax::Cell& cell) const;
  bool names_agent(const syntax::Cell& cell) const;

  // These give null, with an error.
  Symbol* resolve_key(const syntax::Cell& header) const;
  Symbol* resolve_agent(const syntax::Cell& cell) const;

 private:
  // The keys that a header such as `Guard Chance` could stand for, if it is not a key's very name. It gives two at
  // most.
  std::vector<std::string_view> respellings(const syntax::Cell& header) const;

  Body& body_;
  std::unordered_map<std::string, std::vector<std::string_view>> keys_by_letters_;
};

// A column or a row that starts with such a cell is not read.
inline bool is_note(const syntax::Cell& cell) { return cell.text.starts_with('#'); }

// Where `part`, a view of the cell's text, lies in the file.
Span span_of_part(const Body& body, const syntax::Cell& cell, std::string_view part);

// An error that names the cell's row and column.
Diagnostic& cell_error(Body& body, const syntax::Cell& cell, std::string_view message);
// Adds the cell's row and column to the error that has been reported since there were that many mistakes, if one has.
// It also gets `help`, unless it has its own.
void place_in_cell(Body& body, const syntax::Cell& cell, size_t mistakes_before, std::string_view help = {});

}  // namespace ruse::check
