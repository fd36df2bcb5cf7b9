// Compiling again from stored sources, as a recording's are.
#include <gtest/gtest.h>

#include <map>
#include <string>

#include "compiler/driver/compile.h"

namespace ruse::driver {
namespace {

using Texts = std::map<std::string, std::string>;

void expect_the_same_image_again(const std::string& path, const Texts& files, std::vector<std::string> folders = {}) {
  const auto overlay = [&](const std::string& wanted) {
    return files.contains(wanted) ? std::optional(files.at(wanted)) : std::nullopt;
  };
  const Compilation first =
      compile(path, {.import_folders = std::move(folders), .overlay = overlay, .reads_disk = false});
  ASSERT_TRUE(first.succeeded()) << syntax::render(first.diagnostics, first.sources);

  for (const auto label : {&syntax::Sources::name, &syntax::Sources::path}) {
    syntax::Sources stored;
    for (uint32_t file = 0; file < first.sources.count(); ++file) {
      stored.add((first.sources.*label)(file), std::string(first.sources.contents(file)));
    }
    const Compilation again = compile(stored.path(0), {.stored = &stored});
    ASSERT_TRUE(again.succeeded()) << syntax::render(again.diagnostics, again.sources);
    EXPECT_EQ(again.image, first.image) << stored.path(0);
  }
}

const std::string game_text = "import enemies.imp\nimport util\nimport std.world\nagent Boss { run Stroll; run Fight }";
const std::string imp_text = "import common\naction Fight { rage += 1 }";
const std::string common_text = "blackboard { rage = 0 }";
const std::string util_text = "action Stroll { wait 1s }";

TEST(StoredSources, OfAProjectGiveTheSameImage) {
  expect_the_same_image_again("game/ai/src/game.ruse", {{"game/ai/ruse.json", R"({"import_folders": ["../lib"]})"},
                                                        {"game/ai/src/game.ruse", game_text},
                                                        {"game/ai/enemies/imp.ruse", imp_text},
                                                        {"game/ai/enemies/common.ruse", common_text},
                                                        {"game/lib/util.ruse", util_text}});
}

TEST(StoredSources, FromImportFoldersGiveTheSameImage) {
  expect_the_same_image_again("ai/game.ruse",
                              {{"ai/game.ruse", game_text},
                               {"packs/enemies/imp.ruse", imp_text},
                               {"packs/enemies/common.ruse", common_text},
                               {"ai/lib/util.ruse", util_text}},
                              {"packs", "ai/lib"});
}

TEST(StoredSources, MayHaveTheNamesakesThatVersionOneAllowed) {
  syntax::Sources stored;
  stored.add("game.ruse", "import std.world\nsense health = 1");
  EXPECT_TRUE(compile("game.ruse", {.stored = &stored}).succeeded());
}

}  // namespace
}  // namespace ruse::driver
