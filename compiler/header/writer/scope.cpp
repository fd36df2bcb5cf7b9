#include "compiler/header/writer/scope.h"

#include <string_view>

namespace ruse::header {
namespace {

// Keywords, the macros that common headers and compilers define, and the types that a member must not hide.
constexpr std::string_view reserved_words =
    " alignas alignof and and_eq asm auto bitand bitor bool break case catch char char8_t char16_t char32_t class "
    "co_await co_return co_yield compl concept const const_cast consteval constexpr constinit continue decltype "
    "default delete do double dynamic_cast else enum explicit export extern false float for friend goto if inline int "
    "long mutable namespace new noexcept not not_eq nullptr operator or or_eq private protected public register "
    "reinterpret_cast requires restrict return short signed sizeof static static_assert static_cast struct switch "
    "template this thread_local throw true try typedef typeid typename typeof union unsigned using virtual void "
    "volatile wchar_t while xor xor_eq "
    "NULL EOF complex errno far i386 interface linux near small stderr stdin stdout unix "
    "int32_t ruse_agent_type ruse_entity ruse_event ruse_key ruse_program ruse_string ruse_time ruse_vec3 ";

}  // namespace

std::string Scope::claim(std::string wanted) {
  if (reserved_words.find(' ' + wanted + ' ') != std::string_view::npos) wanted += '_';
  while (!taken_.insert(wanted).second) wanted += '_';
  return wanted;
}

}  // namespace ruse::header
