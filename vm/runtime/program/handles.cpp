#include "vm/runtime/program/handles.h"

#include "vm/runtime/base/text_hash.h"
#include "vm/runtime/program/program.h"

namespace ruse::vm {
namespace {

static_assert(static_cast<uint32_t>(NameKind::event) + 1 == handle_kind_count);

uint32_t named_handle(NameKind kind, const char* name) {
  const uint64_t hash = hash_of(view_of(name)) + static_cast<uint32_t>(kind);
  return static_cast<uint32_t>(hash % INT32_MAX) | 1U << 31;
}

}  // namespace

uint32_t Handles::row_count(NameKind kind) const {
  const ProgramTables& tables = program_.tables();
  if (kind == NameKind::key) return tables.keys.size();
  return kind == NameKind::agent ? tables.agents.size() : tables.events.size();
}

uint32_t Handles::full_name(NameKind kind, uint32_t row) const {
  const ProgramTables& tables = program_.tables();
  if (kind == NameKind::key) return tables.keys[row].name;
  return kind == NameKind::agent ? tables.agents[row].name : tables.events[row].name;
}

bool Handles::prepare() {
  const ProgramTables& tables = program_.tables();
  // No compiler writes more, but a forged image could give a million rows one long name.
  uint64_t bytes_left = uint64_t{program_.size_of_tables()} * 64;
  for (const NameKind kind : {NameKind::agent, NameKind::key, NameKind::event}) {
    for (uint32_t row = 0; row < row_count(kind); ++row) {
      const bool has_tails = kind == NameKind::key && tables.keys[row].kind != KeyKind::timer;
      for (const char* name = program_.text(full_name(kind, row)); name != nullptr;) {
        const size_t size = std::strlen(name);
        if (size > bytes_left) break;
        bytes_left -= size;
        if (!names_.reserve_more(1)) return false;
        names_.add(uint64_t{named_handle(kind, name)} << 32 | static_cast<uint32_t>(name - tables.text.data()));
        const char* dot = has_tails ? std::strchr(name, '.') : nullptr;
        name = dot != nullptr ? dot + 1 : nullptr;
      }
      if (bytes_left < tables.strings[full_name(kind, row)].size) break;
    }
  }
  std::partial_sort(names_.begin(), names_.end(), names_.end());
  return true;
}

uint32_t Handles::find(NameKind kind, const char* name) const {
  uint32_t namesakes = 0;
  if (kind == NameKind::key) {
    program_.names.for_each(kind, name, [&](uint32_t row, Fit) {
      namesakes += program_.tables().keys[row].kind != KeyKind::timer ? 1 : 0;
    });
  }
  if (namesakes > 1) return named_handle(kind, name);
  const uint32_t row = program_.names.find(kind, name);
  return row != no_index ? of_row(kind, row) : no_index;
}

uint32_t Handles::of_row(NameKind kind, uint32_t row) const {
  if (row < first_retired_[static_cast<uint32_t>(kind)].load(std::memory_order_relaxed)) return row;
  return named_handle(kind, program_.text(full_name(kind, row)));
}

uint32_t Handles::row_of(NameKind kind, uint32_t handle) const {
  if (!is_named_handle(handle)) return handle < row_count(kind) ? handle : no_index;
  return program_.names.find(kind, name_of(kind, handle));
}

const char* Handles::name_of(NameKind kind, uint32_t handle) const {
  const auto text_of = [&](const uint64_t* entry) { return &program_.tables().text[static_cast<uint32_t>(*entry)]; };
  const uint64_t* first = std::lower_bound(names_.begin(), names_.end(), uint64_t{handle} << 32);
  const uint64_t* end = std::upper_bound(first, names_.end(), uint64_t{handle} << 32 | UINT32_MAX);
  if (first == end || named_handle(kind, text_of(first)) != handle) return nullptr;
  // If two names have one hash, it is better to refuse both than to take one for the other.
  const bool is_one_name =
      std::all_of(first, end, [&](const uint64_t& entry) { return std::strcmp(text_of(&entry), text_of(first)) == 0; });
  return is_one_name ? text_of(first) : nullptr;
}

Handles::KeyChoice Handles::choose_key(uint32_t type, const char* name) const {
  KeyChoice choice;
  uint64_t best = 0;
  program_.names.for_each(NameKind::key, name, [&](uint32_t row, Fit fit) {
    const uint64_t is_no_timer = program_.tables().keys[row].kind != KeyKind::timer ? 1 : 0;
    const uint64_t is_carried = program_.carries(type, row) ? 1 : 0;
    const uint64_t rank = is_no_timer << 33 | is_carried << 32 | fit;
    if (rank == best) choice.rival = row;
    if (rank > best) choice = {row};
    best = std::max(best, rank);
  });
  return choice;
}

void Handles::retire_rows(NameKind kind, uint32_t first) const {
  std::atomic<uint32_t>& retired = first_retired_[static_cast<uint32_t>(kind)];
  uint32_t seen = retired.load(std::memory_order_relaxed);
  while (first < seen && !retired.compare_exchange_weak(seen, first, std::memory_order_relaxed)) {
  }
}

}  // namespace ruse::vm
