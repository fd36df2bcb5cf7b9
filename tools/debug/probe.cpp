#include "tools/debug/probe.h"

#include <cstring>

#include "tools/common/failure.h"
#include "tools/common/programs.h"
#include "tools/debug/display.h"
#include "tools/debug/target.h"
#include "tools/odds/situation.h"
#include "tools/replay/rebuild.h"

namespace ruse::tools {

driver::Compilation check_with_text(Twin& twin, const std::map<uint32_t, std::string>& texts) {
  const syntax::Sources& sources = twin.replay().sources();
  syntax::Sources stored;
  for (uint32_t file = 0; file < sources.count(); ++file)
    stored.add(sources.name(file),
               std::string(sources.contents(file)) + (texts.contains(file) ? '\n' + texts.at(file) : ""));
  driver::Options options = options_to_read(stored);
  options.warnings = false;
  options.last_stage = driver::Stage::check;
  return driver::compile(stored.path(0), options);
}

driver::Compilation check_with_probe(Twin& twin, ruse_entity agent, const std::string& file,
                                     const std::string& declarations, const std::string& step) {
  const syntax::Sources& sources = twin.replay().sources();
  const uint32_t home = driver::find_file(sources, file).value_or(0);
  driver::Compilation plain = check_with_text(twin, {{home, declarations + probe_declaration(step, "")}});
  ruse_agent_info about;
  if (!plain.succeeded() || !ruse_agent_describe(twin.world(), agent, &about)) return plain;
  const model::Agent* base = find_replacing(*plain.program, twin.simulation(), about.type);
  if (base == nullptr) return plain;
  const uint32_t its_file = driver::find_file(sources, plain.sources.name(base->span.file)).value_or(0);
  if (its_file == home) return check_with_text(twin, {{home, declarations + probe_declaration(step, base->name)}});

  // The frame's file need not know of the agent, so the probe stands beside that, and imports its step.
  const std::string& full_name =
      (*std::ranges::find(plain.program->agents, probe_name, &model::Agent::name))->full_name;
  const std::string module = full_name.substr(0, full_name.rfind('.'));
  return check_with_text(twin,
                         {{home, declarations + "\naction ProbeStep_ { do " + step + " }\n"},
                          {its_file, "import " + module + probe_declaration(module + ".ProbeStep_", base->name)}});
}

driver::Program load_with_probe(driver::Compilation& compilation, lower::Tracing tracing) {
  isolate_probe(*compilation.program);
  const std::vector<const model::Test*>& tests = compilation.program->tests;
  const bool is_test = !tests.empty() && tests.back()->name == probe_name;
  driver::generate(compilation,
                   {.lowering = {.tracing = tracing, .tests = is_test}, .optimise = false, .keeps_ir = false});
  require_compiled(compilation);
  return load_or_fail(compilation);
}

std::optional<ruse_key> same_key_in(Twin& twin, const Tables& tables, ruse_key key) {
  const Tables& theirs = twin.tables();
  const auto* same = std::find_if(theirs.keys.begin(), theirs.keys.end(), [&](const vm::KeyInfo& other) {
    return other.kind == tables.keys[key].kind &&
           std::strcmp(text_of(theirs, other.name), text_of(tables, tables.keys[key].name)) == 0;
  });
  return same != theirs.keys.end() ? std::optional<ruse_key>(same - theirs.keys.begin()) : std::nullopt;
}

void Counterparts::pair(ruse_entity original, ruse_entity counterpart) {
  counterparts_[original] = counterpart;
  originals_[counterpart] = original;
}

void Counterparts::spawn_all() {
  ruse_entity entity = RUSE_NO_ENTITY;
  while ((entity = ruse_entity_next(twin_.world(), entity)) != RUSE_NO_ENTITY) counterpart_of(entity);
  has_all_ = true;
}

void Counterparts::destroy_those_gone() {
  for (const auto& [counterpart, original] : originals_) {
    if (!ruse_entity_alive(twin_.world(), original) && ruse_entity_alive(own_.world(), counterpart))
      own_.require(ruse_entity_destroy(own_.world(), counterpart));
  }
}

ruse_entity Counterparts::counterpart_of(ruse_entity original) {
  if (const auto known = counterparts_.find(original); known != counterparts_.end()) return known->second;
  if (has_all_) return RUSE_NO_ENTITY;  // it is gone
  ruse_entity counterpart = RUSE_NO_ENTITY;
  own_.require(ruse_entity_spawn(own_.world(), &counterpart));
  pair(original, counterpart);
  return counterpart;
}

ruse_entity Counterparts::original_of(ruse_entity counterpart) const {
  const auto known = originals_.find(counterpart);
  return known != originals_.end() ? known->second : RUSE_NO_ENTITY;
}

std::vector<uint8_t> Counterparts::bring_in(ruse_type type, const Parcel& parcel) {
  return open_parcel(own_.world(), type, parcel, [this](ruse_entity entity) { return counterpart_of(entity); });
}

Parcel Counterparts::take_out(ruse_type type, const void* value) const {
  return make_parcel(own_.world(), type, value, [this](ruse_entity entity) { return original_of(entity); });
}

Probe::Probe(Twin& twin, ruse_entity agent, Simulation& own, Counterparts& counterparts)
    : twin_(twin), agent_(agent), own_(own), counterparts_(counterparts) {
  own.require(ruse_world_tick(own.world(), ruse_agent_now(twin.world(), agent)));
  probe_ = own.spawn(ruse_agent_type_find(own.program(), probe_name), 0);
  counterparts.pair(agent, probe_);
}

std::string Probe::copy_keys() {
  const Tables& ours = own_.tables();
  std::string missing;
  const vm::AgentInfo& type = ours.agents[ruse_agent_type_find(own_.program(), probe_name)];
  for (const vm::CarriedKey& carried : ours.carried_keys[type.keys]) {
    const vm::KeyInfo& key = ours.keys[carried.key];
    const std::optional<ruse_key> same = same_key_in(twin_, ours, carried.key);
    if (const auto theirs = same ? read_key_of(twin_.world(), agent_, *same) : std::nullopt) {
      const std::vector<uint8_t> bytes =
          counterparts_.bring_in(key.type, make_parcel(twin_.world(), twin_.tables().keys[*same].type, theirs->data()));
      own_.require(key.kind == vm::KeyKind::world
                       ? ruse_world_sense_write(own_.world(), carried.key, bytes.data(), bytes.size())
                       : ruse_key_write(own_.world(), probe_, carried.key, bytes.data(), bytes.size()));
      continue;
    }
    // The library's stand-ins would find their keys as they start, where no game plays that could have changed them.
    const bool is_of_library = std::string_view(text_of(ours, key.name)).starts_with("std.");
    if (is_of_library && key.kind != vm::KeyKind::timer && twin_.contents().bindings.empty()) continue;
    const std::string name = shown_name(ours, key);
    if (name.find('#') == std::string::npos) missing = key.kind == vm::KeyKind::timer ? "since(" + name + ')' : name;
  }
  return missing;
}

}  // namespace ruse::tools
