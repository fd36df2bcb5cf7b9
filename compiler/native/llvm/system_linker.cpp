#include "compiler/native/llvm/system_linker.h"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <optional>
#include <sstream>
#include <vector>

#include "compiler/native/failure.h"

extern char** environ;

namespace ruse::native {
namespace {

// Whether it succeeded; nothing if there is no such program.
std::optional<bool> run_program(std::vector<std::string> words, const std::string& log) {
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : words) arguments.push_back(word.data());
  arguments.push_back(nullptr);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return std::nullopt;

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

std::string chosen_linker() {
  const char* chosen = std::getenv("RUSE_LINKER");
  return chosen != nullptr ? chosen : "";
}

std::vector<std::string> linkers_to_try() {
  if (!chosen_linker().empty()) return {chosen_linker()};
  return {"cc", "gcc", "clang", "ld", "ld.lld"};
}

std::string contents_of(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

}  // namespace

bool has_system_linker() {
  for (const std::string& linker : linkers_to_try()) {
    if (run_program({linker, "-v"}, "/dev/null").has_value()) return true;
  }
  return false;
}

SystemLink::Folder::Folder() {
  const char* parent = std::getenv("TMPDIR");
  if (parent == nullptr || *parent == '\0') parent = "/tmp";
  std::string name = fmt::format("{}/ruse-XXXXXX", parent);
  if (mkdtemp(name.data()) == nullptr) {
    throw Failure("cannot make a folder for the linker in {}: {}", parent, std::strerror(errno));
  }
  path = name;
}

SystemLink::Folder::~Folder() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

SystemLink::SystemLink(std::span<const std::string> objects, Product product) {
  std::vector<std::string> words{"", product == Product::object ? "-r" : "-shared", "-o", output()};
  if (product == Product::object) words.emplace_back("-nostdlib");
  for (const std::string& object : objects) {
    const std::string& path = words.emplace_back((folder_.path / fmt::format("{}.o", words.size())).string());
    std::ofstream out(path, std::ios::binary);
    out << object;
    out.close();
    if (!out) throw Failure("cannot write {}: {}", path, std::strerror(errno));
  }

  const std::string log = (folder_.path / "linker.log").string();
  for (const std::string& linker : linkers_to_try()) {
    words[0] = linker;
    const std::optional<bool> succeeded = run_program(words, log);
    if (!succeeded) continue;
    if (*succeeded) return;
    throw Failure("the linker `{}` failed\n{}", linker, contents_of(log));
  }
  if (!chosen_linker().empty()) throw Failure("cannot run `{}`, the linker that RUSE_LINKER names", chosen_linker());
  throw Failure("the aot engine needs a linker, and there is no `cc` or `ld` on the PATH; install one, or use the jit");
}

std::string join_objects(std::span<const std::string> objects) {
  const SystemLink link(objects, SystemLink::Product::object);
  std::string joined = contents_of(link.output());
  if (joined.empty()) throw Failure("the linker has not written {}", link.output());
  return joined;
}

}  // namespace ruse::native
