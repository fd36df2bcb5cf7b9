#include "compiler/lower/tables/catalogue.h"

#include "compiler/lower/tables/layout.h"

namespace ruse::lower {

Catalogue::Catalogue(Tables& tables, const syntax::Sources& sources, bool quotes_source)
    : tables_(tables), sources_(sources), quotes_source_(quotes_source), file_names_(sources.count(), vm::no_index) {
  string("");
  tables_.positions.push_back({});
  tables_.labels.push_back({});
}

uint32_t Catalogue::string(std::string_view text) {
  if (const auto found = strings_.find(text); found != strings_.end()) return found->second;
  const vm::Range bytes = range_at_end(tables_.text, text.size());
  tables_.text.insert(tables_.text.end(), text.begin(), text.end());
  tables_.text.push_back('\0');
  return strings_.emplace(text, add_row(tables_.strings, {bytes.first, bytes.count})).first->second;
}

uint32_t Catalogue::position(Span span) {
  const bool is_repeated =
      tables_.positions.size() > 1 && span.file == last_position_.file && span.begin == last_position_.begin;
  latest_span_ = last_position_ = span;
  if (is_repeated) return static_cast<uint32_t>(tables_.positions.size() - 1);
  uint32_t& file = file_names_[span.file];
  if (file == vm::no_index) file = string(sources_.name(span.file));
  const syntax::Position place = sources_.position(span);
  return add_row(tables_.positions, {file, place.line, place.column});
}

vm::Range Catalogue::indices(const std::vector<uint32_t>& values) {
  const vm::Range range = range_at_end(tables_.indices, values.size());
  tables_.indices.insert(tables_.indices.end(), values.begin(), values.end());
  return range;
}

uint32_t Catalogue::constant(const std::string& bytes) {
  auto& pool = tables_.constants;
  const auto [entry, is_new] = constants_.try_emplace(bytes, static_cast<uint32_t>(align_up(pool.size(), 8)));
  if (is_new) {
    pool.resize(entry->second);
    pool.insert(pool.end(), bytes.begin(), bytes.end());
  }
  return entry->second;
}

void Catalogue::add_field(const vm::FieldInfo& field, const vm::FieldShape& shape) {
  tables_.fields.push_back(field);
  tables_.field_shapes.push_back(shape);
}

std::string Catalogue::excerpt(Span span) const {
  if (!quotes_source_) return "";
  constexpr size_t longest = 120;
  std::string line;
  for (const char letter : sources_.text(span)) {
    const bool starts_character = (letter & 0xC0) != 0x80;
    if (line.size() >= longest && starts_character) return line + "...";
    const bool is_space = letter == ' ' || letter == '\t' || letter == '\n' || letter == '\r';
    if (!is_space) {
      line += letter;
    } else if (!line.empty() && line.back() != ' ') {
      line += ' ';
    }
  }
  return line;
}

}  // namespace ruse::lower
