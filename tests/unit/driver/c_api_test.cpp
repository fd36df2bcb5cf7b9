#include <gtest/gtest.h>

#include <map>
#include <memory>
#include <string>

#include "ruse.h"
#include "ruse/compiler.h"

namespace {

using Files = std::map<std::string, std::string>;
using Compilation = std::unique_ptr<ruse_compilation, void (*)(ruse_compilation*)>;

Compilation compile_from(Files files, const char* path) {
  const char* folder = "library";
  ruse_compile_def def = ruse_compile_def_default();
  def.import_folders = &folder;
  def.import_folder_count = 1;
  def.user = &files;
  def.read_file = [](void* user, const char* name, size_t* size) -> const void* {
    const auto found = static_cast<Files*>(user)->find(name);
    if (found == static_cast<Files*>(user)->end()) return nullptr;
    *size = found->second.size();
    return found->second.data();
  };
  return {ruse_compile(path, &def), ruse_compilation_destroy};
}

TEST(CompilerApi, CompilesFromTheGamesOwnFiles) {
  const Compilation compilation =
      compile_from({{"ai/cow.ruse", "import moves\nimport std.world\nagent Cow { run Graze }"},
                    {"library/moves.ruse", "action Graze { wait 1s }"}},
                   "ai/cow.ruse");
  size_t size = 0;
  const void* bytecode = ruse_compilation_bytecode(compilation.get(), &size);
  ruse_program* program = nullptr;
  ASSERT_EQ(ruse_program_load(bytecode, size, nullptr, &program, nullptr), RUSE_OK)
      << ruse_compilation_messages(compilation.get());
  EXPECT_NE(ruse_agent_type_find(program, "Cow"), RUSE_NOT_FOUND);
  ruse_program_destroy(program);

  EXPECT_STREQ(ruse_compilation_file(compilation.get(), 0), "ai/cow.ruse");
  EXPECT_STREQ(ruse_compilation_file(compilation.get(), 1), "library/moves.ruse");
  EXPECT_EQ(ruse_compilation_file(compilation.get(), 2), nullptr);
}

TEST(CompilerApi, AnErrorGivesMessagesAndNoBytecode) {
  const Compilation compilation = compile_from({{"cow.ruse", "agent Cow { run Graze }"}}, "cow.ruse");
  size_t size = 1;
  EXPECT_EQ(ruse_compilation_bytecode(compilation.get(), &size), nullptr);
  EXPECT_EQ(size, 0U);
  EXPECT_TRUE(std::string(ruse_compilation_messages(compilation.get())).starts_with("cow.ruse:1:17: error: "));
}

TEST(CompilerApi, AReaderTakesThePlaceOfTheDisk) {
  const char* path = RUSE_SOURCE_DIR "/examples/boss.ruse";
  const Compilation from_disk(ruse_compile(path, nullptr), ruse_compilation_destroy);
  EXPECT_NE(ruse_compilation_bytecode(from_disk.get(), nullptr), nullptr);
  EXPECT_EQ(ruse_compilation_bytecode(compile_from({}, path).get(), nullptr), nullptr);
}

TEST(CompilerApi, NullIsAFailedCompilation) {
  EXPECT_EQ(ruse_compile(nullptr, nullptr), nullptr);
  EXPECT_EQ(ruse_compilation_bytecode(nullptr, nullptr), nullptr);
  EXPECT_STRNE(ruse_compilation_messages(nullptr), "");
  EXPECT_EQ(ruse_compilation_file(nullptr, 0), nullptr);
}

}  // namespace
