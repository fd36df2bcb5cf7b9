// What people are shown for a full name: the shortest tail that means it. These take the tables in any kind of array,
// and give a string.
#pragma once

#include <algorithm>

#include "vm/format/tables.h"

namespace ruse::vm {

template <class AnyTables>
auto first_short_name(const AnyTables& tables, uint32_t name) {
  return std::partition_point(tables.short_names.begin(), tables.short_names.end(),
                              [&](const ShortName& row) { return row.name < name; });
}

template <class AnyTables>
uint32_t short_name(const AnyTables& tables, NameKind kind, uint32_t name) {
  for (auto row = first_short_name(tables, name); row != tables.short_names.end() && row->name == name; ++row) {
    if (row->kind == kind) return row->text;
  }
  return name;
}

// For a name whose kind is not at hand. A string that is no full name comes back as it is.
template <class AnyTables>
uint32_t short_name(const AnyTables& tables, uint32_t name) {
  const auto row = first_short_name(tables, name);
  return row != tables.short_names.end() && row->name == name ? row->text : name;
}

constexpr NameKind name_kind(const AgentInfo& /*row*/) { return NameKind::agent; }
constexpr NameKind name_kind(const KeyInfo& /*row*/) { return NameKind::key; }
constexpr NameKind name_kind(const EventInfo& /*row*/) { return NameKind::event; }
constexpr NameKind name_kind(const ExternInfo& /*row*/) { return NameKind::external; }
constexpr NameKind name_kind(const TypeInfo& /*row*/) { return NameKind::type; }
constexpr NameKind name_kind(const NodeInfo& row) {
  return row.kind == NodeKind::stack ? NameKind::agent : NameKind::behaviour;
}

template <class AnyTables, class Row>
  requires requires(const Row& row) { name_kind(row); }
uint32_t short_name(const AnyTables& tables, const Row& row) {
  return short_name(tables, name_kind(row), row.name);
}

}  // namespace ruse::vm
