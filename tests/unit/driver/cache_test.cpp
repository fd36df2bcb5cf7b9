// A build that takes groups from the cache must give the bytes of a cold one, whatever has happened to either.
#include "compiler/driver/cache.h"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <future>
#include <map>
#include <random>

#include "compiler/driver/compile.h"

namespace ruse::driver {
namespace {

namespace fs = std::filesystem;

// Each `<a|b>` in a file is a place where it can be edited, from one of those texts to another.
constexpr std::string_view common_file = R"(
<|// A comment moves every line below it.
>enum Move { <|shove, >light, heavy<|, leap> }
struct Aim { <|spread: float, >range: <float|int> }
const reach = <2.5|3.5>
sense distance: float
<|sense noise: float
>world sense alarm: bool
blackboard { aim: Aim; speed = <1.0|4.0> }
<blackboard|shared> { tokens = <1|2> }
event Hit(<|critical: bool, >damage: int)
extern action Attack(move: Move) { wait <600ms|1s> }
extern fn Shout(text: string)
fn is_near() -> bool { return distance <==|!=> reach }
action Strike <|cooldown 2s >{
  do Attack(.<light|heavy>)
  <|Shout("again")|tokens += 1|if alarm { wait 1s }>
}
action Rest { wait <1s|until is_near()> }
action Twice(what: action()) { do what; <|wait 1s; >do what }
)";

constexpr std::string_view enemy_file = R"(
import common
blackboard { private rage = <0|5><|; private grudge: entity?> }
private action Roar <|cooldown 5s >{ Shout("<roar|growl> @"); rage += <1|2> }
private goal Battle {
  activate {
    choose {
      weight <20|30|40>: Strike
      weight <10|speed>: <Roar|Rest>
      <|weight 5: Twice(Attack(.heavy))|weight 5: Twice(Roar)|if since(Attack(.light)) == 2s { weight 5: Rest }>
    }
  }
  <|interrupt Hit { do Roar }|interrupt Hit { if ready(Roar) { do Strike } }>
}
agent Enemy@ { run Battle }
<|agent Swift@: Enemy@ { speed = 9 }|agent Loud@: Enemy@ { replace Rest with Roar }>
)";

constexpr std::string_view tests_of_main = R"(
import common
test "strikes" {
  let enemy = spawn Enemy<1|4>
  advance
  expect <enemy is Strike|enemy is Rest|not faulted(enemy)|odds(enemy, Strike) != 0>
}
)";

class EditedGame {
 public:
  static constexpr uint32_t enemy_count = 6;

  EditedGame() {
    std::string imports;
    add("common.ruse", std::string(common_file));
    for (uint32_t enemy = 0; enemy < enemy_count; ++enemy) {
      std::string text(enemy_file);
      std::ranges::replace(text, '@', static_cast<char>('0' + enemy));
      add(fmt::format("enemy_{}.ruse", enemy), text);
      imports += fmt::format("{}import enemy_{}{}\n", enemy == 2 ? "<" : "", enemy, enemy == 2 ? "|>" : "");
    }
    add("main.ruse", imports + std::string(tests_of_main));
  }

  void edit(const std::string& file, size_t place) {
    Part& part = files_.at(file).at(2 * place + 1);
    part.chosen = (part.chosen + 1) % part.texts.size();
  }

  void edit_at_random(std::mt19937& random) {
    const auto any = std::next(files_.begin(), static_cast<int>(random() % files_.size()));
    const auto& [file, parts] = *(random() % 3 == 0 ? files_.find("common.ruse") : any);
    edit(file, random() % (parts.size() / 2));
  }

  [[nodiscard]] Compilation build(Options options) const {
    options.overlay = [this](const std::string& path) -> std::optional<std::string> {
      const auto file = files_.find(fs::path(path).filename().string());
      if (file == files_.end()) return std::nullopt;
      std::string text;
      for (const Part& part : file->second) text += part.texts[part.chosen];
      return file->first == "enemy_0.ruse" ? text + extra_line : text;
    };
    options.reads_disk = false;
    options.keeps_ir = false;
    options.group_size = 1;
    Compilation compilation = compile("main.ruse", options);
    EXPECT_EQ(compilation.succeeded(), extra_line.empty()) << render(compilation.diagnostics, compilation.sources);
    return compilation;
  }

  std::string extra_line;  // a wrong one, at the end of the first enemy's file

 private:
  struct Part {
    std::vector<std::string> texts{""};
    size_t chosen = 0;
  };

  // Fixed text and places to edit take turns.
  void add(const std::string& name, const std::string& text) {
    std::vector<Part>& parts = files_[name] = {Part()};
    for (const char letter : text) {
      const bool is_in_place = parts.size() % 2 == 0;
      if (letter == (is_in_place ? '>' : '<')) {
        parts.emplace_back();
      } else if (letter == '|') {
        parts.back().texts.emplace_back();
      } else {
        parts.back().texts.back() += letter;
      }
    }
  }

  std::map<std::string, std::vector<Part>> files_;
};

// As `ruse build` has them, so that it can leave modules unchecked.
const Options only_bytecode{.keeps_program = false};

class Caching : public testing::Test {
 protected:
  void TearDown() override { fs::remove_all(folder_); }

  [[nodiscard]] std::vector<fs::path> entries() const { return {fs::directory_iterator(folder_), {}}; }

  // Gives how many groups were compiled.
  uint32_t expect_same_as_cold(Options options = {}) {
    const Compilation cold = game_.build(options);
    options.cache_folder = folder_.string();
    const Compilation cached = game_.build(options);
    EXPECT_FALSE(cold.image.empty());
    EXPECT_TRUE(cached.image == cold.image);
    reused_ += cached.groups.from_cache;
    left_out_ = cached.groups.modules_left_out;
    return cached.groups.count - cached.groups.from_cache;
  }

