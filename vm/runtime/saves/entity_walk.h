#pragma once

#include "vm/runtime/state/scrub.h"

namespace ruse::vm {

// Puts replace(entity) in place of each entity in a value, other than `none`.
template <class Replace>
void replace_entities(const Program& program, uint32_t type, uint8_t* value, const Replace& replace) {
  if (!program.holds_entities(type)) return;
  const TypeInfo& info = program.tables().types[type];
  switch (info.kind) {
    case TypeKind::entity:
      if (load<ruse_entity>(value) != RUSE_NO_ENTITY) store<ruse_entity>(value, replace(load<ruse_entity>(value)));
      break;
    case TypeKind::optional: replace_entities(program, info.element, value, replace); break;
    case TypeKind::structure:
      for (const FieldInfo& field : program.tables().fields[info.fields])
        replace_entities(program, field.type, value + field.offset, replace);
      break;
    default:
      for (uint32_t index = 0; index < item_count(info, value); ++index) {
        if (info.kind == TypeKind::map)
          replace_entities(program, info.key, value + info.key_offset + index * program.size_of(info.key), replace);
        replace_entities(program, info.element, value + info.element_offset + index * program.size_of(info.element),
                         replace);
      }
  }
}

}  // namespace ruse::vm
