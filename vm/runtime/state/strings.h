// A world's strings: its program's literals, and those that the game has added.
#pragma once

#include "vm/runtime/program/program.h"

namespace ruse::vm {

// The game's strings are numbered apart, so that their numbers do not depend on the program.
inline constexpr ruse_string first_game_string = 1U << 31;

struct Strings {
  explicit Strings(const ruse_allocator& allocator) : text(allocator), rows(allocator), index(allocator) {}

  [[nodiscard]] bool has(const Program& program, ruse_string string) const {
    return string < program.literal_count() || string - first_game_string < rows.size();
  }
  // Empty for a number that is no string. A zero follows the text.
  [[nodiscard]] View<char> text_of(const Program& program, ruse_string string) const {
    if (!has(program, string)) return view_of("");
    return string < first_game_string ? program.strings()[string] : own()[string - first_game_string];
  }
  // no_index if there is none.
  [[nodiscard]] ruse_string find(const Program& program, View<char> wanted) const {
    if (const uint32_t string = program.find_string(wanted); string < program.literal_count()) return string;
    const uint32_t row = index.find(own(), wanted);
    return row != no_index ? first_game_string + row : no_index;
  }

  // Makes room for `count` more strings, with `size` bytes between them.
  [[nodiscard]] bool reserve_more(uint64_t count, uint64_t size) {
    return text.size() + size + count < first_game_string && text.reserve_more(size + count) &&
           rows.reserve_more(count) && index.reserve(own(), rows.size() + count);
  }
  // Needs room, unless the string is there already.
  ruse_string intern(const Program& program, View<char> wanted) {
    if (const ruse_string string = find(program, wanted); string != no_index) return string;
    const auto row = static_cast<uint32_t>(rows.size());
    rows.add(StringInfo{static_cast<uint32_t>(text.size()), wanted.size()});
    text.append(wanted.data(), wanted.size());
    text.add('\0');
    index.add(own(), row);
    return first_game_string + row;
  }

  [[nodiscard]] StringRows own() const { return {{rows.data(), static_cast<uint32_t>(rows.size())}, text.data()}; }

  Array<char> text;
  Array<StringInfo> rows;
  StringIndex index;
};

}  // namespace ruse::vm
