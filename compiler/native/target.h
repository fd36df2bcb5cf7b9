// The machines that Ruse makes code for.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace ruse::native {

enum class Architecture : uint8_t { x86_64, arm64, wasm32 };
enum class ObjectFormat : uint8_t { elf, coff, mach_o, wasm };

struct Target {
  Architecture architecture{};
  ObjectFormat format{};
  std::string triple;  // in LLVM's own spelling
  bool uses_codeview = false;
  std::string cpu, features;  // empty for the oldest of its kind

  [[nodiscard]] uint32_t pointer_size() const { return architecture == Architecture::wasm32 ? 4 : 8; }
};

// Throws a Failure unless Ruse knows the triple: LLVM ends the process on some that it would accept.
// A triple for macOS without a version takes it from MACOSX_DEPLOYMENT_TARGET, as C compilers do.
Target parse_target(std::string_view triple);

}  // namespace ruse::native
