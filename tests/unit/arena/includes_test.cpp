#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>

#include "ruse/arena.h"

namespace ruse::arena {
namespace {

class SceneIncludes : public testing::Test {
 protected:
  void TearDown() override { std::filesystem::remove_all(folder_); }

  std::string write(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name) << text;
    return (folder_ / name).generic_string();
  }

  std::vector<Problem> problems_;
  std::vector<std::string> files_;

 private:
  std::filesystem::path folder_ =
      std::filesystem::current_path() / "includes" / testing::UnitTest::GetInstance()->current_test_info()->name();
};

TEST_F(SceneIncludes, ObjectsAreMergedAndAllElseIsReplaced) {
  write("parts/moves.json", R"({"script": "a.ruse", "seconds": 9, "walls": [[1, 1, 1, 1], [3, 3, 1, 1]],
                                "animations": {"1": {"name": "cut", "damage": 5}}})");
  const auto scene = load_scene(write("a.json", R"({"include": "parts/moves.json", "agents": [], "seconds": null,
      "walls": [[5, 5, 1, 1]], "animations": {"1": {"damage": 7}}})"),
                                problems_, files_);
  ASSERT_TRUE(scene);
  EXPECT_EQ(scene->animation(1).name, "cut");
  EXPECT_EQ(scene->animation(1).blow.damage, 7);
  EXPECT_EQ(scene->walls.size(), 1);
  EXPECT_EQ(scene->time_limit, Scene{}.time_limit);
  EXPECT_EQ(scene->script.name, "parts/a.ruse");
}

TEST_F(SceneIncludes, AFileThatIsReachedTwiceCountsOnce) {
  write("base.json", R"({"seconds": 1, "agents": []})");
  write("left.json", R"({"include": "base.json", "seconds": 2})");
  write("more/right.json", R"({"include": "../base.json"})");
  const auto scene = load_scene(write("a.json", R"({"include": ["left.json", "more/right.json"]})"), problems_, files_);
  ASSERT_TRUE(scene);
  EXPECT_EQ(scene->time_limit, 2 * RUSE_SECOND);
  EXPECT_EQ(files_.size(), 4);
}

TEST_F(SceneIncludes, AProblemSaysWhichFileItIsIn) {
  const std::string wrong = write("b.json", R"({"agents": [{}]})");
  EXPECT_FALSE(load_scene(write("a.json", R"({"include": "b.json"})"), problems_, files_));
  ASSERT_EQ(problems_.size(), 1);
  EXPECT_EQ(files_.at(problems_[0].place.file), wrong);
  EXPECT_EQ(problems_[0].place.begin, 12);

  EXPECT_FALSE(load_scene(write("c.json", R"({"include": "gone.json"})"), problems_, files_));
  EXPECT_THAT(problems_.back().message, testing::HasSubstr("gone.json"));
}

TEST_F(SceneIncludes, TextAloneCannotInclude) {
  EXPECT_FALSE(parse_scene(R"({"include": "a.json", "agents": []})", problems_));
  ASSERT_EQ(problems_.size(), 1);
  EXPECT_THAT(problems_[0].message, testing::HasSubstr("cannot include"));
}

}  // namespace
}  // namespace ruse::arena
