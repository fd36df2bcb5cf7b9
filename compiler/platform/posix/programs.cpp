#include "compiler/platform/programs.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>

extern char** environ;  // NOLINT(readability-redundant-declaration): macOS declares it in no header

namespace ruse::platform {

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

std::string make_private_folder(std::string& error) {
  std::string parent = environment_variable("TMPDIR");
  if (parent.empty()) parent = "/tmp";
  std::string name = parent + "/ruse-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) error = "cannot make a folder in " + parent + ": " + std::strerror(errno);
  return name;
}

std::optional<bool> run_program(const std::vector<std::string>& words, const std::string& log) {
  std::vector<std::string> copies = words;
  std::vector<char*> arguments;
  arguments.reserve(words.size() + 1);
  for (std::string& word : copies) arguments.push_back(word.data());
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

// The file can go at once, and so is not left behind if the process is killed.
std::shared_ptr<void> open_library(const std::string& path, const std::shared_ptr<const void>& /*file_owner*/,
                                   std::string& error) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library != nullptr) return {library, dlclose};
  error = dlerror();
  return nullptr;
}

const void* find_symbol(void* library, const std::string& symbol) { return dlsym(library, symbol.c_str()); }

}  // namespace ruse::platform
