#include "vm/runtime/program/program.h"

#include "vm/core/float_mode.h"
#include "vm/runtime/base/text.h"
#include "vm/runtime/program/engine.h"

namespace ruse::vm {
namespace {

WorkingAllocator working_allocator(ruse_allocator& allocator) {
  return {&allocator, [](void* user, size_t size) { return allocate(*static_cast<ruse_allocator*>(user), size); },
          [](void* user, void* block, size_t size) { release(*static_cast<ruse_allocator*>(user), block, size); }};
}

// Runs the entries that set starting values, which need no world.
class Initialiser {
 public:
  explicit Initialiser(const Program& program) : program_(program) {}

  // All of them share one budget, which grows with the bytes that they set.
  [[nodiscard]] bool prepare(uint64_t size) {
    const ProgramTables& tables = program_.tables();
    const auto budget = static_cast<uint32_t>(std::min<uint64_t>(4096 + size / 64, UINT32_MAX));
    const auto refuse = [](Context*, Service, uint32_t, int64_t, uint8_t*) { return Fault::corrupt_state; };
    if (!engine_.prepare(program_, budget, refuse, nullptr) || !bindings_.fill(tables.externs.size()) ||
        !senses_.fill(tables.keys.size()) || !lanes_.fill(tables.lanes.size())) {
      return false;
    }
    for (uint32_t*& lane : lanes_) lane = &bound_;
    Context& context = engine_.context;
    context.bindings = bindings_.data();
    context.senses = senses_.data();
    context.lanes = lanes_.data();
    context.team_of = &zero_;
    context.generations = &zero_;
    context.due = &due_;
    context.latest_records = &latest_record_;
    context.resume_points = &resume_point_;
    context.work_budget = static_cast<int64_t>(least_work * 8 + size * 16);
    refuel(context);
    return true;
  }

  [[nodiscard]] bool initialise_team(uint8_t* team) {
    alignas(AgentHeader) uint8_t header[sizeof(AgentHeader)] = {};
    engine_.context.teams = team;
    return run(program_.tables().program.initialise_team_entry, header);
  }

  [[nodiscard]] bool initialise_agent(uint32_t type, uint8_t* agent, uint8_t* team) {
    const AgentInfo& info = program_.tables().agents[type];
    for (const CarriedKey& key : program_.tables().carried_keys[info.keys]) {
      const KeyKind kind = program_.tables().keys[key.key].kind;
      if (kind == KeyKind::sense) senses_[key.key] = {agent + key.offset, info.size, 0};
      if (kind == KeyKind::world)
        senses_[key.key].base = program_.new_world_senses().data() + program_.world_offset(key.key);
    }
    engine_.context.teams = team;
    engine_.context.key_offsets = program_.key_offsets(type);
    return run(info.initialise_entry, agent);
  }

 private:
  bool run(uint32_t entry, uint8_t* agent) {
    Context& context = engine_.context;
    context.agents = agent;
    program_.run(entry, context, agent, agent, 0);
    return context.fault == Fault::none;
  }

