// The tables about names: how they are shown, which of them are private, and what a script has renamed.
//
// The `name` of an agent type, a key, an event, an extern, a type or a behaviour's node is its full name, such as
// `enemies.imp.rage`. So is each name inside it: `std.targets.KeepTarget(std.targets.nearest_foe)`.
#pragma once

#include <cstdint>

namespace ruse::vm {

// Each kind of declaration has names of its own.
enum class NameKind : uint32_t { agent, key, event, external, type, behaviour, state, field, member };

// The shortest text that means a full name in this program. Rows are in order of name and kind, and a name with no path
// in it has none. See short_names.h.
struct ShortName {
  NameKind kind{};
  uint32_t name = 0, text = 0;
};

// A declaration that the game sees by its full name alone.
struct PrivateName {
  NameKind kind{};
  uint32_t name = 0;
};

// A `renamed` line. For a declaration, `after` is its full name without arguments, and `before` is the old one or a
// tail of it. For a state, a field or a member, both are bare.
struct RenameInfo {
  NameKind kind{};
  uint32_t owner = 0;  // the full name of the machine, struct, event or enum that has the part; else empty
  uint32_t before = 0, after = 0;
};

#define RUSE_NAMING_TABLES(X)   \
  X(ShortName, short_names)     \
  X(PrivateName, private_names) \
  X(RenameInfo, renames)

}  // namespace ruse::vm
