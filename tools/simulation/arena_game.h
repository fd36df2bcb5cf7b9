// The arena, as the tools play it.
#pragma once

#include <functional>
#include <memory>
#include <utility>

#include "ruse/arena.h"
#include "tools/simulation/game.h"
#include "tools/simulation/news.h"
#include "tools/simulation/scene_file.h"

namespace ruse::tools {

class ArenaGame final : public Game {
 public:
  explicit ArenaGame(std::shared_ptr<const SceneFile> file);

  // For the walls, and each body's place, facing and health.
  const arena::Arena& arena() const { return arena_; }

  // From now on this hears all that happens, and the game itself gives no news and prints no warnings.
  void listen(std::function<void(const arena::Happening&)> listener) { arena_.listen(std::move(listener)); }
  // The line that warns of something that the scene does not describe.
  std::string warning_of(const arena::Happening& unknown) const;

  // Clears the world, and starts the other game's scene in it. That scene must fit the world's program.
  void change_scene(ruse_world* world, const ArenaGame& other);
  uint32_t scene_changes() const { return scene_changes_; }

  // Is called once the scene is set up, with 0, and then between each move of the bodies and its tick, counted from 1.
  std::function<void(uint64_t tick)> after_move;

  void prepare(const ruse_program* program, ruse_world_def& def) override;
  void populate(ruse_world* world) override;
  ruse_status tick(ruse_world* world, ruse_time now) override;
  void reloaded(ruse_world* world) override { arena_.attach(world); }

  std::string name_of(ruse_entity entity) const override;
  ruse_entity find_named(std::string_view name) const override;
  std::vector<News> take_news() override { return news_.take(); }
  std::span<const News> peek_news() const override { return news_.items; }

  bool is_over() const override { return arena_.is_decided(); }
  std::string result_text() const override;
  // Empty if no team has won.
  std::string winner() const;

  std::string save() const override { return arena_.save(); }
  void load(ruse_world* world, std::string_view save) override;

 private:
  void hear(const arena::Happening& happening);

  std::shared_ptr<const SceneFile> file_;
  arena::Arena arena_;
  std::vector<ruse_binding> bindings_;
  NewsDesk news_;
  uint32_t scene_changes_ = 0;
};

}  // namespace ruse::tools