  const Program& program_;
  Engine engine_{program_.allocator};
  Array<Binding> bindings_{program_.allocator};
  Array<SenseSource> senses_{program_.allocator};
  Array<uint32_t*> lanes_{program_.allocator};
  uint32_t zero_ = 0, bound_ = 0;
  int32_t due_ = 0;
  uint16_t latest_record_ = 0;
  uint8_t resume_point_ = 0;
};

}  // namespace

ruse_status Program::load(const void* bytecode, size_t size, const NativeProgram* native, ruse_error* error) {
  if (size > max_image_size) return fail(error, RUSE_ERROR_FORMAT, "this is too large to be Ruse bytecode");
  ImageError problem;
  uint32_t memory_size = 0;
  const auto* file = static_cast<const uint8_t*>(bytecode);
  if (!measure_image(file, size, memory_size, problem)) return fail(error, RUSE_ERROR_FORMAT, problem.message);
  if (!memory_.reserve(memory_size + 1, Growth::exact)) return fail_for_memory(error);
  // The runtime can write no image of an older version, so that is kept as it is.
  if (vm::load<ImageHeader>(file).version != image_version) {
    if (!old_file_.reserve(size, Growth::exact)) return fail_for_memory(error);
    old_file_.append(file, size);
  }

  ruse_allocator lent = allocator;
  if (!open_image(file, memory_.data(), working_allocator(lent), image, problem)) {
    if (problem.kind == ImageError::Kind::out_of_memory) return fail_for_memory(error);
    return fail(error, RUSE_ERROR_FORMAT, problem.message);
  }
  native_ = native;
  scans = best_scans();
  if (!string_index_.reserve(strings(), tables().strings.size()) ||
      !literal_index_.reserve(tables().literal_numbers, tables().literal_numbers.size()) || !index_values() ||
      !index_agent_types() || !action_paths.prepare(tables()) || !lay_out_world_senses() || !names.prepare() ||
      !handles.prepare()) {
    return fail_for_memory(error);
  }
  return make_blanks(error);
}

bool Program::write_file(Array<uint8_t>& file) const {
  if (old_file_.empty()) return vm::write_file(image, file);
  if (!file.reserve(old_file_.size(), Growth::exact)) return false;
  file.assign(old_file_);
  return true;
}

bool write_file(const Image& image, Array<uint8_t>& file) {
  const size_t room = room_to_write(image);
  if (room == 0 || !file.reserve(room, Growth::exact)) return false;
  file.extend(write_image(image, file.data()));
  return true;
}

ruse_position Program::position(uint32_t row) const {
  if (row >= tables().positions.size()) return {"", 0, 0};
  const Position& at = tables().positions[row];
  return {text(at.file), at.line, at.column};
}

bool Program::index_agent_types() {
  const ProgramTables& all = tables();
  Array<uint32_t> keys(allocator), senses(allocator);
  if (!agent_types_.fill(all.agents.size()) || !is_carried_.fill(all.keys.size()) || !keys.fill(all.keys.size()) ||
      !senses.fill(all.keys.size())) {
    return false;
  }
  for (uint32_t type = 0; type < all.agents.size(); ++type) {
    const AgentInfo& info = all.agents[type];
    uint32_t key_count = 0, sense_count = 0;
    for (const CarriedKey& carried : all.carried_keys[info.keys]) {
      const KeyInfo& key = all.keys[carried.key];
      is_carried_[carried.key] = 1;
      keys[key_count++] = carried.key;
      if (is_sensed(key.kind)) senses[sense_count++] = carried.key;
      agent_types_[type].has_shared_keys |= key.kind == KeyKind::shared;
      agent_types_[type].shares_entities |= key.kind == KeyKind::shared && holds_entities(key.type);
    }
    if (!key_table_.add_row({keys.data(), key_count}) || !sense_table.add_row({senses.data(), sense_count}) ||
        !lane_table.add_row(all.indices[info.lanes]) || !event_table_.add_row(all.indices[info.events])) {
      return false;
    }
  }
  if (!key_offsets_.fill(key_table_.cell_count()) || !is_watched_.fill(key_table_.cell_count())) return false;
  for (uint32_t type = 0; type < all.agents.size(); ++type) {
    const Range rows = all.agents[type].keys;
    for (uint32_t row = rows.first; row < rows.first + rows.count; ++row) {
      const CarriedKey& carried = all.carried_keys[row];
      const KeyInfo& key = all.keys[carried.key];
      const auto cell = key_table_.start(type) + carried.key;
      if (lies_in_agent(key.kind)) key_offsets_[cell] = carried.offset;
      // Version 1 says only whether any type watches it.
      const bool is_watched = all.key_uses.empty() ? key.watched != 0 : (all.key_uses[row] & KeyUse::watched) != 0;
      is_watched_[cell] = is_watched || key.kind == KeyKind::timer;
    }
  }
  return true;
}

uint32_t Program::measure_walk(const TypeInfo& type) const {
  constexpr uint64_t each_part = 16;
  uint64_t work = each_part + type.size / 16;
  if (type.kind == TypeKind::optional) work += work_to_walk(type.element);
  if (type.kind == TypeKind::list || type.kind == TypeKind::map) work += work_to_walk(type.element) * type.capacity;
  if (type.kind == TypeKind::map) work += work_to_walk(type.key) * type.capacity;
  if (type.kind == TypeKind::structure) {
    for (const FieldInfo& field : tables().fields[type.fields]) work += work_to_walk(field.type);
  }
  return static_cast<uint32_t>(std::min<uint64_t>(work, UINT32_MAX));
}

bool Program::index_values() {
  const ProgramTables& all = tables();
  if (!holds_entities_.fill(all.types.size()) || !walk_work_.fill(all.types.size())) return false;
  for (uint32_t index = 0; index < all.types.size(); ++index) {
    const TypeInfo& type = all.types[index];
    bool holds = type.kind == TypeKind::entity;
    if (type.kind == TypeKind::optional || type.kind >= TypeKind::list) holds = holds_entities(type.element);
    if (type.kind == TypeKind::map) holds |= holds_entities(type.key);
    if (type.kind == TypeKind::structure) {
      for (const FieldInfo& field : all.fields[type.fields]) holds |= holds_entities(field.type);
    }
    holds_entities_[index] = holds;
    walk_work_[index] = measure_walk(type);
  }

  for (const SpawnInfo& spawn : all.spawns) largest_spawn = std::max(largest_spawn, size_of(spawn.values_type));
  largest_value = all.program.event_size;
  for (const KeyInfo& key : all.keys) largest_value = std::max(largest_value, size_of(key.type));

  // Enough for any usual values, so that a print seldom has to allocate.
  constexpr uint64_t spare = 4096, per_byte = 16, most = 1U << 20;
  for (const FormatInfo& format : all.formats) {
    uint64_t length = spare + per_byte * size_of(format.values_type);
    for (const uint32_t piece : all.indices[format.pieces]) length += all.strings[piece].size;
    longest_print = std::max(longest_print, static_cast<uint32_t>(std::min(length, most)));
  }
  return true;
}

bool Program::lay_out_world_senses() {
  const View<WorldSenseInfo> senses = tables().world_senses;
  if (senses.empty()) return true;
  if (!world_offsets_.fill(tables().keys.size())) return false;
  uint64_t size = 0;
  for (const WorldSenseInfo& sense : senses)
    world_offsets_[sense.key] = static_cast<uint32_t>(std::exchange(size, size + round_up(key_size(sense.key), 8)));
  // A sense with no bytes needs an address all the same.
  if (size > INT32_MAX || !new_world_senses_.fill(std::max<uint64_t>(size, 8))) return false;
  for (const WorldSenseInfo& sense : senses)
    copy_bytes(new_world_senses_.data() + world_offset(sense.key), tables().constants.data() + sense.start,
               sense.start_size);
  return true;
}

ruse_status Program::make_blanks(ruse_error* error) {
  const uint64_t team_size = round_up(tables().program.team_size, 8);
  uint64_t size = team_size;
  for (uint32_t type = 0; type < tables().agents.size(); ++type) {
    agent_types_[type].blank = static_cast<size_t>(size);
    size += tables().agents[type].size;
    if (tables().agents[type].starts_shared_keys != 0)
      agent_types_[type].blank_team = static_cast<size_t>(std::exchange(size, size + team_size));
  }
  const DefaultFloatMode float_mode;
  Initialiser initialiser(*this);
  if (!blanks_.fill(size) || !initialiser.prepare(size)) return fail_for_memory(error);
  bool done = initialiser.initialise_team(blanks_.data());
  for (uint32_t type = 0; done && type < tables().agents.size(); ++type) {
    uint8_t* team = blanks_.data() + agent_types_[type].blank_team;
    if (tables().agents[type].starts_shared_keys != 0) copy_bytes(team, new_team(), static_cast<size_t>(team_size));
    done = initialiser.initialise_agent(type, blanks_.data() + agent_types_[type].blank, team);
  }
  return done ? RUSE_OK : fail(error, RUSE_ERROR_FORMAT, "the bytecode faults while it sets starting values");
}

}  // namespace ruse::vm
