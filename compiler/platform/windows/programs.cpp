#include "compiler/platform/programs.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <random>

#include "compiler/platform/windows/api.h"

namespace ruse::platform {
namespace {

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

}  // namespace

std::string environment_variable(const char* name) {
  const wchar_t* value = _wgetenv(widen(name).c_str());
  return value != nullptr ? narrow(value) : "";
}

std::string make_private_folder(std::string& error) {
  std::error_code failure;
  const std::filesystem::path parent = std::filesystem::temp_directory_path(failure);
  for (std::random_device random; !failure;) {
    const std::filesystem::path folder = parent / (L"ruse-" + std::to_wstring(random()));
    if (std::filesystem::create_directory(folder, failure)) return narrow(folder.native());
  }
  error = "cannot make a temporary folder: " + failure.message();
  return "";
}

std::optional<bool> run_program(const std::vector<std::string>& words, const std::string& log) {
  SECURITY_ATTRIBUTES inherited{sizeof inherited, nullptr, TRUE};
  constexpr DWORD shared = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  STARTUPINFOW start{};
  start.cb = sizeof start;
  start.dwFlags = STARTF_USESTDHANDLES;
  start.hStdOutput = start.hStdError =
      CreateFileW(widen(log).c_str(), GENERIC_WRITE, shared, &inherited, CREATE_ALWAYS, 0, nullptr);
  std::wstring line = widen(command_line(words));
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

// Windows deletes no library that is loaded.
std::shared_ptr<void> open_library(const std::string& path, const std::shared_ptr<const void>& file_owner,
                                   std::string& error) {
  std::wstring wide = widen(path);
  std::ranges::replace(wide, L'/', L'\\');
  const HMODULE library = LoadLibraryW(wide.c_str());
  if (library != nullptr) return {library, [file_owner](HMODULE loaded) { FreeLibrary(loaded); }};
  error = std::system_category().message(static_cast<int>(GetLastError()));
  return nullptr;
}

const void* find_symbol(void* library, const std::string& symbol) {
  return reinterpret_cast<const void*>(GetProcAddress(static_cast<HMODULE>(library), symbol.c_str()));
}

}  // namespace ruse::platform
