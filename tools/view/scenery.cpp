#include "tools/view/scenery.h"

#include <algorithm>
#include <cmath>

#include "tools/view/pools.h"

namespace ruse::tools {
namespace {

// A recording may come from anywhere.
int32_t whole(float value) { return std::abs(value) < 1e9F ? static_cast<int32_t>(std::lround(value)) : 0; }

}  // namespace

void Scenery::observe(const Stage& stage, uint32_t step, bool is_last) {
  constexpr size_t budget = 240'000;
  constexpr size_t least = 1000;
  if (!stage_) stage_ = stage;
  for (size_t number = 0; number < stage.figures.size(); ++number) {
    const Figure& figure = stage.figures[number];
    const bool is_new = number == actors_.size();
    Actor& actor = is_new ? actors_.emplace_back(Actor{figure}) : actors_[number];
    const Pose pose{whole(figure.position.x * 100), whole(figure.position.y * 100), whole(figure.facing),
                    whole(figure.full_health > 0 ? figure.health / figure.full_health * 1000 : 0),
                    figure.present ? (figure.hidden ? 1 : 2) : 0};
    if (std::exchange(actor.pose, pose) != pose || is_new) actor.poses.note_change(step);
    actor.poses.settle(step, is_last, std::max(budget / stage.figures.size(), least), [&] { return pose; });
  }
}

Json Scenery::json() const {
  if (!stage_) return nullptr;
  Json walls = Json::array();
  for (const arena::Wall& wall : stage_->walls) walls.push_back({wall.x, wall.y, wall.width, wall.height});
  Json figures = Json::array();
  for (const auto& [figure, pose, track] : actors_) {
    std::vector<int64_t> poses;
    for (const auto& [step, value] : track.changes()) {
      poses.push_back(step);
      poses.insert(poses.end(), value.begin(), value.end());
    }
    figures.push_back({{"name", figure.name},
                       {"kind", figure.kind},
                       {"team", figure.team},
                       {"radius", whole(figure.radius * 100)},
                       {"stride", track.stride()},
                       {"poses", poses}});
  }
  return {{"width", stage_->width},
          {"height", stage_->height},
          {"walls", std::move(walls)},
          {"figures", std::move(figures)}};
}

}  // namespace ruse::tools
