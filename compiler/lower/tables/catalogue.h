// The tables that all others refer to: strings, positions, lists of indices and constant bytes.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "compiler/ir/ir.h"
#include "compiler/syntax/source.h"

namespace ruse::lower {

using syntax::Span;
using Tables = vm::Tables<ir::Vector>;

template <class Row>
uint32_t add_row(std::vector<Row>& table, std::type_identity_t<Row> row) {
  table.push_back(std::move(row));
  return static_cast<uint32_t>(table.size() - 1);
}

// Where the next `count` rows will go.
template <class Row>
vm::Range range_at_end(const std::vector<Row>& table, size_t count) {
  return {static_cast<uint32_t>(table.size()), static_cast<uint32_t>(count)};
}

// The value that a field gets when a patch adds it; see vm::FieldShape.
struct InitialValue {
  uint32_t offset = vm::no_start, size = 0;
};

class Catalogue {
 public:
  Catalogue(Tables& tables, const syntax::Sources& sources, bool quotes_source);

  Tables& tables() { return tables_; }
  // Equal texts have one number, so that scripts compare strings by it.
  uint32_t string(std::string_view text);
  uint32_t position(Span span);
  vm::Range indices(const std::vector<uint32_t>& values);
  uint32_t constant(const std::string& bytes);
  void add_field(const vm::FieldInfo& field, const vm::FieldShape& shape = {});

  [[nodiscard]] std::string_view source(Span span) const { return sources_.text(span); }
  // The next two are for source text that goes into the image, and give none in a build that ships none.
  [[nodiscard]] std::string quote(std::string text) const { return quotes_source_ ? std::move(text) : ""; }
  // On one line, and cut short if it is long.
  [[nodiscard]] std::string excerpt(Span span) const;
  // What is being lowered, for an error about something that has no span of its own.
  [[nodiscard]] Span latest_span() const { return latest_span_; }
  void set_latest_span(Span span) { latest_span_ = span; }

 private:
  struct TextHash : std::hash<std::string_view> {
    using is_transparent = void;
  };

  Tables& tables_;
  const syntax::Sources& sources_;
  bool quotes_source_;
  std::unordered_map<std::string, uint32_t, TextHash, std::equal_to<>> strings_;
  std::unordered_map<std::string, uint32_t> constants_;
  std::vector<uint32_t> file_names_;
  Span latest_span_;
  Span last_position_;  // of the last row of `positions`
};

}  // namespace ruse::lower
