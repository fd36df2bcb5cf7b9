#include "tools/simulation/compound_text.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "tools/common/text.h"

namespace ruse::tools {

std::optional<std::string> format_compound(const Tables& tables, ruse_type type, const void* value,
                                           const ShowPart& show) {
  const vm::TypeInfo& info = tables.types[type];
  const auto* bytes = static_cast<const uint8_t*>(value);
  std::vector<std::string> parts;
  switch (info.kind) {
    case vm::TypeKind::optional:
      if (entity_in(tables, type, value)) return std::nullopt;
      return bytes[info.element_offset] != 0 ? show(info.element, bytes) : "none";
    case vm::TypeKind::structure:
      for (const vm::FieldInfo& field : tables.fields[info.fields]) {
        parts.push_back(fmt::format("{}{}{}", text_of(tables, field.name), field.name != 0 ? ": " : "",
                                    show(field.type, bytes + field.offset)));
      }
      return fmt::format("{}({})", shown_name(tables, info), joined(parts, ", "));
    case vm::TypeKind::list:
    case vm::TypeKind::map: {
      // The bytes may come from a recording, which is not trusted.
      const size_t count = std::min(load_value<uint32_t>(value), info.capacity);
      const auto item = [&](ruse_type part, uint32_t offset, size_t index) {
        return show(part, bytes + offset + index * tables.types[part].size);
      };
      for (size_t index = 0; index < count; ++index) {
        const std::string key = info.kind == vm::TypeKind::map ? item(info.key, info.key_offset, index) + ": " : "";
        parts.push_back(key + item(info.element, info.element_offset, index));
      }
      return "[" + joined(parts, ", ") + "]";
    }
    default: return std::nullopt;
  }
}

}  // namespace ruse::tools
