#include "tools/debug/probe.h"

#include <cstring>

#include "tools/common/failure.h"
#include "tools/common/programs.h"
#include "tools/debug/display.h"
#include "tools/debug/target.h"
#include "tools/odds/situation.h"
#include "tools/replay/rebuild.h"

namespace ruse::tools {

driver::Compilation check_with_probe(Twin& twin, ruse_entity agent, const std::string& file,
                                     const std::string& declarations, const std::string& step) {
  const syntax::Sources& sources = twin.replay().sources();
  const uint32_t home = driver::find_file(sources, file).value_or(0);
  const auto check = [&](const std::string& base) {
    syntax::Sources stored;
    for (uint32_t number = 0; number < sources.count(); ++number) {
      std::string text(sources.contents(number));
      if (number == home) text += '\n' + declarations + probe_declaration(step, base);
      stored.add(sources.name(number), std::move(text));
    }
    driver::Options options = options_to_read(stored);
    options.warnings = false;
    options.last_stage = driver::Stage::check;
    return driver::compile(stored.path(0), options);
  };
  driver::Compilation compilation = check("");
  ruse_agent_info about;
  if (!compilation.succeeded() || !ruse_agent_describe(twin.world(), agent, &about)) return compilation;
  const model::Agent* base = find_replacing(*compilation.program, twin.simulation(), about.type);
  if (base != nullptr) return check(base->full_name);
  return compilation;
}

driver::Program load_with_probe(driver::Compilation& compilation, lower::Tracing tracing) {
  isolate_probe(*compilation.program);
  driver::generate(compilation, {.lowering = {.tracing = tracing}, .optimise = false, .keeps_ir = false});
  require_compiled(compilation);
  return load_or_fail(compilation);
}

Probe::Probe(Twin& twin, ruse_entity agent, Simulation& own) : twin_(twin), agent_(agent), own_(own) {
  own.require(ruse_world_tick(own.world(), ruse_agent_now(twin.world(), agent)));
  probe_ = own.spawn(ruse_agent_type_find(own.program(), probe_name), 0);
  stand_ins_ = {{RUSE_NO_ENTITY, RUSE_NO_ENTITY}, {agent, probe_}};
}

std::string Probe::copy_keys() {
  const Tables& ours = own_.tables();
  const Tables& theirs = twin_.tables();
  std::string missing;
  const vm::AgentInfo& type = ours.agents[ruse_agent_type_find(own_.program(), probe_name)];
  for (const vm::CarriedKey& carried : ours.carried_keys[type.keys]) {
    const vm::KeyInfo& key = ours.keys[carried.key];
    const auto* same = std::find_if(theirs.keys.begin(), theirs.keys.end(), [&](const vm::KeyInfo& other) {
      return other.kind == key.kind && std::strcmp(text_of(theirs, other.name), text_of(ours, key.name)) == 0;
    });
    std::optional<std::vector<uint8_t>> bytes;
    if (same != theirs.keys.end()) bytes = read_key_of(twin_.world(), agent_, same - theirs.keys.begin());
    if (!bytes) {
      const std::string name = shown_name(ours, key);
      if (name.find('#') == std::string::npos) missing = key.kind == vm::KeyKind::timer ? "since(" + name + ')' : name;
      continue;
    }
    translate(same->type, bytes->data());
    own_.require(key.kind == vm::KeyKind::world
                     ? ruse_world_sense_write(own_.world(), carried.key, bytes->data(), bytes->size())
                     : ruse_key_write(own_.world(), probe_, carried.key, bytes->data(), bytes->size()));
  }
  return missing;
}

void Probe::translate(ruse_type type, uint8_t* bytes) {
  for_each_handle(twin_.tables(), type, 0, [&](vm::TypeKind kind, uint32_t offset) {
    if (kind == vm::TypeKind::entity) {
      const ruse_entity entity = stand_in_for(load_value<ruse_entity>(bytes + offset));
      std::memcpy(bytes + offset, &entity, sizeof entity);
      return;
    }
    const char* text = ruse_string_text(twin_.world(), load_value<ruse_string>(bytes + offset));
    ruse_string string = 0;
    own_.require(ruse_string_intern(own_.world(), text != nullptr ? text : "", &string));
    std::memcpy(bytes + offset, &string, sizeof string);
  });
}

ruse_entity Probe::stand_in_for(ruse_entity entity) {
  const auto [entry, is_new] = stand_ins_.try_emplace(entity, RUSE_NO_ENTITY);
  if (is_new) own_.require(ruse_entity_spawn(own_.world(), &entry->second));
  if (is_new && !ruse_entity_alive(twin_.world(), entity))
    own_.require(ruse_entity_destroy(own_.world(), entry->second));
  return entry->second;
}

std::string Probe::name_of(ruse_entity stand_in) const {
  for (const auto& [entity, its_stand_in] : stand_ins_) {
    if (its_stand_in == stand_in) return twin_.simulation().name_of(entity);
  }
  return "an entity of a stand-in's";
}

}  // namespace ruse::tools
