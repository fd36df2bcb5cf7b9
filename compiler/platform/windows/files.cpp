#include "compiler/platform/files.h"

#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>

#include "compiler/platform/windows/api.h"

namespace ruse::platform {
namespace {

// Many functions fill a buffer, or else give the size that they need. This gives their text, or none if they fail.
template <class Fill>
std::wstring text_from(const Fill& fill) {
  std::wstring text(MAX_PATH, L'\0');
  while (true) {
    const DWORD room = static_cast<DWORD>(text.size());
    text.resize(fill(text.data(), room));
    if (text.size() < room) return text;
    text += L'\0';
  }
}

// A handle through which a file or a folder can only be asked about. It is null if there is none of that name.
std::unique_ptr<void, decltype(&CloseHandle)> look_up(const std::wstring& path) {
  const HANDLE handle = CreateFileW(path.c_str(), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                    OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr);
  return {handle == INVALID_HANDLE_VALUE ? nullptr : handle, CloseHandle};
}

// 0 for a file that is missing.
DWORD attributes_of(const std::string& path) {
  const DWORD attributes = GetFileAttributesW(widen(path).c_str());
  return attributes == INVALID_FILE_ATTRIBUTES ? 0 : attributes;
}

std::wstring full_path(const std::string& path) {
  const std::wstring given = widen(path);
  return text_from([&](wchar_t* text, DWORD room) { return GetFullPathNameW(given.c_str(), room, text, nullptr); });
}

// A full path with its links followed, and each name as its folder lists it. Empty if there is no such file.
std::wstring final_path(const std::wstring& full) {
  const auto handle = look_up(full);
  if (!handle) return L"";
  std::wstring found =
      text_from([&](wchar_t* text, DWORD room) { return GetFinalPathNameByHandleW(handle.get(), text, room, 0); });
  // That is `\\?\C:\...` on a local disk. A network drive keeps its letter, since the user knows it by that.
  found = found.size() > 5 && found[5] == L':' ? found.substr(4) : full;
  const std::wstring listed =
      text_from([&](wchar_t* text, DWORD room) { return GetLongPathNameW(found.c_str(), text, room); });
  return listed.empty() ? found : listed;
}

uint64_t joined(DWORD high, DWORD low) { return uint64_t{high} << 32 | low; }

// Both of the structs that describe a file have these members.
template <class Facts>
FileStamp stamp_from(const Facts& facts) {
  return {.identity = joined(facts.ftCreationTime.dwHighDateTime, facts.ftCreationTime.dwLowDateTime),
          .written =
              static_cast<int64_t>(joined(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime)),
          .size = joined(facts.nFileSizeHigh, facts.nFileSizeLow)};
}

}  // namespace

File open_file(const std::string& path, Access access) {
  const int mode = access == Access::read        ? _O_RDONLY
                   : access == Access::overwrite ? _O_WRONLY | _O_CREAT | _O_TRUNC
                                                 : _O_WRONLY | _O_CREAT | _O_EXCL;
  const int descriptor = _wopen(widen(path).c_str(), mode | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
  if (descriptor == -1) {
    if ((attributes_of(path) & FILE_ATTRIBUTE_DIRECTORY) != 0) errno = EISDIR;
    return nullptr;
  }
  File file(_fdopen(descriptor, access == Access::read ? "rb" : "wb"));
  if (!file) _close(descriptor);
  return file;
}

// Windows refuses while any program has either file open. A virus scanner or a game that watches the file does so for a
// moment, so this tries for a second.
std::error_code replace_file(const std::string& draft, const std::string& target) {
  for (DWORD pause = 1;; pause *= 2) {
    if (MoveFileExW(widen(draft).c_str(), widen(target).c_str(), MOVEFILE_REPLACE_EXISTING) != 0) return {};
    const DWORD error = GetLastError();
    if (pause > 512 || (error != ERROR_ACCESS_DENIED && error != ERROR_SHARING_VIOLATION))
      return {static_cast<int>(error), std::system_category()};
    Sleep(pause);
  }
}

// On a folder, that attribute only says that it has an icon of its own.
bool is_read_only(const std::string& path) {
  return (attributes_of(path) & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)) == FILE_ATTRIBUTE_READONLY;
}

// The full path of `NUL` is `\\.\NUL`, and a pipe's is `\\.\pipe\NAME`.
bool is_stream(const std::string& path) { return full_path(path).starts_with(LR"(\\.\)"); }

// A file is opened only if it is a link. While it is open, an editor cannot rename a new one into its place.
FileStamp stamp_of(const std::string& path) {
  WIN32_FILE_ATTRIBUTE_DATA own{};
  if (GetFileAttributesExW(widen(path).c_str(), GetFileExInfoStandard, &own) == 0) return {};
  if ((own.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) == 0) return stamp_from(own);
  BY_HANDLE_FILE_INFORMATION target{};
  return GetFileInformationByHandle(look_up(widen(path)).get(), &target) != 0 ? stamp_from(target) : FileStamp{};
}

bool has_drives() { return true; }

std::string with_slashes(std::string path) {
  std::ranges::replace(path, '\\', '/');
  return path;
}

// MinGW's std::filesystem::absolute would take `\\server\share` for a folder on the current drive.
std::string absolute_path(const std::string& path) {
  const std::wstring full = full_path(path);
  return full.empty() ? path : with_slashes(narrow(full));
}

std::string canonical_path(const std::string& path) {
  std::wstring full = full_path(path);
  if (full.empty()) return path;
  // The longest part that exists is looked up, and the rest stays as it is. Opening a pipe would use it up.
  for (size_t end = is_stream(path) ? 0 : full.size(); end > 2 && end != std::wstring::npos;
       end = full.rfind(L'\\', end - 1)) {
    const std::wstring found = final_path(full.substr(0, end));
    if (found.empty()) continue;
    full.replace(0, end, found);
    break;
  }
  if (full.size() > 1 && full[1] == L':') CharUpperBuffW(full.data(), 1);
  return with_slashes(narrow(full));
}

std::string listed_name(const std::string& path) {
  std::string written = path.substr(path.find_last_of("/\\:") + 1);
  if (written == "." || written == ".." || written.find_first_of("*?") != std::string::npos) return written;
  WIN32_FIND_DATAW entry{};
  const HANDLE search = FindFirstFileW(widen(path).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return written;
  FindClose(search);
  return narrow(entry.cFileName);
}

std::string cache_folder() {
  const std::string state = state_folder();
  return state.empty() ? "" : state + "/cache";
}

std::string state_folder() {
  const std::wstring local =
      text_from([](wchar_t* text, DWORD room) { return GetEnvironmentVariableW(L"LOCALAPPDATA", text, room); });
  return local.empty() ? "" : with_slashes(narrow(local)) + "/ruse";
}

}  // namespace ruse::platform
