// A game that is played across patches, both by reloading and by loading its save.
#pragma once

#include <map>
#include <set>

#include "tests/unit/runtime/scripts.h"

namespace ruse::testing {

// Each text must be there, and is replaced wherever it is.
inline std::string with_edits(std::string source, const std::vector<std::pair<std::string, std::string>>& edits) {
  for (const auto& [before, after] : edits) {
    if (source.find(before) == std::string::npos) throw std::logic_error("nothing to edit: " + before);
    for (size_t at = 0; (at = source.find(before, at)) != std::string::npos; at += after.size())
      source.replace(at, before.size(), after);
  }
  return source;
}

struct Build {
  Build(const char* main) : Build(std::string(main)) {}
  Build(std::string main, Modules others = {}, bool with_stand_ins = true)
      : source(std::move(main)), modules(std::move(others)), stand_ins(with_stand_ins) {}

  [[nodiscard]] Program program() const { return program_of(source, modules, stand_ins); }

  std::string source;
  Modules modules;
  bool stand_ins;
};

enum class Way : uint8_t { reload, load };
using Changes = std::set<std::string>;

class Patching : public ::testing::TestWithParam<Way> {
 protected:
  void start(const Build& build) {
    def.hooks.on_print = [this](Agent, std::string_view text) { log_.emplace_back(text); };
    def.hooks.on_fault = [this](const ruse_fault& fault) { log_.emplace_back(fault.message); };
    def.hooks.on_change = [this](const ruse_change& change) { note(change); };
    world = must(World::create(build.program(), def));
    log_.clear();
  }
  ruse_entity spawn(const char* type = "A", int32_t team = RUSE_NO_TEAM) {
    ruse_entity agent = RUSE_NO_ENTITY;
    check(ruse_agent_spawn(world.handle(), ruse_agent_type_find(world.program().handle(), type), team, &agent));
    return agent;
  }
  // Ten to a second. Gives what was printed since the last call.
  Lines tick(int count = 1) {
    for (; count > 0; --count)
      EXPECT_TRUE(world.tick(static_cast<ruse_time>(ruse_world_tick_count(world.handle())) * 100 * RUSE_MILLISECOND));
    return std::exchange(log_, {});
  }

  // Gives the report, but for what is simply kept.
  Changes patch(const Build& build) {
    dropped_ = 0;
    if (GetParam() == Way::reload) {
      const uint64_t before = ruse_world_count(world.handle()).dropped;
      EXPECT_TRUE(world.reload(build.program())) << ruse_world_error(world.handle());
      EXPECT_EQ(ruse_world_count(world.handle()).dropped - before, dropped_);
    } else {
      const std::vector<uint8_t> save = must(world.save());
      world = must(World::create(build.program(), def));
      EXPECT_TRUE(world.load(save.data(), save.size())) << ruse_world_error(world.handle());
      EXPECT_EQ(ruse_world_count(world.handle()).dropped, dropped_);
    }
    return std::exchange(changes_, {});
  }

  // Plays an `A` for two seconds, and gives what it prints in two more under the edits.
  Lines after_edits(const std::string& source, const std::vector<std::pair<std::string, std::string>>& edits) {
    start(source);
    spawn("A", 1);
    tick(20);
    report = patch(with_edits(source, edits));
    return tick(20);
  }

  void check(ruse_status status) const {
    if (status != RUSE_OK) throw std::runtime_error(ruse_world_error(world.handle()));
  }
  void set(ruse_entity agent, const char* key, int32_t value) const {
    check(ruse_key_write_named(world.handle(), agent, key, &value, sizeof value));
  }
  [[nodiscard]] int32_t get(ruse_entity agent, const char* key) const {
    int32_t value = 0;
    check(ruse_key_read_named(world.handle(), agent, key, &value, sizeof value));
    return value;
  }

  WorldDef def;
  World world;
  Changes report;  // of `after_edits`

 private:
  void note(const ruse_change& change) {
    const char* verbs[] = {"kept ", "restarted ", "dropped ", "added "};
    dropped_ += change.kind == RUSE_CHANGE_DROPPED ? 1 : 0;
    if (change.kind == RUSE_CHANGE_KEPT && !change.start_edited) return;
    changes_.insert(std::string(verbs[change.kind]) + (change.subject == RUSE_SUBJECT_PART ? "part of " : "") +
                    change.name);
  }

  Lines log_;
  Changes changes_;
  uint64_t dropped_ = 0;
};

inline std::string name_of_way(const ::testing::TestParamInfo<Way>& way) {
  return way.param == Way::reload ? "Reload" : "Load";
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a name to declare
#define RUSE_PATCHING_SUITE(Name) \
  using Name = Patching;          \
  INSTANTIATE_TEST_SUITE_P(By, Name, ::testing::Values(Way::reload, Way::load), name_of_way)
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace ruse::testing
