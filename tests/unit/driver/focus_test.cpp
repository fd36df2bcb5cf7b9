// After an edit, a part of a program must have the errors of the whole, and give its agents the same code.
#include "compiler/driver/focus.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <map>

namespace ruse::driver {
namespace {

class Focusing : public testing::Test {
 protected:
  static constexpr size_t enemy_count = 40;

  Focusing() {
    files_["common.ruse"] = "blackboard { speed = 1.0 }\naction Rest { wait speed * 1s }\n";
    for (size_t enemy = 0; enemy < enemy_count; ++enemy) {
      files_[fmt::format("enemy_{}.ruse", enemy)] =
          fmt::format("import common\naction Move{0} {{ do Rest }}\nagent Enemy{0} {{ run Move{0} }}\n", enemy);
      files_["main.ruse"] += fmt::format("import enemy_{}\n", enemy);
    }
    options_.reads_disk = options_.keeps_ir = false;
    options_.overlay = [this](const std::string& path) -> std::optional<std::string> {
      const auto file = files_.find(std::filesystem::path(path).filename().string());
      return file != files_.end() ? std::optional(file->second) : std::nullopt;
    };
  }

  // Gives the agent types that have code, or else nothing. The diagnostics must be those of the whole.
  std::string compile_after(const std::vector<std::string>& saved = {}) {
    part_ = focus_.compile("main.ruse", options_, names_, saved);
    const Compilation whole = compile("main.ruse", options_);
    EXPECT_EQ(part_.succeeded(), whole.succeeded());
    if (!whole.succeeded()) {
      EXPECT_EQ(render(part_.diagnostics, part_.sources), render(whole.diagnostics, whole.sources));
    }
    if (!part_.succeeded()) return "";
    EXPECT_FALSE(part_.image.empty());
    std::string types;
    for (const model::Agent* agent : part_.program->agents) types += (types.empty() ? "" : " ") + agent->name;
    return types;
  }

  std::string edit(const std::string& file, const std::string& before, const std::string& after) {
    std::string& text = files_.at(file);
    text.replace(text.find(before), before.size(), after);
    return compile_after({file});
  }

  [[nodiscard]] bool has_checked_all() const { return focus_.modules_checked() > enemy_count; }

