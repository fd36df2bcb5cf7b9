// The Windows API, and the UTF-16 that it speaks. Its narrow functions would need a game to have chosen UTF-8.
#pragma once

#ifndef NOMINMAX
#define NOMINMAX
#endif
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <string>
#include <string_view>

namespace ruse::platform {

// In both directions, what is not valid becomes U+FFFD.
inline std::wstring widen(std::string_view text) {
  std::wstring wide(text.size(), L'\0');
  const int size = static_cast<int>(text.size());
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, text.data(), size, wide.data(), size));
  return wide;
}

inline std::string narrow(std::wstring_view wide) {
  std::string text(3 * wide.size(), '\0');
  const int size = static_cast<int>(wide.size());
  text.resize(WideCharToMultiByte(CP_UTF8, 0, wide.data(), size, text.data(), 3 * size, nullptr, nullptr));
  return text;
}

// Waits a moment for the handler of a Ctrl-C that has just been typed. Windows runs that on a new thread.
void wait_for_interrupt_handler();

}  // namespace ruse::platform
