// What the tools add to a recording, after each tick, as notes of the game's own.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tools/replay/stage.h"
#include "tools/simulation/news.h"

namespace ruse::tools {

struct Note {
  std::string tag;
  std::string bytes;
};

// What a spectator knows of the game.
struct Spectacle {
  std::optional<Stage> stage;
  NewsDesk news;
  std::string result;

  // Passes over a note that is not the tools', or that makes no sense.
  void apply(std::string_view tag, std::string_view bytes);
};

// The notes that turn one stage into another. `before` is null at the start.
std::vector<Note> notes_of(const Stage* before, const Stage& after);
Note note_of(const Game::News& news);
Note note_of_result(std::string result);

}  // namespace ruse::tools
