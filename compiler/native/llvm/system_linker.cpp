#include "compiler/native/llvm/system_linker.h"

#include <algorithm>
#include <vector>

#include "compiler/native/failure.h"
#include "compiler/native/llvm/loaders.h"
#include "compiler/native/system/system.h"
#include "compiler/platform/programs.h"

namespace ruse::native {
namespace {

constexpr const char* linked_file = "output";

std::string chosen_linker() { return platform::environment_variable("RUSE_LINKER"); }

std::vector<std::string> linkers_to_try() {
  if (!chosen_linker().empty()) return {chosen_linker()};
  return {"cc", "gcc", "clang", "ld", "ld.lld"};
}

// Leaves `linked_file` in the folder.
void link_objects(const WorkFolder& folder, std::span<const std::string> objects, std::vector<std::string> words) {
  words.insert(words.begin(), {"", "-o", folder.path_of(linked_file)});
  for (const std::string& object : objects) words.push_back(folder.write(fmt::format("{}.o", words.size()), object));
  for (const std::string& linker : linkers_to_try()) {
    words[0] = linker;
    const std::optional<Run> run = folder.run(words, "log");
    if (!run) continue;
    if (run->succeeded) return;
    throw Failure("the linker `{}` failed\n{}", linker, run->output);
  }
  if (!chosen_linker().empty()) throw Failure("cannot run `{}`, the linker that RUSE_LINKER names", chosen_linker());
  throw Failure("the aot engine needs a linker, and there is no `cc` or `ld` on the PATH; install one, or use the jit");
}

}  // namespace

bool has_system_linker() {
  const WorkFolder folder;
  return std::ranges::any_of(linkers_to_try(),
                             [&](const std::string& linker) { return folder.run({linker, "-v"}, "log").has_value(); });
}

std::string join_objects(std::span<const std::string> objects) {
  const WorkFolder folder;
  link_objects(folder, objects, {"-r", "-nostdlib"});
  std::string joined = folder.read(linked_file);
  if (joined.empty()) throw Failure("the linker has not written {}", folder.path_of(linked_file));
  return joined;
}

LoadedProgram load_with_system_linker(std::span<const std::string> objects, const std::string& symbol) {
  const auto folder = std::make_shared<const WorkFolder>();
  link_objects(*folder, objects, {"-shared"});
  return load_library(folder, linked_file, symbol);
}

}  // namespace ruse::native
