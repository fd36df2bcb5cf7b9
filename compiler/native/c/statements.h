// Lays statements of C out, so that a debugger shows the script's lines for them:
//
//   #line 12 "boss.ruse"
//     b3:; { const uint64_t v7 = context->now;
//   #line 13
//       goto b4; }
//
// C counts on from a #line, so every line needs its own. Labels and braces share a line with a statement, or a compiler
// would charge an instruction to whichever line of the script comes next.
#pragma once

#include <string>
#include <string_view>

#include "compiler/ir/ir.h"

namespace ruse::native {

class Statements {
 public:
  Statements(const ir::Module& module, bool names_lines, size_t depth)
      : module_(module), names_lines_(names_lines), depth_(depth) {}

  // Code without a line of its own counts as a part of the line before it.
  void locate(uint32_t position);
  void add(std::string_view statement);
  void add_label(std::string_view label);
  // A brace, after a statement such as `if (x)`, or alone.
  void open(std::string_view statement = {});
  void close();

  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  void add_prefix(std::string_view text);
  void start_line();

  const ir::Module& module_;
  const bool names_lines_;
  size_t depth_;
  std::string text_;
  std::string prefix_;       // of the next statement: labels, and braces that open
  size_t prefix_depth_ = 0;  // before those
  size_t line_start_ = 0;
  vm::Position wanted_{.line = 1}, shown_{.file = UINT32_MAX};
};

}  // namespace ruse::native