  std::map<std::string, std::string> files_;
  std::set<std::string> names_{"Enemy7"};
  Options options_;
  Focus focus_;
  Compilation part_;
};

// Enemy0 is there because it is the first to import `common`.
TEST_F(Focusing, AnEditOfAnEnemyChecksOnlyWhatThatNeeds) {
  EXPECT_EQ(compile_after(), "Enemy0 Enemy7");
  EXPECT_EQ(part_.files_read.size(), enemy_count + 2);
  EXPECT_EQ(edit("enemy_7.ruse", "do Rest", "do Rest; do Rest"), "Enemy0 Enemy7");
  EXPECT_EQ(focus_.modules_checked(), 4U);
  EXPECT_EQ(edit("enemy_9.ruse", "agent", "action Leap { wait 1s }\nagent"), "Enemy0 Enemy7 Enemy9");
  EXPECT_EQ(focus_.modules_checked(), 5U);
}

TEST_F(Focusing, APromptChecksOnlyTheModulesOfItsWords) {
  check::Outline outline;
  Options whole = options_;
  whole.outline = &outline;
  ASSERT_TRUE(compile("main.ruse", whole).succeeded());
  focus_.start_prompt("main.ruse", outline);
  files_["main.ruse"] += "action Copy { do Move9 }\n";
  EXPECT_TRUE(focus_.check_for_prompt(options_, {"Enemy7", "Move9"}, {"main.ruse"}));
  EXPECT_EQ(focus_.modules_checked(), 5U);
  files_["main.ruse"] += "action Slip { do Move99 }\n";
  EXPECT_FALSE(focus_.check_for_prompt(options_, {"Enemy7", "Move9", "Move99"}, {"main.ruse"}));
}

TEST_F(Focusing, WithNoNameItTakesTheLastModuleThatHasAgents) {
  names_.clear();
  EXPECT_EQ(compile_after(), "Enemy0 Enemy39");
}

TEST_F(Focusing, AnErrorInAnotherModuleIsFound) {
  files_["enemy_20.ruse"] = "import enemy_7\nimport enemy_8\nagent Enemy20 { run Move7 }\n";
  compile_after();
  const std::pair<const char*, const char*> breaches[] = {
      {"Move7", "Move77"},                              // of a user
      {"agent", "agent Enemy30 { run Move7 }\nagent"},  // of the vocabulary
      {"import common", "import common\nimport nowhere"},
      {"do Rest", "do Rest("}};
  for (const auto& [before, after] : breaches) {
    const std::string sound = files_["enemy_7.ruse"];
    if (before == std::string("Move7")) edit("enemy_7.ruse", "run Move7", "run Rest");
    EXPECT_EQ(edit("enemy_7.ruse", before, after), "") << after;
    files_["enemy_7.ruse"] = sound;
    EXPECT_EQ(compile_after({"enemy_7.ruse"}), "Enemy0 Enemy7");
  }
  // Nothing uses this module, but the name that it gains is now ambiguous in its importer.
  EXPECT_EQ(edit("enemy_8.ruse", "agent", "action Move7 { wait 1s }\nagent"), "");
}

TEST_F(Focusing, AnErrorIsNotForgottenWhenAnotherFileIsSaved) {
  compile_after();
  EXPECT_EQ(edit("enemy_30.ruse", "do Rest", "do Nothing"), "");
  EXPECT_EQ(edit("enemy_7.ruse", "do Rest", "do Rest; do Rest"), "");
}

TEST_F(Focusing, AnEditOfWhatAllUseChecksAllAndCompilesFew) {
  compile_after();
  EXPECT_EQ(edit("common.ruse", "1.0", "2.0"), "Enemy0 Enemy7");
  EXPECT_TRUE(has_checked_all());
}

TEST_F(Focusing, AnImportThatComesIntoUseIsFollowed) {
  files_["enemy_7.ruse"].insert(0, "import enemy_12\n");
  EXPECT_EQ(compile_after(), "Enemy0 Enemy7");
  EXPECT_EQ(edit("enemy_7.ruse", "do Rest", "let add = spawn Enemy12"), "Enemy0 Enemy12 Enemy7");
  EXPECT_FALSE(has_checked_all());
  EXPECT_EQ(edit("enemy_7.ruse", "import common", "import common\nimport enemy_13"), "Enemy0 Enemy12 Enemy7");
  EXPECT_TRUE(has_checked_all());
}

TEST_F(Focusing, ASpreadsheetStillGivesItsValues) {
  files_["main.ruse"] += "import common\nimport \"stats.csv\"\n";
  files_["stats.csv"] = "agent,speed\nEnemy3,3\nEnemy7,7\n";
  const auto speed = [&] {
    const model::Expression& value = *part_.program->agents.back()->starting_values.at(0).value;
    return std::get<model::Constant>(value.node).real;
  };
  EXPECT_EQ(compile_after(), "Enemy0 Enemy7");
  EXPECT_EQ(speed(), 7);
  EXPECT_EQ(edit("stats.csv", ",7", ",8"), "Enemy0 Enemy7");
  EXPECT_EQ(speed(), 8);
  EXPECT_EQ(edit("stats.csv", "Enemy3", "Nobody"), "");
}

TEST_F(Focusing, WhatAgentsShareIsAlwaysThere) {
  files_["enemy_25.ruse"] += "world sense alarm = false\n";
  EXPECT_EQ(compile_after(), "Enemy0 Enemy7 Enemy25");
}

}  // namespace
}  // namespace ruse::driver
