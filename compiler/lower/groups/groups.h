// Lowering a large program in groups of agent types, which can be compiled side by side and kept in a cache.
//
// A group has its own copy of every behaviour and function that its types can reach, so it needs nothing of another
// group. One more module has the declarations and the tests of the whole program, and the linker adds the groups to
// that.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "compiler/ir/imports.h"
#include "compiler/lower/lower.h"
#include "compiler/lower/program/families.h"

namespace ruse::lower {

class Unit;
struct Roster;

// Places in Program::agents, rising.
using Members = std::vector<uint32_t>;

// Groups have about `size` families each. Where one ends follows from the names near it, so a new type moves few
// others.
std::vector<Members> form_groups(std::span<const Family> families, std::span<const std::string_view> full_names,
                                 uint32_t size);
std::vector<Members> form_groups(const model::Program& program, uint32_t size);

// What a group needs of the program's declarations, and adds to them. It goes by full names, which stay the same while
// other modules are edited.
struct Linkage {
  std::vector<std::string> keys, events, externs, timers;
  std::vector<model::GameName> names;  // those that are from code
};

struct Group {
  model::Program program;  // only its types, and the keys, events and externs that they use
  std::shared_ptr<Roster> roster;
  Linkage linkage;
  ir::Imports imports;  // all but the members are filled in by `lower_declarations`
  // Two groups lower to the same module if they have the same description, and the same files by name and text.
  std::string description;
  std::vector<uint32_t> files;
  std::vector<const void*> things;  // of the model, in the order of the description
};

// Its calls throw an OverLimit as `lower` does. Threads may share the const ones.
class GroupLowering {
 public:
  // The options must not ask for version 1.
  GroupLowering(const model::Program& program, const syntax::Sources& sources, const Options& options);
  ~GroupLowering();
  GroupLowering(const GroupLowering&) = delete;
  GroupLowering& operator=(const GroupLowering&) = delete;

  // This is much quicker than lowering the group.
  [[nodiscard]] Group survey(const Members& members) const;
  [[nodiscard]] ir::Module lower(const Group& group, ir::Exports& exports) const;
  // For each group in the order of linking, with the tables that it has come to.
  void add_exports(const Group& group, const ir::Exports& exports, const vm::Tables<ir::Vector>& tables);
  // Comes last. It needs only the members and the linkage of each group.
  ir::Module lower_declarations(std::span<Group> groups);

 private:
  struct Whole;
  std::unique_ptr<Whole> whole_;
};

}  // namespace ruse::lower
