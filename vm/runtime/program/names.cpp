#include "vm/runtime/program/names.h"

#include <bit>

#include "vm/runtime/program/program.h"

namespace ruse::vm {
namespace {

// FNV-1a.
constexpr uint32_t first_name_hash = 2166136261U;
uint32_t mix_into_name_hash(uint32_t hash, char byte) { return (hash ^ static_cast<uint8_t>(byte)) * 16777619U; }

// The hash of a name has two parts. This first one is of what follows its dotted name, such as arguments. The paths in
// those are left out, so that any tails give the same. `is` names a behaviour with or without its arguments.
uint32_t hash_arguments(NameKind kind, const char* arguments) {
  uint32_t hash = mix_into_name_hash(first_name_hash, static_cast<char>(kind));
  if (kind == NameKind::behaviour) return hash;
  for (uint32_t before_name = hash; *arguments != '\0'; ++arguments) {
    hash = *arguments == '.' ? before_name : mix_into_name_hash(hash, *arguments);
    if (!is_in_dotted_name(*arguments)) before_name = hash;
  }
  return hash;
}

// The second part is of the dotted name, from its end, so that one pass gives the hash of every tail.
uint32_t hash_backwards(uint32_t hash, const char* name, size_t size) {
  while (size != 0) hash = mix_into_name_hash(hash, name[--size]);
  return hash;
}

}  // namespace

bool Names::prepare() {
  const ProgramTables& tables = program_.tables();
  Array<uint16_t> added_kinds(entries_.allocator());
  if (!private_kinds_.fill(tables.strings.size()) || !added_kinds.fill(tables.strings.size())) return false;
  for (const PrivateName& row : tables.private_names) private_kinds_[row.name] |= bit_of(row.kind);

  // Of rows with the very same name, only the first can be found.
  bool has_room = true;
  const auto add_once = [&](NameKind kind, uint32_t row, uint32_t name) {
    if (name == 0 || (added_kinds[name] & bit_of(kind)) != 0) return;
    added_kinds[name] |= bit_of(kind);
    has_room = has_room && add(kind, row, name);
  };
  const auto add_all = [&](auto rows) {
    for (uint32_t row = 0; row < rows.size(); ++row) add_once(name_kind(rows[row]), row, rows[row].name);
  };
  add_all(tables.agents);
  add_all(tables.keys);
  add_all(tables.events);
  add_all(tables.externs);
  add_all(tables.types);
  for (uint32_t row = 0; row < tables.nodes.size(); ++row) {
    if (is_behaviour(tables.nodes[row].kind)) add_once(NameKind::behaviour, row, tables.nodes[row].name);
  }

  if (!has_room || !buckets_.fill(std::bit_ceil(entries_.size()))) return false;
  for (auto link = static_cast<uint32_t>(entries_.size()); link != 0; --link) {
    Entry& entry = entries_[link - 1];
    entry.next = std::exchange(buckets_[entry.hash & (buckets_.size() - 1)], link);
  }
  return true;
}

bool Names::add(NameKind kind, uint32_t row, uint32_t name) {
  const char* text = program_.text(name);
  size_t start = dotted_name_size(text);
  for (uint32_t hash = hash_arguments(kind, text + start);; hash = mix_into_name_hash(hash, text[--start])) {
    if (start != 0 && text[start - 1] != '.') continue;
    if (!entries_.reserve_more(1)) return false;
    entries_.add(Entry{hash, kind, row, name, 0});
    if (start == 0) return true;
  }
}

uint32_t Names::hash_of(NameKind kind, const char* name) {
  const size_t size = dotted_name_size(name);
  return hash_backwards(hash_arguments(kind, name + size), name, size);
}

Fit Names::fit(NameKind kind, uint32_t full_name, const char* name) const {
  const Fit how_well = vm::fit(program_.text(full_name), name);
  return how_well < whole_name && is_private(kind, full_name) ? 0 : how_well;
}

uint32_t Names::find(NameKind kind, const char* name) const {
  uint32_t found = no_index;
  uint64_t best = 0;
  for_each(kind, name, [&](uint32_t row, Fit how_well) {
    // A behaviour may be called what a key is, and its timer must not take that name from the key.
    const bool is_timer = kind == NameKind::key && program_.tables().keys[row].kind == KeyKind::timer;
    const uint64_t rank = how_well + (is_timer ? 0 : uint64_t{1} << 32);
    if (rank >= best) found = rank > best ? row : no_index;
    best = std::max(best, rank);
  });
  return found;
}

const char* Names::shortest(uint32_t full_name) const {
  return program_.text(short_name(program_.tables(), full_name));
}

RunChoice Names::find_assignment(uint32_t type, const char* name) const {
  const ProgramTables& tables = program_.tables();
  const View<StackInfo> stacks = tables.stacks[tables.agents[type].stacks];
  RunChoice found;
  Fit best = 0;
  for (uint32_t stack = 0; stack < stacks.size(); ++stack) {
    const View<uint32_t> behaviours = tables.indices[stacks[stack].behaviours];
    for (uint32_t behaviour = 0; behaviour < behaviours.size(); ++behaviour) {
      const uint32_t full_name = behaviours[behaviour];
      const Fit how_well = fit(NameKind::behaviour, full_name, name);
      if (how_well > best) {
        best = how_well;
        found = {stack, behaviour, {full_name, no_index}};
      } else if (how_well != 0 && how_well == best && full_name != found.rivals[0]) {
        found = {no_index, 0, {found.rivals[0], full_name}};
      }
    }
  }
  return found;
}

bool Names::is_a_full_name(const char* name, size_t size) const {
  const uint32_t hash = hash_backwards(hash_arguments(NameKind::behaviour, ""), name, size);
  for (uint32_t link = buckets_[hash & (buckets_.size() - 1)]; link != 0; link = entries_[link - 1].next) {
    const Entry& entry = entries_[link - 1];
    if (entry.hash != hash || entry.kind != NameKind::behaviour) continue;
    const char* text = program_.text(entry.name);
    if (dotted_name_size(text) == size && std::memcmp(text, name, size) == 0) return true;
  }
  return false;
}

// Only the path itself tells where the behaviour's name ends and a state's begins, so each tail is tried in turn.
const char* Names::after_behaviour(uint32_t full_name, const char* path) const {
  const char* full = program_.text(full_name);
  const size_t full_size = dotted_name_size(full);
  for (size_t start = 0; start < full_size; ++start) {
    if (start != 0 && full[start - 1] != '.') continue;
    const size_t size = full_size - start;
    if (std::strncmp(full + start, path, size) != 0) continue;
    const char* rest = path + size;
    if (is_in_dotted_name(*rest) && *rest != '.') continue;
    if (start != 0 && (is_private(NameKind::behaviour, full_name) || is_a_full_name(path, size))) continue;
    if (*rest != '(') return rest;
    // The arguments in a behaviour's name are names themselves, so the first `)` ends them.
    const char* end = std::strchr(rest, ')');
    return end != nullptr && vm::fit(full + full_size, rest, end + 1) != 0 ? end + 1 : nullptr;
  }
  return nullptr;
}

}  // namespace ruse::vm
