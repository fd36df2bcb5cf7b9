#include "compiler/lower/tables/layout.h"

#include <algorithm>
#include <numeric>

#include "compiler/lower/tables/catalogue.h"
#include "compiler/lower/tables/hash.h"
#include "compiler/lower/tables/limit.h"

namespace ruse::lower {
namespace {

using vm::TypeKind;

constexpr size_t max_leaves = 8;

Layout scalar_layout(TypeKind kind, ir::Width width, uint32_t size) {
  Layout layout{.kind = kind, .size = size, .alignment = size, .is_small = true, .is_scalar = true};
  layout.leaves = {{0, width}};
  layout.holds_entities = kind == TypeKind::entity;
  return layout;
}

}  // namespace

Layouts::Layouts(Catalogue& catalogue) : catalogue_(catalogue) {
  add(scalar_layout(TypeKind::boolean, ir::Width::flag, 1), "bool");
  add(scalar_layout(TypeKind::integer, ir::Width::i32, 4), "int");
  add(scalar_layout(TypeKind::real, ir::Width::f32, 4), "float");
  add(scalar_layout(TypeKind::time, ir::Width::i64, 8), "time");
  Layout vec3{.kind = TypeKind::vec3, .is_small = true};
  for (int axis = 0; axis < 3; ++axis) vec3.fields.push_back({&real(), append(vec3, real(), 1, "vec3")});
  add(std::move(vec3), "vec3");
  add(scalar_layout(TypeKind::string, ir::Width::i32, 4), "string");
  add(scalar_layout(TypeKind::entity, ir::Width::i64, 8), "entity");
}

const Layout& Layouts::of(const model::Type* type) {
  if (type->kind <= TypeKind::entity) return built_in(type->kind);
  if (const auto found = by_type_.find(type); found != by_type_.end()) return *found->second;
  if (++depth_ > max_nesting) {
    throw OverLimit{catalogue_.latest_span(), "types are nested more than 256 levels deep here"};
  }
  const Layout& layout = lay_out(*type);
  catalogue_.tables().types[layout.row].name = catalogue_.string(type->full_name);
  --depth_;
  by_type_.emplace(type, &layout);
  return layout;
}

const Layout& Layouts::lay_out(const model::Type& type) {
  switch (type.kind) {
    case TypeKind::optional: return optional(type.name, of(type.element));
    case TypeKind::list: return container(type.name, nullptr, of(type.element), type.capacity);
    case TypeKind::map: {
      const Layout& key = of(type.key);
      return container(type.name, &key, of(type.element), type.capacity);
    }
    case TypeKind::enumeration: {
      const auto& fields = catalogue_.tables().fields;
      const vm::Range members = range_at_end(fields, type.members.size());
      for (const model::Member& member : type.members) {
        catalogue_.add_field({catalogue_.string(member.name), integer().row, static_cast<uint32_t>(member.value)});
      }
      std::vector<uint32_t> order(members.count);
      std::iota(order.begin(), order.end(), 0U);
      std::ranges::sort(order, {},
                        [&](uint32_t member) { return std::pair(fields[members.first + member].offset, member); });
      const Layout& layout = add(scalar_layout(TypeKind::enumeration, ir::Width::i32, 4), type.name, members);
      catalogue_.tables().types[layout.row].key_offset = catalogue_.indices(order).first;
      return layout;
    }
    default: {
      std::vector<NamedLayout> fields;
      fields.reserve(type.members.size());
      for (const model::Member& member : type.members) fields.push_back({member.name, &of(member.type)});
      return structure(type.name, fields);
    }
  }
}

const Layout& Layouts::record(const std::vector<NamedLayout>& fields) {
  std::string identity;
  for (const NamedLayout& field : fields) {
    identity.append(field.name).append(":").append(std::to_string(field.layout->row)).append(",");
  }
  const Layout*& known = records_[identity];
  if (known == nullptr) known = &structure("", fields);
  return *known;
}

std::vector<NamedLayout> Layouts::named(const model::Variables& fields) {
  std::vector<NamedLayout> named;
  named.reserve(fields.size());
  for (const model::Variable* field : fields) named.push_back({field->name, &of(field->type)});
  return named;
}

const Layout& Layouts::list_of(const Layout& element, uint32_t capacity) {
  return container("list", nullptr, element, capacity);
}

const Layout& Layouts::structure(const std::string& name, const std::vector<NamedLayout>& fields) {
  Layout layout{.kind = TypeKind::structure, .is_small = true};
  const vm::Range range = range_at_end(catalogue_.tables().fields, fields.size());
  // A struct's field always has a default, and an event's only if it declares one.
  for (const NamedLayout& field : fields) {
    const uint32_t offset = append(layout, *field.layout, 1, name);
    layout.fields.push_back({field.layout, offset});
    layout.signature = Hash().add(layout.signature).add(field.name).value();
    catalogue_.add_field({catalogue_.string(field.name), field.layout->row, offset},
                         {.start = name.empty() ? vm::no_start : vm::empty_start});
  }
  return add(std::move(layout), name, range);
}

const Layout& Layouts::optional(const std::string& name, const Layout& element) {
  Layout layout{.kind = TypeKind::optional, .element = &element, .is_small = true};
  append(layout, element, 1, name);
  layout.is_scalar = element.is_plain_entity();
  if (!layout.is_scalar) layout.element_offset = append(layout, boolean(), 1, name);
  return add(std::move(layout), name);
}

const Layout& Layouts::container(const std::string& name, const Layout* key, const Layout& element, uint32_t capacity) {
  Layout layout{
      .kind = key != nullptr ? TypeKind::map : TypeKind::list, .element = &element, .key = key, .capacity = capacity};
  append(layout, integer(), 1, name);
  if (key != nullptr) layout.key_offset = append(layout, *key, capacity, name);
  layout.element_offset = append(layout, element, capacity, name);
  return add(std::move(layout), name);
}

uint32_t Layouts::append(Layout& whole, const Layout& part, uint32_t count, const std::string& name) const {
  const auto offset = static_cast<uint32_t>(align_up(whole.size, part.alignment));
  const uint64_t end = offset + uint64_t{part.size} * count;
  if (end > vm::max_agent_size) {
    throw OverLimit{catalogue_.latest_span(),
                    (name.empty() ? "these values take" : "a `" + name + "` takes") + " more than the limit of 1 MiB",
                    "use smaller lists and maps"};
  }
  whole.has_padding |= part.has_padding || offset != whole.size;
  whole.holds_entities |= part.holds_entities;
  whole.size = static_cast<uint32_t>(end);
  whole.alignment = std::max(whole.alignment, part.alignment);
  whole.signature = Hash().add(whole.signature).add(part.signature).add(count).value();
  whole.is_small &= part.is_small && whole.leaves.size() + part.leaves.size() <= max_leaves;
  if (whole.is_small) {
    for (const Layout::Leaf& leaf : part.leaves) whole.leaves.push_back({offset + leaf.offset, leaf.width});
  }
  return offset;
}

const Layout& Layouts::add(Layout layout, const std::string& name, vm::Range fields) {
  const auto size = static_cast<uint32_t>(align_up(layout.size, layout.alignment));
  layout.has_padding |= size != layout.size;
  layout.size = size;
  layout.signature = Hash().add(layout.signature).add(name).value();
  layout.row = add_row(catalogue_.tables().types, {.kind = layout.kind,
                                                   .name = catalogue_.string(name),
                                                   .size = layout.size,
                                                   .alignment = layout.alignment,
                                                   .element = layout.element ? layout.element->row : vm::no_index,
                                                   .key = layout.key ? layout.key->row : vm::no_index,
                                                   .capacity = layout.capacity,
                                                   .element_offset = layout.element_offset,
                                                   .key_offset = layout.key_offset,
                                                   .fields = fields});
  return layouts_.emplace_back(std::move(layout));
}

}  // namespace ruse::lower
