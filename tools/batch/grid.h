// The settings that a batch sweeps. Each combination of their values is a cell.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "tools/common/json.h"
#include "tools/simulation/run_plan.h"

namespace ruse::tools {

inline constexpr size_t max_cells = 4096;

struct Sweep {
  std::string name;
  std::vector<std::string> values;  // as `--set` takes them
};

// Reads "boss.health=200,300", "speed=2..4:0.5", or a bare name, which gets no values yet. Throws a UsageError.
Sweep parse_sweep(const std::string& text);

// Cells are numbered as the digits of a number are, so the last sweep changes fastest. With no sweeps there is one.
class Grid {
 public:
  Grid() = default;
  // Throws a UsageError if a name or a value is repeated, or there are too many cells.
  explicit Grid(std::vector<Sweep> sweeps);

  const std::vector<Sweep>& sweeps() const { return sweeps_; }
  size_t size() const { return size_; }
  // How far apart two cells are that differ only by one step of this sweep.
  size_t stride(size_t sweep) const;
  // Which of the sweep's values the cell has.
  size_t index_in(size_t sweep, size_t cell) const { return cell / stride(sweep) % sweeps_[sweep].values.size(); }

  std::vector<std::string> names() const;
  std::vector<std::string> values_of(size_t cell) const;
  std::vector<Setting> settings_of(size_t cell) const;
  // "boss.health=200, difficulty=easy"
  std::string label_of(size_t cell) const;
  // {"boss.health": 200, "difficulty": "easy"}
  Json json_of(size_t cell) const;

 private:
  std::vector<Sweep> sweeps_;
  size_t size_ = 1;
};

}  // namespace ruse::tools
