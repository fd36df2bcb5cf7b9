// The game in which odds are found. Stand-ins do the work, and it covers for the externs that have none: a command
// does nothing, an action succeeds after a second, and a query gives the answer that it was told to.
#pragma once

#include <map>
#include <vector>

#include "tools/simulation/game.h"

namespace ruse::tools {

class BareGame : public Game {
 public:
  // The queries that are to be given answers.
  explicit BareGame(const std::vector<ruse_extern>& answered);

  void prepare(const ruse_program* program, ruse_world_def& def) override;
  void answer(ruse_extern query, std::vector<uint8_t> value) { answers_.at(query) = std::move(value); }

 private:
  std::map<ruse_extern, std::vector<uint8_t>> answers_;
  std::vector<ruse_binding> bindings_;
};

}  // namespace ruse::tools
