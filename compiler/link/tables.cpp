#include "compiler/link/tables.h"

#include <algorithm>
#include <cassert>

namespace ruse::link {
namespace {

using vm::Table;

// Changes each reference in a row to the program's row: see references.h.
struct RowRelocator {
  void row(Table table, uint32_t& index) const { index = to.row(table, index); }
  void rows(Table table, uint32_t& first, uint32_t /*count*/) const { first += to.first(table); }
  void constants(uint32_t& offset, uint32_t /*size*/) const { offset += to.first(Table::constants); }
  // It reads the object's indices, since several rows may share them.
  void list(Table table, uint32_t& first, uint32_t count) const {
    for (uint32_t index = first; index < first + count; ++index)
      program.indices[to.first(Table::indices) + index] = to.row(table, object.indices[index]);
    first += to.first(Table::indices);
  }

  Tables& program;
  const Tables& object;
  const Relocation& to;
};

// What the object's code has found out about the declarations that it shares with the program.
void add_uses(Tables& program, const Tables& object, const ir::Imports& imports) {
  assert(object.keys.size() == imports.keys.size() && object.externs.size() == imports.externs.size());
  for (size_t row = 0; row < object.keys.size(); ++row)
    program.keys[imports.keys[row]].watched |= object.keys[row].watched;
  for (size_t row = 0; row < object.externs.size(); ++row)
    program.externs[imports.externs[row]].used |= object.externs[row].used;
  program.program.scratch_size = std::max(program.program.scratch_size, object.program.scratch_size);
}

}  // namespace

void TableLinker::add(const Tables& object, Relocation& to) {
  constexpr size_t alignment = 8;
  program_.constants.resize((program_.constants.size() + alignment - 1) / alignment * alignment);
#define RUSE_START(Row, name) to.firsts[static_cast<size_t>(Table::name)] = static_cast<uint32_t>(program_.name.size());
  RUSE_TABLES(RUSE_START)
#undef RUSE_START
  merger_.add(object, to);
  add_uses(program_, object, to.imports);

  const auto copy = [&](auto table) {
    (program_.*table).insert((program_.*table).end(), (object.*table).begin(), (object.*table).end());
  };
  copy(&Tables::constants);
  copy(&Tables::indices);
  copy(&Tables::key_uses);

  const RowRelocator relocator{program_, object, to};
  const auto append = [&](auto table) {
    for (const auto& row : object.*table) vm::visit_references((program_.*table).emplace_back(row), relocator);
  };
  const auto append_all = [&](auto... tables) { (append(tables), ...); };
  append_all(&Tables::positions, &Tables::fields, &Tables::nodes, &Tables::states, &Tables::children,
             &Tables::carried_keys, &Tables::stacks, &Tables::formats, &Tables::options, &Tables::traces,
             &Tables::node_shapes, &Tables::state_shapes, &Tables::field_shapes, &Tables::arms, &Tables::labels,
             &Tables::shape_mentions, &Tables::shared_cleanups, &Tables::spawns, &Tables::destroys, &Tables::questions);
  for (size_t row = 0; row < object.agents.size(); ++row) {
    vm::AgentInfo& agent = program_.agents[to.imports.agents[row]] = object.agents[row];
    vm::visit_references(agent, relocator);
    std::ranges::sort(std::span(program_.indices).subspan(agent.lanes.first, agent.lanes.count));
  }

  // The other tables are merged, or belong to the declarations or to tests.
#define RUSE_ONE(Row, name) +1  // NOLINT(bugprone-macro-parentheses)
  static_assert(0 RUSE_TABLES(RUSE_ONE) == 39, "say above how the new table is linked");
#undef RUSE_ONE
}

}  // namespace ruse::link