  fs::path folder_ = fs::temp_directory_path() / fmt::format("ruse-cache-test-{}", std::random_device()());
  EditedGame game_;
  uint32_t reused_ = 0;
  uint32_t left_out_ = 0;  // by the last build
};

TEST_F(Caching, AnEditOfOneEnemyCompilesOnlyItsGroup) {
  EXPECT_EQ(expect_same_as_cold(), EditedGame::enemy_count);
  EXPECT_EQ(expect_same_as_cold(), 0U);
  for (size_t place = 0; place < 9; ++place) {
    game_.edit("enemy_1.ruse", place);
    EXPECT_EQ(expect_same_as_cold(), 1U) << "after edit " << place;
  }
}

TEST_F(Caching, AnEditOfOneEnemyChecksNoOther) {
  expect_same_as_cold(only_bytecode);
  EXPECT_EQ(left_out_, 0U);
  game_.edit("enemy_1.ruse", 0);
  EXPECT_EQ(expect_same_as_cold(only_bytecode), 1U);
  EXPECT_EQ(left_out_, EditedGame::enemy_count - 1);
}

TEST_F(Caching, ErrorsAreThoseOfAColdBuild) {
  Options cached = only_bytecode;
  cached.cache_folder = folder_.string();
  for (const char* line : {"action Odd { wait missing }", "sense distance: int", "agent Odd { run Hit }", "}"}) {
    game_.extra_line.clear();
    expect_same_as_cold(only_bytecode);
    game_.extra_line = line;
    const Compilation cold = game_.build(only_bytecode), warm = game_.build(cached);
    EXPECT_EQ(render(warm.diagnostics, warm.sources), render(cold.diagnostics, cold.sources));
  }
}

TEST_F(Caching, AnyOneEntryMayBeLost) {
  expect_same_as_cold(only_bytecode);
  const std::vector<fs::path> files = entries();
  ASSERT_EQ(files.size(), 2 * EditedGame::enemy_count) << "an object and a record for each";
  for (const fs::path& file : files) {
    fs::remove(file);
    EXPECT_LE(expect_same_as_cold(only_bytecode), 1U);
    EXPECT_TRUE(fs::exists(file));
  }
}

TEST_F(Caching, RandomEditsAndOptionsGiveTheBytesOfAColdBuild) {
  std::mt19937 random(1);
  constexpr uint32_t edits = 150;
  uint32_t left_out = 0;
  for (uint32_t edit = 0; edit < edits && !HasFailure(); ++edit) {
    SCOPED_TRACE(edit);
    game_.edit_at_random(random);
    expect_same_as_cold(only_bytecode);
    left_out += left_out_;
    Options other = only_bytecode;
    switch (random() % 12) {
      case 0: other.optimise = false; break;
      case 1: other.lowering.stand_ins = false; break;
      case 2: other.lowering.source_text = false; break;
      case 3: other.lowering.tracing = lower::Tracing::timeline; break;
      case 4: other.lowering.tests = true; break;
      case 5: other.keeps_program = true; break;
      default: continue;
    }
    expect_same_as_cold(other);
  }
  EXPECT_GT(reused_, edits);
  EXPECT_GT(left_out, edits);
}

TEST_F(Caching, ADamagedEntryIsCompiledAgain) {
  expect_same_as_cold();
  const std::vector<fs::path> files = entries();
  ASSERT_EQ(files.size(), EditedGame::enemy_count);
  fs::resize_file(files[0], 0);
  fs::resize_file(files[1], fs::file_size(files[1]) - 1);
  std::fstream(files[2], std::ios::in | std::ios::out | std::ios::binary).seekp(100) << "damage";
  fs::copy_file(files[5], files[3], fs::copy_options::overwrite_existing);
  fs::remove(files[4]);
  fs::create_directory(files[4]);
  EXPECT_EQ(expect_same_as_cold(), 5U);
  EXPECT_EQ(expect_same_as_cold(), 0U);
}

TEST_F(Caching, AFolderThatCannotBeMadeChangesNothing) {
  std::ofstream(folder_) << "a file";
  expect_same_as_cold();
  EXPECT_EQ(expect_same_as_cold(), EditedGame::enemy_count);
}

TEST_F(Caching, BuildsCanShareAFolderThatIsBeingEmptied) {
  const std::vector<uint8_t> cold = game_.build({}).image;
  const auto build_often = [&] {
    for (int turn = 0; turn < 10; ++turn) {
      EXPECT_TRUE(game_.build({.cache_folder = folder_.string()}).image == cold);
      if (turn % 2 == 1) Cache(folder_.string()).trim(0);
    }
  };
  std::future<void> other = std::async(std::launch::async, build_often);
  build_often();
  other.get();
}

TEST_F(Caching, TrimmingKeepsWhatWasUsedLast) {
  const Cache cache(folder_.string());
  for (const char* name : {"a", "b", "c"}) cache.store(Cache::key_for(name), std::string(1000, name[0]));
  for (const fs::path& entry : entries())
    fs::last_write_time(entry, fs::last_write_time(entry) - std::chrono::hours(1));
  std::ofstream(folder_ / "notes.txt") << std::string(5000, 'x');
  EXPECT_EQ(cache.find(Cache::key_for("a")), std::string(1000, 'a'));
  cache.trim(1500);
  EXPECT_TRUE(cache.find(Cache::key_for("a")));
  EXPECT_FALSE(cache.find(Cache::key_for("b")));
  EXPECT_FALSE(cache.find(Cache::key_for("c")));
  EXPECT_TRUE(fs::exists(folder_ / "notes.txt"));
}

}  // namespace
}  // namespace ruse::driver
