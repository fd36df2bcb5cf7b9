// What a prompt feeds its lines to.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace ruse::tools {

class Interpreter {
 public:
  virtual ~Interpreter() = default;

  // Carries out code or a directive. If it is at fault, it says why and gives false.
  virtual bool enter(const std::string& input) = 0;
  virtual bool has_quit() const = 0;
  // The names and keywords that start so.
  virtual std::vector<std::string> completions(std::string_view start) const = 0;
};

}  // namespace ruse::tools
