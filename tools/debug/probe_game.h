// The game of a probe's world. It passes on each query that the real game implements, since a stand-in would give
// another answer.
#pragma once

#include <deque>
#include <functional>
#include <string>
#include <vector>

#include "tools/debug/probe.h"

namespace ruse::tools {

// Takes the stand-ins off those queries, or the probe would need their keys.
void drop_stand_ins(Twin& twin, model::Program& program);

class ProbeGame final : public Game {
 public:
  // These two may throw. The probe then gets zeros, and `require_no_failure` throws the same.
  using Oracle = std::function<Parcel(const Query&)>;
  using Function = std::function<void(const void* arguments, void* result)>;

  // The queries are asked as by `agent`. Set `counterparts` before any code runs.
  ProbeGame(Twin& twin, ruse_entity agent, Oracle oracle) : twin_(twin), agent_(agent), oracle_(std::move(oracle)) {}

  // For an extern that the probe's own text declares. Call it before the world is made.
  void bind(std::string name, Function function);
  void prepare(const ruse_program* program, ruse_world_def& def) override;

  // Whether an agent of the probe's program can reach a query of the game's.
  bool may_be_asked() const { return may_be_asked_; }
  void require_no_failure() const;

  Counterparts* counterparts = nullptr;

 private:
  struct Bound {
    ProbeGame* game;
    std::string name;
    Function function;
  };

  static void call(void* user, ruse_entity agent, const void* arguments, void* result);

  Twin& twin_;
  ruse_entity agent_;
  Oracle oracle_;
  std::deque<Bound> bound_;
  std::vector<ruse_binding> bindings_;
  bool may_be_asked_ = false;
  std::exception_ptr failure_;
};

}  // namespace ruse::tools
