#include "link/platform.h"

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <vector>

#ifdef _WIN32
#ifndef NOMINMAX
#define NOMINMAX
#endif
#include <winsock2.h>
// These need the types of the one above.
#include <aclapi.h>
#include <bcrypt.h>
#include <sddl.h>
#include <ws2tcpip.h>

#include <memory>
#else
#include <fcntl.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#ifdef __APPLE__
#include <sys/random.h>
#endif
#endif

namespace ruse::game_link {
namespace {

constexpr size_t largest_private_file = 16384;

// Windows keeps paths as UTF-16, and may take a plain string for one in the user's code page.
std::filesystem::path path_from(const std::string& text) { return std::u8string(text.begin(), text.end()); }

std::string text_from(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

}  // namespace

#ifdef _WIN32

namespace {

using Handle = SOCKET;
constexpr int send_flags = 0;

intptr_t open_socket() {
  static const int started = [] {
    WSADATA data;
    return WSAStartup(MAKEWORD(2, 2), &data);
  }();
  return started == 0 ? static_cast<intptr_t>(socket(AF_INET, SOCK_STREAM, 0)) : -1;
}

void close_socket(Handle handle) { closesocket(handle); }
int poll_sockets(pollfd* sockets, int milliseconds) { return WSAPoll(sockets, 1, milliseconds); }
bool would_block() { return WSAGetLastError() == WSAEWOULDBLOCK; }

bool prepare_socket(Handle handle) {
  u_long on = 1;
  SetHandleInformation(reinterpret_cast<HANDLE>(handle), HANDLE_FLAG_INHERIT, 0);
  // Or another program could bind the same port.
  setsockopt(handle, SOL_SOCKET, SO_EXCLUSIVEADDRUSE, reinterpret_cast<const char*>(&on), sizeof on);
  return ioctlsocket(handle, FIONBIO, &on) == 0;
}

bool fill_randomly(std::vector<uint8_t>& bytes) {
  return BCryptGenRandom(nullptr, bytes.data(), static_cast<ULONG>(bytes.size()), BCRYPT_USE_SYSTEM_PREFERRED_RNG) == 0;
}

std::string environment(const wchar_t* name) {
  std::wstring value(GetEnvironmentVariableW(name, nullptr, 0), L'\0');
  value.resize(GetEnvironmentVariableW(name, value.data(), static_cast<DWORD>(value.size())));
  return text_from(value);
}

std::string last_problem() { return std::system_category().message(static_cast<int>(GetLastError())); }

using LocalMemory = std::unique_ptr<void, decltype(&LocalFree)>;

// A user or a group, as `S-1-5-18` or the like. Empty if it is not valid.
std::wstring name_of_account(PSID account) {
  wchar_t* name = nullptr;
  if (account == nullptr || ConvertSidToStringSidW(account, &name) == 0) return L"";
  const LocalMemory memory(name, LocalFree);
  return name;
}

std::wstring own_user() {
  HANDLE token = nullptr;
  if (OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token) == 0) return L"";
  struct {
    TOKEN_USER head;
    BYTE room[SECURITY_MAX_SID_SIZE];
  } user{};
  DWORD size = 0;
  GetTokenInformation(token, TokenUser, &user, sizeof user, &size);
  CloseHandle(token);
  return name_of_account(user.head.User.Sid);
}

// Whether this user owns the file, and its list of rights lets in nobody else. The system and its administrators may
// be listed, since no list keeps them out. A file with no list is open to all.
bool is_private(HANDLE file) {
  PSID owner = nullptr;
  ACL* rights = nullptr;
  PSECURITY_DESCRIPTOR descriptor = nullptr;
  if (GetSecurityInfo(file, SE_FILE_OBJECT, OWNER_SECURITY_INFORMATION | DACL_SECURITY_INFORMATION, &owner, nullptr,
                      &rights, nullptr, &descriptor) != ERROR_SUCCESS)
    return false;
  const LocalMemory memory(descriptor, LocalFree);
  const std::wstring user = own_user();
  if (user.empty() || name_of_account(owner) != user || rights == nullptr) return false;
  for (DWORD number = 0; number < rights->AceCount; ++number) {
    void* found = nullptr;
    if (GetAce(rights, number, &found) == 0) return false;
    auto* entry = static_cast<ACCESS_ALLOWED_ACE*>(found);
    if (entry->Header.AceType == ACCESS_DENIED_ACE_TYPE) continue;
    if (entry->Header.AceType != ACCESS_ALLOWED_ACE_TYPE) return false;
    const PSID account = &entry->SidStart;
    if (name_of_account(account) != user && IsWellKnownSid(account, WinLocalSystemSid) == 0 &&
        IsWellKnownSid(account, WinBuiltinAdministratorsSid) == 0)
      return false;
  }
  return true;
}

}  // namespace

uint32_t own_process() { return GetCurrentProcessId(); }

bool is_process_running(uint32_t process) {
  const HANDLE handle = OpenProcess(SYNCHRONIZE, FALSE, process);
  if (handle == nullptr) return false;
  const bool is_running = WaitForSingleObject(handle, 0) == WAIT_TIMEOUT;
  CloseHandle(handle);
  return is_running;
}

std::string address_folder() {
  if (std::string given = environment(L"RUSE_LINK_FOLDER"); !given.empty()) return given;
  const std::string profile = environment(L"LOCALAPPDATA");
  return profile.empty() ? "" : profile + "\\ruse\\links";
}

std::string write_private_file(const std::string& path, std::string_view text) {
  const std::filesystem::path place = path_from(path);
  std::error_code ignored;
  std::filesystem::create_directories(place.parent_path(), ignored);
  // The user owns it, and has all rights. `P` keeps out the rights that the folder would hand down.
  const std::wstring user = own_user();
  const std::wstring rights = L"O:" + user + L"D:P(A;;FA;;;" + user + L")";
  SECURITY_ATTRIBUTES security{.nLength = sizeof(SECURITY_ATTRIBUTES)};
  if (ConvertStringSecurityDescriptorToSecurityDescriptorW(rights.c_str(), SDDL_REVISION_1,
                                                           &security.lpSecurityDescriptor, nullptr) == 0)
    return "cannot make " + path + " private: " + last_problem();
  const LocalMemory descriptor(security.lpSecurityDescriptor, LocalFree);
  // A file that is there already would keep its own rights.
  DeleteFileW(place.c_str());
  const HANDLE file = CreateFileW(place.c_str(), GENERIC_WRITE | READ_CONTROL, 0, &security, CREATE_NEW,
                                  FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) return "cannot write " + path + ": " + last_problem();
  std::string problem;
  if (!is_private(file)) {
    problem = "the disk of " + path + " keeps no rights, so it is no place for a secret";
  } else if (DWORD count = 0; WriteFile(file, text.data(), static_cast<DWORD>(text.size()), &count, nullptr) == 0) {
    problem = "cannot write " + path + ": " + last_problem();
  }
  CloseHandle(file);
  if (!problem.empty()) DeleteFileW(place.c_str());
  return problem;
}

std::optional<std::string> read_private_file(const std::string& path) {
  const HANDLE file = CreateFileW(path_from(path).c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_DELETE, nullptr,
                                  OPEN_EXISTING, FILE_FLAG_OPEN_REPARSE_POINT, nullptr);
  if (file == INVALID_HANDLE_VALUE) return std::nullopt;
  std::string text(largest_private_file, '\0');
  DWORD size = 0;
  const bool is_read = GetFileType(file) == FILE_TYPE_DISK && is_private(file) &&
                       ReadFile(file, text.data(), static_cast<DWORD>(text.size()), &size, nullptr) != 0;
  CloseHandle(file);
  if (!is_read) return std::nullopt;
  text.resize(size);
  return text;
}

#else

namespace {

using Handle = int;
#ifdef MSG_NOSIGNAL
constexpr int send_flags = MSG_NOSIGNAL;
#else
constexpr int send_flags = 0;
#endif

intptr_t open_socket() { return socket(AF_INET, SOCK_STREAM, 0); }
void close_socket(Handle handle) { close(handle); }
int poll_sockets(pollfd* sockets, int milliseconds) { return poll(sockets, 1, milliseconds); }
bool would_block() { return errno == EAGAIN || errno == EINTR || errno == EINPROGRESS; }

bool prepare_socket(Handle handle) {
#ifdef SO_NOSIGPIPE
  const int on = 1;
  setsockopt(handle, SOL_SOCKET, SO_NOSIGPIPE, &on, sizeof on);
#endif
  return fcntl(handle, F_SETFD, FD_CLOEXEC) == 0 && fcntl(handle, F_SETFL, O_NONBLOCK) == 0;
}

bool fill_randomly(std::vector<uint8_t>& bytes) { return getentropy(bytes.data(), bytes.size()) == 0; }

std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

uint32_t own_process() { return static_cast<uint32_t>(getpid()); }

bool is_process_running(uint32_t process) {
  return process != 0 && process <= INT32_MAX && kill(static_cast<pid_t>(process), 0) == 0;
}

std::string address_folder() {
  if (std::string given = environment("RUSE_LINK_FOLDER"); !given.empty()) return given;
  const std::string home = environment("HOME");
  return home.empty() ? "" : home + "/.local/state/ruse/links";
}

std::string write_private_file(const std::string& path, std::string_view text) {
  const std::filesystem::path folder = std::filesystem::path(path).parent_path();
  std::error_code ignored;
  std::filesystem::create_directories(folder.parent_path(), ignored);
  struct stat status{};
  if ((mkdir(folder.c_str(), S_IRWXU) != 0 && errno != EEXIST) || stat(folder.c_str(), &status) != 0)
    return "cannot make " + folder.string() + ": " + std::strerror(errno);
  if (status.st_uid != geteuid() || (status.st_mode & (S_IWGRP | S_IWOTH)) != 0)
    return "other users can write to " + folder.string() + ", so it is no place for a secret";
  unlink(path.c_str());
  const int file = open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, S_IRUSR | S_IWUSR);
  const bool is_written = file != -1 && write(file, text.data(), text.size()) == static_cast<ssize_t>(text.size());
  std::string problem = is_written ? "" : "cannot write " + path + ": " + std::strerror(errno);
  if (file != -1) close(file);
  if (!is_written) unlink(path.c_str());
  return problem;
}

std::optional<std::string> read_private_file(const std::string& path) {
  const int file = open(path.c_str(), O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
  if (file == -1) return std::nullopt;
  struct stat status{};
  const bool is_private = fstat(file, &status) == 0 && S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
                          (status.st_mode & (S_IRWXG | S_IRWXO)) == 0;
  std::string text(largest_private_file, '\0');
  const ssize_t size = is_private ? read(file, text.data(), text.size()) : -1;
  close(file);
  if (size < 0) return std::nullopt;
  text.resize(size);
  return text;
}

#endif

namespace {

sockaddr_in loopback(uint16_t port) {
  sockaddr_in address{};
  address.sin_family = AF_INET;
  address.sin_port = htons(port);
  address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
  return address;
}

int at_most_a_mebibyte(size_t size) { return static_cast<int>(std::min<size_t>(size, 1 << 20)); }

}  // namespace

Socket::Socket(intptr_t handle) : handle_(handle) {
  if (handle_ == -1) return;
  // A tick's few bytes should not wait for those of the next.
  const int on = 1;
  setsockopt(static_cast<Handle>(handle_), IPPROTO_TCP, TCP_NODELAY, reinterpret_cast<const char*>(&on), sizeof on);
  if (!prepare_socket(static_cast<Handle>(handle_))) close_socket(static_cast<Handle>(std::exchange(handle_, -1)));
}

Socket::~Socket() {
  if (handle_ != -1) close_socket(static_cast<Handle>(handle_));
}

Socket Socket::listen() {
  Socket made(open_socket());
  const sockaddr_in address = loopback(0);
  const auto handle = static_cast<Handle>(made.handle_);
  if (!made || bind(handle, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
      ::listen(handle, 16) != 0)
    return {};
  return made;
}

// If nobody listens there, the first `send` or `receive` may be what tells of it.
Socket Socket::connect(uint16_t port) {
  Socket made(open_socket());
  const sockaddr_in address = loopback(port);
  const auto handle = static_cast<Handle>(made.handle_);
  if (!made || (::connect(handle, reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 && !would_block()))
    return {};
  pollfd waited{handle, POLLOUT, 0};
  if (poll_sockets(&waited, 1000) <= 0) return {};
  return made;
}

Socket Socket::accept() const {
  return Socket(static_cast<intptr_t>(::accept(static_cast<Handle>(handle_), nullptr, nullptr)));
}

uint16_t Socket::port() const {
  sockaddr_in address{};
  socklen_t size = sizeof address;
  getsockname(static_cast<Handle>(handle_), reinterpret_cast<sockaddr*>(&address), &size);
  return ntohs(address.sin_port);
}

ptrdiff_t Socket::receive(void* bytes, size_t size) const {
  const ptrdiff_t count = recv(static_cast<Handle>(handle_), static_cast<char*>(bytes), at_most_a_mebibyte(size), 0);
  return count > 0 ? count : count < 0 && would_block() ? 0 : -1;
}

ptrdiff_t Socket::send(const void* bytes, size_t size) const {
  const ptrdiff_t count =
      ::send(static_cast<Handle>(handle_), static_cast<const char*>(bytes), at_most_a_mebibyte(size), send_flags);
  return count >= 0 ? count : would_block() ? 0 : -1;
}

void Socket::wait(int milliseconds) const {
  pollfd waited{static_cast<Handle>(handle_), POLLIN, 0};
  poll_sockets(&waited, milliseconds);
}

std::string absolute_path(const std::string& path) {
  // MinGW would take `\\server\share` for a folder on the current drive.
  if (path.starts_with("\\\\") || path.starts_with("//")) return path;
  std::error_code ignored;
  return text_from(std::filesystem::absolute(path_from(path), ignored));
}

void remove_file(const std::string& path) {
  std::error_code ignored;
  std::filesystem::remove(path_from(path), ignored);
}

std::string random_hex(size_t digits) {
  std::vector<uint8_t> bytes(digits);
  if (!fill_randomly(bytes)) return "";
  std::string text;
  for (const uint8_t byte : bytes) text += "0123456789abcdef"[byte % 16];
  return text;
}

}  // namespace ruse::game_link
