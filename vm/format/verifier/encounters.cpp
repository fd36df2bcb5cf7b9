// World senses, spawns, destroys, questions and scenes.
#include "vm/format/verifier/verification.h"

namespace ruse::vm {
namespace {

bool verify_world_senses(Verification& v) {
  const Tables<View>& tables = v.tables;
  uint32_t row = 0;
  uint64_t total_size = 0;
  for (uint32_t key = 0; key < tables.keys.size(); ++key) {
    if (tables.keys[key].kind != KeyKind::world) continue;
    v.enter("world sense", row);
    RUSE_REQUIRE(v, row < tables.world_senses.size() && tables.world_senses[row].key == key, "it is not its key's");
    const WorldSenseInfo& sense = tables.world_senses[row++];
    const uint32_t size = tables.types[tables.keys[key].type].size;
    RUSE_REQUIRE(v, sense.start_size <= size && tables.constants.holds({sense.start, sense.start_size}),
                 "no such starting value");
    total_size += size;
    RUSE_REQUIRE(v, total_size <= max_world_senses_size, "they are too large");
  }
  v.enter("world sense", row);
  RUSE_REQUIRE(v, row == tables.world_senses.size(), "it is not its key's");
  return true;
}

bool verify_spawn(Verification& v, const SpawnInfo& spawn) {
  const Tables<View>& tables = v.tables;
  RUSE_REQUIRE(v, spawn.agent < tables.agents.size(), "no such agent type");
  RUSE_REQUIRE(v, v.is_position(spawn.position), "no such position");
  RUSE_REQUIRE(v, v.lists({spawn.first_key, spawn.key_count}, tables.keys.size()), "no such keys");
  RUSE_REQUIRE(v, v.is_structure(spawn.values_type), "no such structure");
  const View<FieldInfo> values = tables.fields[tables.types[spawn.values_type].fields];
  RUSE_REQUIRE(v, values.size() == spawn.key_count + 1 && tables.types[values[0].type].kind == TypeKind::integer,
               "its values are not its kind's");
  for (uint32_t index = 0; index < spawn.key_count; ++index) {
    const KeyInfo& key = tables.keys[tables.indices[spawn.first_key + index]];
    RUSE_REQUIRE(v, key.kind == KeyKind::blackboard || key.kind == KeyKind::sense, "the key is of another kind");
    RUSE_REQUIRE(v, tables.types[values[index + 1].type].size == tables.types[key.type].size,
                 "its values are not its kind's");
  }
  return true;
}

bool verify_destroy(Verification& v, const DestroyInfo& destroy) {
  RUSE_REQUIRE(v, v.is_position(destroy.position), "no such position");
  return true;
}

bool verify_question(Verification& v, const QuestionInfo& question) {
  const Tables<View>& tables = v.tables;
  RUSE_REQUIRE(v, v.lists({question.first_node, question.node_count}, tables.nodes.size()), "no such nodes");
  RUSE_REQUIRE(v, v.is_structure(question.values_type), "no such structure");
  const View<FieldInfo> values = tables.fields[tables.types[question.values_type].fields];
  RUSE_REQUIRE(
      v, values.size() == 2 && v.is_structure(values[0].type) && tables.types[values[1].type].kind == TypeKind::boolean,
      "its values are not its kind's");
  return true;
}

bool verify_scene(Verification& v, const SceneInfo& scene) {
  RUSE_REQUIRE(v, scene.test < v.tables.tests.size(), "no such test");
  RUSE_REQUIRE(v, v.is_string(scene.path), "no such string");
  return true;
}

}  // namespace

bool verify_encounters(Verification& v) {
  const Tables<View>& tables = v.tables;
  return verify_world_senses(v) && v.each("spawn", tables.spawns, verify_spawn) &&
         v.each("destroy", tables.destroys, verify_destroy) && v.each("question", tables.questions, verify_question) &&
         v.each("scene", tables.scenes, verify_scene);
}

}  // namespace ruse::vm
