#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iterator>
#include <optional>
#include <vector>

#include "compiler/native/failure.h"
#include "compiler/native/llvm/loaders.h"

extern char** environ;

namespace ruse::native {
namespace {

// The files of one link, in a private folder that goes when this does.
class LinkFiles {
 public:
  LinkFiles() {
    const char* parent = std::getenv("TMPDIR");
    if (parent == nullptr || *parent == '\0') parent = "/tmp";
    folder_ = fmt::format("{}/ruse-XXXXXX", parent);
    if (mkdtemp(folder_.data()) == nullptr) {
      throw Failure("cannot make a folder for the linker in {}: {}", parent, std::strerror(errno));
    }
    object = folder_ + "/program.o";
    library = folder_ + "/program.so";
    log = folder_ + "/linker.log";
  }
  ~LinkFiles() {
    for (const std::string* file : {&object, &library, &log}) unlink(file->c_str());
    rmdir(folder_.c_str());
  }
  LinkFiles(const LinkFiles&) = delete;
  LinkFiles& operator=(const LinkFiles&) = delete;

  std::string object, library, log;

 private:
  std::string folder_;
};

// Whether it succeeded; nothing if there is no such program.
std::optional<bool> run_linker(const char* linker, const LinkFiles& files) {
  const char* arguments[] = {linker, "-shared", "-o", files.library.c_str(), files.object.c_str(), nullptr};
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, files.log.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0600);
  posix_spawn_file_actions_adddup2(&actions, STDERR_FILENO, STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, linker, &actions, nullptr, const_cast<char**>(arguments), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return std::nullopt;

  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return WIFEXITED(status) && WEXITSTATUS(status) == 0;
}

void link_library(const LinkFiles& files) {
  const char* chosen = std::getenv("RUSE_LINKER");
  const bool is_chosen = chosen != nullptr && *chosen != '\0';
  const auto linkers = is_chosen ? std::vector{chosen} : std::vector{"cc", "gcc", "clang", "ld", "ld.lld"};
  for (const char* linker : linkers) {
    const std::optional<bool> succeeded = run_linker(linker, files);
    if (!succeeded) continue;
    if (*succeeded) return;
    std::ifstream log(files.log);
    throw Failure("the linker `{}` failed\n{}", linker, std::string(std::istreambuf_iterator<char>(log), {}));
  }
  if (is_chosen) throw Failure("cannot run `{}`, the linker that RUSE_LINKER names", chosen);
  throw Failure("the aot engine needs a linker, and there is no `cc` or `ld` on the PATH; install one, or use the jit");
}

}  // namespace

LoadedProgram load_with_system_linker(const std::string& object, const std::string& symbol) {
  const LinkFiles files;
  std::ofstream out(files.object, std::ios::binary);
  out << object;
  out.close();
  if (!out) throw Failure("cannot write {}: {}", files.object, std::strerror(errno));
  link_library(files);

  void* handle = dlopen(files.library.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (handle == nullptr) throw Failure("cannot load the linked program: {}", dlerror());
  const std::shared_ptr<void> owner(handle, dlclose);
  const void* program = dlsym(handle, symbol.c_str());
  if (program == nullptr) throw Failure("the linked program has no `{}`", symbol);
  return {owner, static_cast<const vm::NativeProgram*>(program)};
}

}  // namespace ruse::native
