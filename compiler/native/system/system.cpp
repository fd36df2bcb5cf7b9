#include "compiler/native/system/system.h"

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <windows.h>
#else
#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

extern char** environ;
#endif

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>

#include "compiler/native/failure.h"

namespace ruse::native {
namespace {

std::filesystem::path path_from(std::string_view text) { return std::u8string(text.begin(), text.end()); }

#ifdef _WIN32

std::string text_of(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string make_private_folder() {
  std::error_code error;
  const std::filesystem::path parent = std::filesystem::temp_directory_path(error);
  for (std::random_device random; !error;) {
    const std::filesystem::path folder = parent / fmt::format("ruse-{:08x}", random());
    if (std::filesystem::create_directory(folder, error)) return text_of(folder);
  }
  throw Failure("cannot make a temporary folder: {}", error.message());
}

// A program gets one line, and splits it itself. Backslashes are special only before a quote.
std::string command_line(const std::vector<std::string>& words) {
  std::string line;
  for (const std::string& word : words) {
    line += line.empty() ? "\"" : " \"";
    size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += '"';
  }
  return line;
}

std::optional<bool> run_program(const std::vector<std::string>& words, const std::string& log) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  constexpr DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  STARTUPINFOW start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdOutput = start.hStdError =
      CreateFileW(path_from(log).c_str(), GENERIC_WRITE, shared, &inherited, CREATE_ALWAYS, 0, nullptr);
  std::wstring line = path_from(command_line(words)).wstring();
  PROCESS_INFORMATION child{};
  const bool started =
      CreateProcessW(nullptr, line.data(), nullptr, nullptr, TRUE, 0, nullptr, nullptr, &start, &child);
  CloseHandle(start.hStdOutput);
  if (!started) return std::nullopt;

  DWORD status = 1;
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  CloseHandle(child.hThread);
  CloseHandle(child.hProcess);
  return status == 0;
}

// Windows deletes no library that is loaded, so the folder stays for as long.
std::shared_ptr<void> open_library(const std::string& path, const std::shared_ptr<const WorkFolder>& folder) {
  const HMODULE library = LoadLibraryW(path_from(path).make_preferred().c_str());
  if (library == nullptr) {
    throw Failure("cannot load the linked program: {}",
                  std::system_category().message(static_cast<int>(GetLastError())));
  }
  return {library, [folder](HMODULE loaded) { FreeLibrary(loaded); }};
}

const void* find_symbol(void* library, const std::string& symbol) {
  return reinterpret_cast<const void*>(GetProcAddress(static_cast<HMODULE>(library), symbol.c_str()));
}

#else

std::string make_private_folder() {
  std::string parent = environment_variable("TMPDIR");
  if (parent.empty()) parent = "/tmp";
  std::string name = parent + "/ruse-XXXXXX";
  if (mkdtemp(name.data()) == nullptr) throw Failure("cannot make a folder in {}: {}", parent, std::strerror(errno));
  return name;
}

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

// The folder can go at once, and so is not left behind if the process is killed.
std::shared_ptr<void> open_library(const std::string& path, const std::shared_ptr<const WorkFolder>& /*folder*/) {
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  if (library == nullptr) throw Failure("cannot load the linked program: {}", dlerror());
  return {library, dlclose};
}

const void* find_symbol(void* library, const std::string& symbol) { return dlsym(library, symbol.c_str()); }

#endif

}  // namespace

std::string environment_variable(const char* name) {
#ifdef _WIN32
  const wchar_t* value = _wgetenv(path_from(name).c_str());
  return value != nullptr ? text_of(value) : "";
#else
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
#endif
}

WorkFolder::WorkFolder() : path_(make_private_folder()) {}

WorkFolder::~WorkFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_from(path_), ignored);
}

std::string WorkFolder::path_of(std::string_view name) const { return fmt::format("{}/{}", path_, name); }

std::string WorkFolder::write(std::string_view name, std::string_view bytes) const {
  std::string path = path_of(name);
  std::ofstream out(path_from(path), std::ios::binary);
  out << bytes;
  out.close();
  if (!out) throw Failure("cannot write {}: {}", path, std::strerror(errno));
  return path;
}

std::string WorkFolder::read(std::string_view name) const {
  std::ostringstream bytes;
  bytes << std::ifstream(path_from(path_of(name)), std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

std::optional<Run> WorkFolder::run(const std::vector<std::string>& words, std::string_view log) const {
  const std::optional<bool> succeeded = run_program(words, path_of(log));
  if (!succeeded) return std::nullopt;
  return Run{*succeeded, read(log)};
}

LoadedProgram load_library(const std::shared_ptr<const WorkFolder>& folder, std::string_view name,
                           const std::string& symbol) {
  const std::shared_ptr<void> library = open_library(folder->path_of(name), folder);
  const void* program = find_symbol(library.get(), symbol);
  if (program == nullptr) throw Failure("the linked program has no `{}`", symbol);
  return {library, static_cast<const vm::NativeProgram*>(program)};
}

}  // namespace ruse::native
