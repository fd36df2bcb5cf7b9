#include "vm/runtime/state/sightings.h"

#include "vm/runtime/state/scrub.h"

namespace ruse::vm {

bool note_seen(State& state, uint32_t type, const uint8_t* value) {
  const Program& program = state.program;
  if (!program.holds_entities(type)) return true;
  const ProgramTables& tables = program.tables();
  const TypeInfo& info = tables.types[type];
  if (info.kind == TypeKind::entity || is_optional_entity(tables, info))
    return state.entities.note_seen(load<ruse_entity>(value)) || load<ruse_entity>(value) == RUSE_NO_ENTITY;
  if (info.kind == TypeKind::optional) return value[info.element_offset] == 0 || note_seen(state, info.element, value);
  bool are_alive = true;
  if (info.kind == TypeKind::structure) {
    for (const FieldInfo& field : tables.fields[info.fields])
      are_alive &= note_seen(state, field.type, value + field.offset);
    return are_alive;
  }
  for (uint32_t index = 0, count = item_count(info, value); index < count; ++index) {
    if (info.kind == TypeKind::map)
      are_alive &= note_seen(state, info.key, value + info.key_offset + index * program.size_of(info.key));
    are_alive &= note_seen(state, info.element, value + info.element_offset + index * program.size_of(info.element));
  }
  return are_alive;
}

}  // namespace ruse::vm
