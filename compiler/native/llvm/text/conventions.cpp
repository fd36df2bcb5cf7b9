#include "compiler/native/llvm/text/conventions.h"

namespace ruse::native {

std::string function_attributes(const Target& target) {
  const bool is_arm = target.architecture == Architecture::arm64;
  std::string attributes = "nounwind uwtable";
  // Apple, and Microsoft on ARM64, require the frame pointer to lead to a frame record at all times, since their
  // profilers and crash reporters follow it. With "non-leaf", LLVM could keep data in that register in a leaf.
  if (is_arm || target.format == ObjectFormat::mach_o) attributes += R"( "frame-pointer"="all")";
  // These keep the promises of the flags below.
  if (is_arm && target.format == ObjectFormat::elf) {
    attributes += R"( "branch-target-enforcement" "sign-return-address"="non-leaf" "sign-return-address-key"="a_key")";
  }
  return attributes;
}

// An ELF linker marks a program as protected only if every object in it is, so one object without the note would
// turn the protection off for the whole game. Processors without it take the added instructions for no-ops.
std::vector<std::string_view> protection_flags(const Target& target) {
  if (target.format != ObjectFormat::elf) return {};
  if (target.architecture == Architecture::arm64) {
    return {R"(!{i32 8, !"branch-target-enforcement", i32 1})", R"(!{i32 8, !"sign-return-address", i32 1})"};
  }
  return {R"(!{i32 8, !"cf-protection-branch", i32 1})", R"(!{i32 8, !"cf-protection-return", i32 1})"};
}

}  // namespace ruse::native
