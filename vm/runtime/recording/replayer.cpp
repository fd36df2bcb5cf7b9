#include "vm/runtime/recording/replayer.h"

#include "vm/runtime/saves/format.h"
#include "vm/runtime/world/budget.h"
#include "vm/runtime/world/checks.h"

namespace ruse::vm {

ruse_status Replayer::open(const void* recording, size_t size, ruse_error* error) {
  RUSE_TRY(reader_.open(recording, size, error));
  RUSE_TRY(create_world(error));
  for (RecordKind kind = RecordKind::bind; kind != RecordKind::state;) {
    Record record = reader_.take();
    kind = record.kind;
    const bool belongs = kind == RecordKind::bind || kind == RecordKind::state;
    if (const ruse_status status = belongs ? play(kind, record.fields) : refuse_record(); status != RUSE_OK)
      return fail(error, status, {"the recording's start cannot be played: ", world_->error.message});
  }
  return RUSE_OK;
}

ruse_status Replayer::create_world(ruse_error* error) {
  Fields start = reader_.take().fields;
  ruse_world_def world_def = ruse_world_def_default();
  world_def.allocator = def.allocator;
  world_def.budget = start.word();
  const uint32_t turns = world_def.budget != RUSE_SHARED_BUDGET ? world_def.budget : full_turns;
  if (turns > def.max_budget) {
    return fail(error, RUSE_ERROR_FORMAT,
                {"the recording's budget, ", turns, ", is over the limit of ", def.max_budget});
  }
  world_def.max_requests = start.word();
  world_def.max_requests_per_agent = start.word();
  world_def.no_sleep = start.word() != 0;
  world_def.unbound = static_cast<ruse_unbound>(std::min<uint32_t>(start.word(), RUSE_UNBOUND_FAULTS));
  world_def.hooks = relayed_hooks(*this, reader_.version() != 1 ? start.word() : 0);

  Array<ruse_binding> bindings(def.allocator);
  while (!start.is_empty()) {
    if (!bindings.reserve_more(1) || !relays_.reserve(bindings.size() + 1)) return fail_for_memory(error);
    const uint32_t parts = start.word();
    bindings.add(ruse_binding{start.text(), nullptr, nullptr,
                              (parts & BindingParts::function) != 0 ? relay_function : nullptr,
                              (parts & BindingParts::start) != 0 ? relay_start : nullptr, relay_end});
  }
  for (ruse_binding& binding : bindings) binding.user = &relays_.add(Relay{this, binding.name});
  world_def.bindings = bindings.data();
  world_def.binding_count = bindings.size();

  Record first = reader_.take();
  if (!start.is_whole() || first.kind != RecordKind::program)
    return fail(error, RUSE_ERROR_FORMAT, "the recording is corrupt at its start");
  const View<uint8_t> bytecode = first.fields.rest();
  const ruse_program* program = nullptr;
  RUSE_TRY(load_program(bytecode, program, error));
  RUSE_TRY(ruse_world_create(program, &world_def, &world_, error));
  world_->host->is_replaying = world_->host->trusts_rows = true;
  world_->host->replays_version_1 = reader_.version() == 1;
  return world_->host->add_double(*program, bytecode) ? RUSE_OK : fail_for_memory(error);
}

ruse_status Replayer::load_program(View<uint8_t> bytecode, const ruse_program*& program, ruse_error* error) {
  const uint32_t number = program_count_++;
  if (def.program_for != nullptr) program = def.program_for(def.user, number, bytecode.data(), bytecode.size());
  if (program != nullptr) return RUSE_OK;
  if (!programs_.reserve_more(1)) return fail_for_memory(error);
  ruse_program* loaded = nullptr;
  RUSE_TRY(ruse_program_load(bytecode.data(), bytecode.size(), &def.allocator, &loaded, error));
  program = &*programs_.add(def.allocator, loaded);
  return RUSE_OK;
}

ruse_replay_progress Replayer::step() {
  while (!has_ended()) {
    tick_ = ruse_world_tick_count(world_) - (is_in_tick_ ? 1 : 0);
    auto [kind, fields] = reader_.take();
    ruse_status status = play(kind, fields);
    world_->host->keeps_faults = kind == RecordKind::keep_faults;
    if (status == RUSE_OK && !fields.is_whole()) status = refuse_record();
    if (status != RUSE_OK) {
      const bool is_damaged = status == RUSE_ERROR_FORMAT || status == RUSE_ERROR_MEMORY;
      end(is_damaged ? RUSE_REPLAY_DAMAGED : RUSE_REPLAY_DIFFERS, {world_->error.message});
    }
    if (has_ended()) break;
    if (kind == RecordKind::ticked) return RUSE_REPLAY_TICKED;
    if (kind == RecordKind::program) return RUSE_REPLAY_RELOADED;
    if (kind == RecordKind::state || kind == RecordKind::load) return RUSE_REPLAY_LOADED;
  }
  return ending_;
}

ruse_status Replayer::play(RecordKind kind, Fields& fields) {
  const View<uint8_t> all = Fields(fields).rest();
  switch (kind) {
    case RecordKind::start: return refuse_record();
    case RecordKind::program: return reload(all);
    case RecordKind::state: return load_state(*world_->host, all, &world_->error);
    case RecordKind::request: return make_request(fields);
    case RecordKind::bind: return bind(fields);
    case RecordKind::senses: return write_senses(fields);
    case RecordKind::load: return ruse_world_load(world_, all.data(), all.size());
    case RecordKind::load_agent: return ruse_agent_load(world_, all.data(), all.size(), relay_map, this, nullptr);
    case RecordKind::tick: is_in_tick_ = true; return ruse_world_tick(world_, static_cast<ruse_time>(fields.number()));
    case RecordKind::ticked:
      is_in_tick_ = false;
      compare_hash(all);
      break;
    case RecordKind::string: {
      ruse_string string = 0;
      return ruse_string_intern(world_, fields.text(), &string);
    }
    case RecordKind::note: {
      const char* tag = fields.text();
      const View<uint8_t> bytes = fields.rest();
      if (def.on_note != nullptr) def.on_note(def.user, tag, bytes.data(), bytes.size());
      break;
    }
    case RecordKind::nested:
    case RecordKind::answer: end(RUSE_REPLAY_DIFFERS, {"the game was called then, and is not now"}); break;
    case RecordKind::keep_faults:
    case RecordKind::source:
    case RecordKind::name: break;
    case RecordKind::end: end(RUSE_REPLAY_COMPLETE); break;
    case RecordKind::none:
      end(reader_.is_damaged() ? RUSE_REPLAY_DAMAGED : RUSE_REPLAY_CUT_SHORT, {"its bytes fail their checks"});
  }
  return RUSE_OK;
}

ruse_status Replayer::reload(View<uint8_t> bytecode) {
  const ruse_program* program = nullptr;
  RUSE_TRY(load_program(bytecode, program, &world_->error));
  if (!world_->host->add_double(*program, bytecode)) return fail_for_memory(&world_->error);
  return ruse_world_reload(world_, program);
}

ruse_status Replayer::bind(Fields& fields) {
  const uint32_t type = fields.word();
  const uint32_t key = fields.word();
  const uint64_t count_plus_one = fields.number();
  if (count_plus_one == 0) return ruse_sense_bind(world_, type, key, nullptr, 0, 0, 0);
  const World& world = world_of(world_);
  if (key >= world.program.tables().keys.size() || count_plus_one - 1 > world.state.places.most_slots())
    return refuse_record();

  // A game may bind anew in every frame, so an array that is no longer bound is used again.
  Array<uint8_t>* array = std::find_if(sense_arrays_.begin(), sense_arrays_.end(), [&](const Array<uint8_t>& values) {
    return std::none_of(world.bound_senses.begin(), world.bound_senses.end(),
                        [&](const BoundSense& sense) { return sense.values == values.data(); });
  });
  if (array == sense_arrays_.end()) {
    if (!sense_arrays_.reserve_more(1)) return fail_for_memory(&world_->error);
    array = &sense_arrays_.add(def.allocator);
  }
  const uint32_t size = world.program.key_size(key);
  if (!array->fill(count_plus_one * size)) return fail_for_memory(&world_->error);
  return ruse_sense_bind(world_, type, key, array->data(), size, size, static_cast<uint32_t>(count_plus_one - 1));
}

ruse_status Replayer::write_senses(Fields& fields) {
  const World& world = world_of(world_);
  const uint32_t index = fields.word();
  const uint64_t first = fields.word();
  const View<uint8_t> values = fields.rest();
  if (index >= world.bound_senses.size()) return refuse_record();
  const BoundSense& sense = world.bound_senses[index];
  if (first * sense.stride + values.size() > uint64_t{sense.count} * sense.stride) return refuse_record();
  // It is one of `sense_arrays_`.
  copy_bytes(const_cast<uint8_t*>(sense.values) + first * sense.stride, values.data(), values.size());
  return RUSE_OK;
}

void Replayer::compare_hash(View<uint8_t> recorded) {
  if (recorded.size() == sizeof(uint64_t) && load<uint64_t>(recorded.data()) != ruse_world_hash(world_))
    end(RUSE_REPLAY_DIFFERS, {"the state hash is not the recorded one"});
}

void Replayer::end(ruse_replay_progress ending, const Pieces& reason) {
  if (has_ended()) return;
  ending_ = ending;
  if (ending != RUSE_REPLAY_DIFFERS && ending != RUSE_REPLAY_DAMAGED) return;
  Text text(error_.message, sizeof error_.message);
  ending == RUSE_REPLAY_DIFFERS ? text.add({"tick ", tick_, " differs: "})
                                : text.add({"the recording cannot be played from tick ", tick_, " on: "});
  text.add(reason);
}

RecordReader& reader_of(ruse_replay* replay) { return replay->reader_; }

}  // namespace ruse::vm
