#include "stdlib/arena/space/jump_points.h"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <functional>
#include <optional>
#include <queue>
#include <unordered_map>
#include <utility>

namespace ruse::arena {
namespace {

// The length of the shortest way on open ground. Whole numbers make ties the same everywhere.
int64_t octile_cost(Cell from, Cell to) {
  const int64_t across = std::abs(to.x - from.x);
  const int64_t down = std::abs(to.y - from.y);
  return 1'000'000 * std::max(across, down) + 414'214 * std::min(across, down);
}

class Search {
 public:
  Search(const Ground& ground, Cell goal, const std::vector<Cell>& taken)
      : ground_(ground), goal_(goal), taken_(static_cast<size_t>(ground.width()) * ground.height()) {
    for (const Cell cell : taken) {
      if (ground.is_open(cell) && cell != goal) taken_[index_of(cell)] = true;
    }
  }

  std::vector<Cell> from(Cell start) {
    taken_[index_of(start)] = false;
    reach(start, start, 0);
    while (!open_.empty()) {
      const int index = open_.top().second;
      open_.pop();
      const Cell cell{index % ground_.width(), index / ground_.width()};
      if (cell == goal_) return path_from(start);
      if (!std::exchange(visits_.at(index).expanded, true)) expand(cell);
    }
    return {};
  }

 private:
  struct Visit {
    Cell parent;
    int64_t cost = INT64_MAX;
    bool expanded = false;
  };

  int index_of(Cell cell) const { return cell.y * ground_.width() + cell.x; }
  bool is_open(Cell cell) const { return ground_.is_open(cell) && !taken_[index_of(cell)]; }

  void reach(Cell cell, Cell parent, int64_t cost) {
    Visit& visit = visits_[index_of(cell)];
    if (cost >= visit.cost) return;
    visit = {parent, cost};
    open_.emplace(cost + octile_cost(cell, goal_), index_of(cell));
  }

  void expand(Cell cell) {
    const Visit visit = visits_.at(index_of(cell));
    const Cell arrival = direction_between(visit.parent, cell);
    for (int y = -1; y <= 1; ++y) {
      for (int x = -1; x <= 1; ++x) {
        if (!is_worth_trying(cell, arrival, {x, y})) continue;
        if (const auto point = jump(cell, {x, y})) reach(*point, cell, visit.cost + octile_cost(cell, *point));
      }
    }
  }

  // The pruning rule: any other neighbour is reached as cheaply without passing through `cell`.
  bool is_worth_trying(Cell cell, Cell arrival, Cell step) const {
    if (step == Cell{}) return false;
    if (arrival == Cell{} || step == arrival) return true;
    if (arrival.x != 0 && arrival.y != 0) return step == Cell{arrival.x, 0} || step == Cell{0, arrival.y};
    const Cell side = arrival.x != 0 ? Cell{0, step.y} : Cell{step.x, 0};
    return (step == side || step == side + arrival) && opens_up(cell, arrival, side);
  }

  // Whether a wall on that side has just ended, for someone who walks straight.
  bool opens_up(Cell cell, Cell step, Cell side) const {
    return is_open(cell + side) && !is_open(cell + side + Cell{-step.x, -step.y});
  }

  bool can_step(Cell cell, Cell step) const {
    return is_open(cell + step) && is_open(cell + Cell{step.x, 0}) && is_open(cell + Cell{0, step.y});
  }

  bool is_jump_point(Cell cell, Cell step) const {
    if (cell == goal_) return true;
    if (step.x != 0 && step.y != 0) return jump(cell, {step.x, 0}) || jump(cell, {0, step.y});
    return opens_up(cell, step, {step.y, step.x}) || opens_up(cell, step, {-step.y, -step.x});
  }

  std::optional<Cell> jump(Cell cell, Cell step) const {
    while (can_step(cell, step)) {
      cell = cell + step;
      if (is_jump_point(cell, step)) return cell;
    }
    return std::nullopt;
  }

  std::vector<Cell> path_from(Cell start) const {
    std::vector<Cell> path{goal_};
    while (path.back() != start) path.push_back(visits_.at(index_of(path.back())).parent);
    std::reverse(path.begin(), path.end());
    return path;
  }

  using Entry = std::pair<int64_t, int>;  // the estimate, and the cell's index

  const Ground& ground_;
  Cell goal_;
  std::vector<bool> taken_;
  std::unordered_map<int, Visit> visits_;
  std::priority_queue<Entry, std::vector<Entry>, std::greater<>> open_;
};

}  // namespace

std::vector<Cell> find_path(const Ground& ground, Cell start, Cell goal, const std::vector<Cell>& taken) {
  if (!ground.are_connected(start, goal)) return {};
  return Search(ground, goal, taken).from(start);
}

}  // namespace ruse::arena
