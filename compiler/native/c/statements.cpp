#include "compiler/native/c/statements.h"

#include <fmt/format.h>

#include <cassert>

#include "compiler/header/writer/literals.h"
#include "compiler/native/generate/source.h"

namespace ruse::native {

void Statements::locate(uint32_t position) {
  if (const vm::Position at = position_at(module_, position); at.line != 0) wanted_ = at;
}

void Statements::add(std::string_view statement) {
  constexpr size_t widest_line = 160;
  const bool shares_line = names_lines_ && prefix_.empty() && wanted_.file == shown_.file &&
                           wanted_.line == shown_.line && text_.size() - line_start_ + statement.size() < widest_line;
  if (shares_line) {
    text_ += ' ';
  } else {
    start_line();
  }
  text_ += statement;
}

void Statements::add_prefix(std::string_view text) {
  if (prefix_.empty()) prefix_depth_ = depth_;
  prefix_.append(text) += ' ';
}

// In C, a declaration cannot have a label.
void Statements::add_label(std::string_view label) { add_prefix(fmt::format("{}:;", label)); }

void Statements::open(std::string_view statement) {
  statement.empty() ? add_prefix("{") : add(fmt::format("{} {{", statement));
  ++depth_;
}

void Statements::close() {
  assert(depth_ != 0);
  if (!prefix_.empty()) add({});
  text_ += " }";
  --depth_;
}

void Statements::start_line() {
  if (names_lines_) {
    text_ += fmt::format("\n#line {}", wanted_.line);
    if (wanted_.file != shown_.file) text_ += ' ' + header::c_string(file_name(module_, wanted_.file));
    shown_ = wanted_;
  }
  text_ += '\n';
  line_start_ = text_.size();
  text_.append(2 * (prefix_.empty() ? depth_ : prefix_depth_), ' ').append(prefix_);
  prefix_.clear();
}

}  // namespace ruse::native
