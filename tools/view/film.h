// Watches a replay, and makes the viewer's page of it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tools/replay/replay.h"
#include "tools/view/lineage.h"
#include "tools/view/portrait.h"
#include "tools/view/scenery.h"
#include "tools/why/chronicle.h"

namespace ruse::tools {

class Film : public Chronicle {
 public:
  Film();

  // It must be among the replay's observers. Plays it to its end.
  void shoot(Replay& replay);
  std::string page(const std::string& title, const std::string& warning);

  void after_reload(Simulation& simulation) override;
  void after_load(Simulation& simulation) override;

 private:
  // A file as one program had it.
  struct File {
    std::string path;
    std::string text;
  };

  Place locate(std::string_view path, syntax::Position position);
  void note_program(const syntax::Sources& sources);
  void note_step(Replay& replay);
  void note_news(Simulation& simulation);
  Portrait& portrait_of(const Simulation& simulation, ruse_entity agent);

  std::vector<File> files_;
  std::map<std::string, uint32_t, std::less<>> current_files_;
  bool has_new_program_ = true;
  Json machines_ = Json::array();
  std::vector<int64_t> times_;
  uint32_t step_ = 0;
  bool has_steps_left_ = true;
  Lineage lineage_;
  Pools pools_;
  std::vector<Portrait> portraits_;
  std::map<ruse_entity, size_t> portrait_numbers_;
  Scenery scenery_;
};

}  // namespace ruse::tools
