// The tables that tell a patch what it can keep. Only their references are checked: a false shape can mismatch frames,
// and that is as safe as any other bytes in an agent.
#include "vm/format/verifier/verification.h"

namespace ruse::vm {
namespace {

bool verify_shape_mention(Verification& v, const ShapeMention& mention) {
  const uint32_t counts[] = {v.tables.keys.size(), v.tables.externs.size(), v.tables.nodes.size()};
  RUSE_REQUIRE(v, mention.kind <= ShapeMention::Kind::node, "no such kind");
  RUSE_REQUIRE(v, mention.row < counts[static_cast<uint32_t>(mention.kind)], "no such declaration");
  return true;
}

bool verify_node_shape(Verification& v, const NodeShape& shape) {
  const NodeInfo& node = v.tables.nodes[static_cast<uint32_t>(&shape - v.tables.node_shapes.data())];
  const Range cleanups = {shape.first_cleanup, shape.cleanup_count};
  RUSE_REQUIRE(v, shape.label < v.tables.labels.size(), "no such label");
  RUSE_REQUIRE(v, v.tables.shape_mentions.holds({shape.first_mention, shape.mention_count}), "no such mentions");
  RUSE_REQUIRE(v, v.tables.shared_cleanups.holds(cleanups), "no such cleanups");
  if (!v.spend(uint64_t{shape.mention_count} + shape.cleanup_count)) return false;
  for (const SharedCleanup& cleanup : v.tables.shared_cleanups[cleanups])
    RUSE_REQUIRE(v, cleanup.field >= SharedCleanup::takes || cleanup.field < node.fields.count,
                 "a cleanup has no such field");
  RUSE_REQUIRE(v, v.tables.arms.holds({shape.first_arm, shape.arm_count}), "no such arms");
  for (const ArmShape& arm : v.tables.arms[{shape.first_arm, shape.arm_count}]) {
    RUSE_REQUIRE(v, arm.label < v.tables.labels.size(), "an arm has no such label");
    RUSE_REQUIRE(v, uint64_t{arm.first_state} + arm.state_count <= node.states.count, "an arm has no such states");
    if (!v.spend(uint64_t{arm.state_count} / 16 + 1)) return false;
  }
  return true;
}

bool verify_state_shape(Verification& v, const StateShape& shape) {
  for (const uint32_t node : {shape.child, shape.overlay})
    RUSE_REQUIRE(v, node == no_index || node < v.tables.nodes.size(), "no such node");
  return true;
}

bool verify_field_shape(Verification& v, const FieldShape& shape) {
  const FieldInfo& field = v.tables.fields[static_cast<uint32_t>(&shape - v.tables.field_shapes.data())];
  const uint32_t counts[] = {1, v.tables.labels.size(), v.tables.nodes.size(), v.tables.nodes.size()};
  RUSE_REQUIRE(v, shape.match <= FieldMatch::by_layer, "no such kind");
  RUSE_REQUIRE(v, shape.subject < counts[static_cast<uint32_t>(shape.match)], "no such subject");
  RUSE_REQUIRE(v,
               shape.start >= empty_start || (v.tables.constants.holds({shape.start, shape.start_size}) &&
                                              shape.start_size <= v.tables.types[field.type].size),
               "no such starting value");
  return true;
}

}  // namespace

bool verify_patching(Verification& v) {
  const Tables<View>& all = v.tables;
  const bool is_absent = all.node_shapes.empty() && all.state_shapes.empty() && all.field_shapes.empty() &&
                         all.key_uses.empty() && all.shared_cleanups.empty();
  const bool is_whole = all.node_shapes.size() == all.nodes.size() && all.state_shapes.size() == all.states.size() &&
                        all.field_shapes.size() == all.fields.size() && all.key_uses.size() == all.carried_keys.size();
  v.enter("node shape", 0);
  RUSE_REQUIRE(v, is_absent || is_whole, "the shapes do not have a row for each thing");
  return v.each("shape mention", all.shape_mentions, verify_shape_mention) &&
         v.each("node shape", all.node_shapes, verify_node_shape) &&
         v.each("state shape", all.state_shapes, verify_state_shape) &&
         v.each("field shape", all.field_shapes, verify_field_shape);
}

}  // namespace ruse::vm
