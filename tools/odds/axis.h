// The values that a sweep goes through, as numbers on a line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "compiler/model/model.h"

namespace ruse::tools {

class Axis {
 public:
  // `range` is "0..12", "0%..100%", "0s..10s" or "near..far"; for a bool or an enum it may be empty. Throws a Failure.
  Axis(std::string name, const model::Type& type, const std::string& range, const model::Program& script);

  const std::string& name() const { return name_; }
  double low() const { return low_; }
  double high() const { return high_; }
  // Whether it counts whole things: ints, bools or members.
  bool is_discrete() const { return kind_ == Kind::integer; }
  bool has_names() const { return !members_.empty(); }

  // The nearest value that there is.
  double snap(double value) const;
  std::optional<double> between(double low, double high) const;
  // As `--set` takes it, and as a reader would have it.
  std::string setting(double value) const;
  std::string label(double value) const;
  // Of an axis without names: the number with no needless digits, and a time in seconds.
  std::string decimal(double value) const;

 private:
  enum class Kind : uint8_t { real, integer, milliseconds };

  double parse(const std::string& text, const model::Type& type, const model::Program& script) const;

  std::string name_;
  Kind kind_ = Kind::real;
  bool is_percent_ = false;
  std::vector<std::string> members_;
  double low_ = 0, high_ = 0;
};

}  // namespace ruse::tools
