#include "compiler/link/linker.h"

#include "compiler/link/code.h"
#include "compiler/link/tables.h"
#include "vm/format/string_numbers.h"

namespace ruse::link {
namespace {

// Makes room for all at once. False if that is more than an image can hold.
bool reserve(bytecode::Object& program, std::span<const Input> groups) {
  uint64_t bytes = 0;
  const auto count = [&]<class Row>(std::vector<Row>& table, auto rows_of) {
    size_t rows = table.size();
    for (const Input& group : groups) rows += rows_of(group.object);
    bytes += rows * sizeof(Row);
    if (bytes <= vm::max_image_size) table.reserve(rows);
  };
#define RUSE_COUNT(Row, name) count(program.tables.name, [](const auto& object) { return object.tables.name.size(); });
  RUSE_TABLES(RUSE_COUNT)
#undef RUSE_COUNT
#define RUSE_COUNT(Row, name) count(program.code.name, [](const auto& object) { return object.code.name.size(); });
  RUSE_CODE_TABLES(RUSE_COUNT)
#undef RUSE_COUNT
  return bytes <= vm::max_image_size;
}

}  // namespace

bool link(Input& program, std::span<Input> groups, const bytecode::ForEach& for_each) {
  if (!reserve(program.object, groups)) return false;
  size_t agents = 0;
  for (const Input& group : groups) agents += group.imports.agents.size();
  program.object.tables.agents.resize(agents);

  TableLinker tables(program.object.tables);
  std::vector<Relocation> relocations;
  relocations.reserve(groups.size());
  for (Input& group : groups) {
    Relocation& relocation = relocations.emplace_back(Relocation{.imports = group.imports});
#define RUSE_START(Row, name) \
  relocation.firsts[static_cast<size_t>(vm::Table::name)] = static_cast<uint32_t>(program.object.code.name.size());
    RUSE_CODE_TABLES(RUSE_START)
#undef RUSE_START
    tables.add(group.object.tables, relocation);
    add_bytecode(program.object.code, group.object.code, relocation);
    const Tables& own = group.object.tables;
    const vm::StringInfo name = own.strings[own.agents.front().name];
    add_ir(program.module, std::move(group.module), vm::hashed_number(&own.text[name.offset], name.size), relocation);
    group.object = {};
  }
  const std::span<uint8_t> code = program.object.code.code;
  for_each(groups.size(), [&](size_t number) {
    const size_t end = number + 1 < groups.size() ? relocations[number + 1].first(vm::Table::code) : code.size();
    relocate_code(code.first(end).subspan(relocations[number].first(vm::Table::code)), relocations[number]);
  });
  return true;
}

}  // namespace ruse::link
