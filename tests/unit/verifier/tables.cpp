// One way to break each rule about the tables, in the verifier's order.
#include "tests/unit/verifier/forgery.h"

namespace ruse::tests {
namespace {

using namespace vm;

TypeInfo& type(Forgery& f, TypeKind kind) { return Forgery::of_kind(f.types, kind); }
KeyInfo& key(Forgery& f, KeyKind kind) { return Forgery::of_kind(f.keys, kind); }
NodeInfo& node(Forgery& f, NodeKind kind) { return Forgery::of_kind(f.nodes, kind); }
TraceInfo& trace(Forgery& f, TraceKind kind) { return Forgery::of_kind(f.traces, kind); }

CarriedKey& carried_float(Forgery& f) {
  return Forgery::first(f.carried_keys, [&](const CarriedKey& row) { return row.key == f.lanes[0].key; });
}

uint32_t add_list(Forgery& f, uint32_t element, uint32_t capacity) {
  const uint32_t size = 4 + f.types[element].size * capacity;
  f.types.push_back({TypeKind::list, 0, size, 4, element, no_index, capacity, 4});
  return static_cast<uint32_t>(f.types.size() - 1);
}

uint32_t type_index(Forgery& f, TypeKind kind) { return Forgery::index_of(f.types, kind); }

// Each field has 8 bytes to itself.
uint32_t add_structure(Forgery& f, const std::vector<uint32_t>& types) {
  const auto count = static_cast<uint32_t>(types.size());
  f.types.push_back({.kind = TypeKind::structure,
                     .size = 8 * count,
                     .alignment = 8,
                     .fields = {static_cast<uint32_t>(f.fields.size()), count}});
  for (uint32_t index = 0; index < count; ++index) {
    f.field_shapes.emplace_back();
    f.fields.push_back({0, types[index], 8 * index});
  }
  return static_cast<uint32_t>(f.types.size() - 1);
}

TestStepInfo& add_step(Forgery& f, TestStepKind kind, const std::vector<uint32_t>& types) {
  return f.test_steps.emplace_back(TestStepInfo{.kind = kind, .values_type = add_structure(f, types)});
}

WorldSenseInfo& add_world_sense(Forgery& f, uint32_t type = no_index) {
  f.keys.push_back({0, KeyKind::world, type != no_index ? type : type_index(f, TypeKind::integer)});
  return f.world_senses.emplace_back(WorldSenseInfo{static_cast<uint32_t>(f.keys.size() - 1)});
}

// It sets one sense, a float.
SpawnInfo& add_spawn(Forgery& f) {
  f.indices.push_back(f.lanes[0].key);
  const uint32_t values = add_structure(f, {type_index(f, TypeKind::integer), type_index(f, TypeKind::real)});
  return f.spawns.emplace_back(SpawnInfo{0, static_cast<uint32_t>(f.indices.size() - 1), 1, values});
}

void nest_lists(Forgery& f, uint32_t depth) {
  uint32_t inner = Forgery::index_of(f.types, TypeKind::integer);
  while (--depth != 0) inner = add_list(f, inner, 1);
}

void nest_nodes(Forgery& f, uint32_t depth, size_t children) {
  f.add_node();
  while (--depth != 0) f.add_node(std::vector(children, f.last_node()));
}

// Each of two stacks is just within the limit.
void crowd_stacks(Forgery& f) {
  nest_nodes(f, 25, 2);
  f.add_node({f.last_node(), f.last_node()}).kind = NodeKind::stack;
  f.agents[0].stacks = {static_cast<uint32_t>(f.stacks.size()), 2};
  f.stacks.insert(f.stacks.end(), 2, {f.last_node()});
}

void share_a_long_range(Forgery& f) {
  f.fields.resize(f.fields.size() + 50'000, {.type = Forgery::index_of(f.types, TypeKind::integer)});
  TypeInfo members = type(f, TypeKind::enumeration);
  members.fields = {0, static_cast<uint32_t>(f.fields.size())};
  members.key_offset = static_cast<uint32_t>(f.indices.size());
  f.indices.resize(f.indices.size() + f.fields.size());
  f.types.resize(f.types.size() + 50'000, members);
}

}  // namespace

// clang-format off
const std::vector<Breach> breaches_of_tables = {
    RUSE_BREACH("a team is too large", f.program.team_size = max_agent_size + 1),
    RUSE_BREACH("an event is too large", f.program.event_size = max_agent_size + 1),
    RUSE_BREACH("it needs too much scratch", f.program.scratch_size = max_scratch_size + 1),
    RUSE_BREACH("it needs too much working memory", f.working_size = max_working_size + 8),
    RUSE_BREACH("its working memory is not whole registers", f.working_size += 1),
    RUSE_BREACH("its first string is not the empty one", f.strings[0] = f.strings[1]),
    RUSE_BREACH("it numbers strings that it does not have", f.literal_numbers.resize(f.strings.size() + 1)),
    RUSE_BREACH("string: it lies outside the text", f.strings[1].offset = UINT32_MAX),
    RUSE_BREACH("string: no zero follows it", f.strings[1].size -= 1),
    RUSE_BREACH("position: no such string", f.positions[0].file = nowhere),
    RUSE_BREACH("type: it would take too long to check", share_a_long_range(f)),

    RUSE_BREACH("field: no such string", f.fields[0].name = nowhere),
    RUSE_BREACH("field: no such type", f.fields[0].type = nowhere),
    RUSE_BREACH("field: no such role", f.fields[0].role = FieldRole{nowhere}),
    RUSE_BREACH("field: it has no value", f.fields[0].repeat = 0),
    RUSE_BREACH("field: an instant is not 8 bytes", f.fields.push_back({0, f.index_of(f.types, TypeKind::real), 0, FieldRole::instant})),
    RUSE_BREACH("field: a stamp is not 4 bytes", f.fields.push_back({0, f.index_of(f.types, TypeKind::time), 0, FieldRole::stamp})),

    RUSE_BREACH("type: no such string", f.types[0].name = nowhere),
    RUSE_BREACH("type: it is not aligned", f.types[0].alignment = 3),
    RUSE_BREACH("type: it is too large", type(f, TypeKind::list).size = max_scratch_size + 8),
    RUSE_BREACH("type: no such fields", f.types[0].fields = {UINT32_MAX, 2}),
    RUSE_BREACH("type: its kind has no fields", type(f, TypeKind::list).fields = {0, 1}),
    RUSE_BREACH("type: it is nested too deeply", nest_lists(f, max_type_depth + 1)),
    RUSE_BREACH("", nest_lists(f, max_type_depth)),
    RUSE_BREACH("type: no such kind", type(f, TypeKind::list).kind = TypeKind{nowhere}),
    RUSE_BREACH("type: its size is not its kind's", type(f, TypeKind::vec3).size = 16),
    RUSE_BREACH("type: no such order of members", type(f, TypeKind::enumeration).key_offset = nowhere),
    RUSE_BREACH("type: an enum has no member", type(f, TypeKind::enumeration).fields.count = 0),
    RUSE_BREACH("type: a part is not of an earlier type", type(f, TypeKind::list).element = f.index_of(f.types, TypeKind::list)),
    RUSE_BREACH("type: it has too many parts", type(f, TypeKind::list).capacity = max_walk_length),
    RUSE_BREACH("type: its parts overlap", type(f, TypeKind::list).element_offset = 0),
    RUSE_BREACH("type: a part is not aligned", type(f, TypeKind::list).element_offset = 5),
    RUSE_BREACH("type: a part lies outside it", type(f, TypeKind::list).capacity += 1),

    RUSE_BREACH("key: no such string", f.keys[0].name = nowhere),
    RUSE_BREACH("key: no such kind", f.keys[0].kind = KeyKind{nowhere}),
    RUSE_BREACH("key: no such type", f.keys[0].type = nowhere),
    RUSE_BREACH("key: a timer is not a time", key(f, KeyKind::sense).kind = KeyKind::timer),
    RUSE_BREACH("key: it lies outside the team", key(f, KeyKind::shared).team_offset = f.program.team_size),
    RUSE_BREACH("key: it is not aligned", f.program.team_size += 8; key(f, KeyKind::shared).team_offset = 1),
    RUSE_BREACH("lane: no such sense", f.lanes[0].key = f.index_of(f.keys, KeyKind::shared)),
    RUSE_BREACH("lane: its sense cannot have a bound", f.keys[f.lanes[0].key].type = f.index_of(f.types, TypeKind::vec3)),
    RUSE_BREACH("lane: it is neither above nor below", f.lanes[0].above = 2),
    RUSE_BREACH("event: no such string", f.events[0].name = nowhere),
    RUSE_BREACH("event: no such structure", f.events[0].fields_type = f.index_of(f.types, TypeKind::integer)),
    RUSE_BREACH("event: it is larger than the largest event", f.program.event_size = 3),
    RUSE_BREACH("extern: no such string", f.externs[0].name = nowhere),
    RUSE_BREACH("extern: no such position", f.externs[0].position = nowhere),
    RUSE_BREACH("extern: no such kind", f.externs[0].kind = ExternKind{nowhere}),
    RUSE_BREACH("extern: no such structure", f.externs[0].arguments_type = nowhere),
    RUSE_BREACH("extern: a query has a result, and a command has none", f.of_kind(f.externs, ExternKind::command).result_type = 0),
    RUSE_BREACH("extern: a query has a result, and a command has none", f.of_kind(f.externs, ExternKind::query).result_type = no_index),
    RUSE_BREACH("extern: no such type", f.of_kind(f.externs, ExternKind::action).result_type = nowhere),
    RUSE_BREACH("", f.of_kind(f.externs, ExternKind::action).result_type = 0),

    RUSE_BREACH("state: no such string", f.states[0].text = nowhere),
    RUSE_BREACH("state: no such position", f.states[0].position = nowhere),
    RUSE_BREACH("state: no such children", f.states[0].children.count = nowhere),
    RUSE_BREACH("child: no such node", f.children[0].node = nowhere),
    RUSE_BREACH("node: no such kind", f.nodes[0].kind = NodeKind{nowhere}),
    RUSE_BREACH("node: no such string", f.nodes[0].name = nowhere),
    RUSE_BREACH("node: no such position", f.nodes[0].position = nowhere),
    RUSE_BREACH("node: it is too large", f.add_node().state_offset = max_agent_size),
    RUSE_BREACH("node: it is nested too deeply", nest_nodes(f, max_node_depth + 1, 1)),
    RUSE_BREACH("", nest_nodes(f, max_node_depth, 1)),
    RUSE_BREACH("node: too much can run in it at once", nest_nodes(f, 27, 2)),
    RUSE_BREACH("", nest_nodes(f, 26, 2)),
    RUSE_BREACH("node: a part is not aligned", f.add_node({f.index_of(f.nodes, NodeKind::extern_action)}); f.children.back().offset = 1),
    RUSE_BREACH("node: no such fields", f.nodes[0].fields.count = nowhere),
    RUSE_BREACH("node: no such size of state", f.nodes[0].state_size = 8),
    RUSE_BREACH("node: no such states", f.nodes[0].states.count = 0),
    RUSE_BREACH("node: no such state to restart in", f.nodes[0].restart_state = f.nodes[0].states.count),
    RUSE_BREACH("node: a child is not an earlier node", f.add_node({f.last_node() + 1})),
    RUSE_BREACH("node: no such steps", f.nodes[0].queue.steps.count = nowhere),
    RUSE_BREACH("node: its queue is too long", f.nodes[0].queue.capacity = 256),
    RUSE_BREACH("node: no such extern action", node(f, NodeKind::extern_action).extern_index = f.index_of(f.externs, ExternKind::query)),
    RUSE_BREACH("node: no such entry", f.nodes[0].abort_entry = nowhere),
    RUSE_BREACH("stack: no such node", f.stacks[0].node = f.index_of(f.nodes, NodeKind::goal)),
    RUSE_BREACH("stack: no such behaviours", f.indices[f.stacks[0].behaviours.first] = nowhere),
    RUSE_BREACH("stack: it does not have two states for each behaviour", f.stacks[0].behaviours.count = 0),

    RUSE_BREACH("format: no such structure", f.formats[0].values_type = nowhere),
    RUSE_BREACH("format: no such pieces", f.formats[0].pieces.first = nowhere),
    RUSE_BREACH("format: it does not have one more piece than values", f.formats[0].pieces.count -= 1),
    RUSE_BREACH("option: no such string", f.options[0].text = nowhere),
    RUSE_BREACH("option: no such position", f.options[0].position = nowhere),
    RUSE_BREACH("trace point: no such kind", f.traces[0].kind = TraceKind{nowhere}),
    RUSE_BREACH("trace point: no such string", f.traces[0].text = nowhere),
    RUSE_BREACH("trace point: no such position", f.traces[0].position = nowhere),
    RUSE_BREACH("trace point: no such structure", f.traces[0].values_type = nowhere),
    RUSE_BREACH("trace point: no such subject", trace(f, TraceKind::started).subject = nowhere),
    RUSE_BREACH("trace point: no such arguments", trace(f, TraceKind::calling).list.count = nowhere),
    RUSE_BREACH("trace point: no such options", trace(f, TraceKind::chose).list.count = nowhere),
    RUSE_BREACH("trace point: it lacks a weight", trace(f, TraceKind::chose).values_type = f.events[0].fields_type),
    RUSE_BREACH("test step: no such kind", f.test_steps[0].kind = TestStepKind{nowhere}),
    RUSE_BREACH("test step: no such string", f.test_steps[0].text = nowhere),
    RUSE_BREACH("test step: no such position", f.test_steps[0].position = nowhere),
    RUSE_BREACH("test step: no such structure", f.test_steps[0].values_type = nowhere),
    RUSE_BREACH("test step: no such subject", f.of_kind(f.test_steps, TestStepKind::send).subject = nowhere),
    RUSE_BREACH("test step: its values are not its kind's", f.of_kind(f.test_steps, TestStepKind::spawn).kind = TestStepKind::destroy),
    RUSE_BREACH("", add_step(f, TestStepKind::find_named, {type_index(f, TypeKind::entity)})),
    RUSE_BREACH("test step: its values are not its kind's", add_step(f, TestStepKind::find_named, {})),
    RUSE_BREACH("", add_step(f, TestStepKind::odds, {type_index(f, TypeKind::entity), f.events[0].fields_type, type_index(f, TypeKind::real)})),
    RUSE_BREACH("test step: its values are not its kind's", add_step(f, TestStepKind::odds, {type_index(f, TypeKind::entity), type_index(f, TypeKind::real), type_index(f, TypeKind::real)})),
    RUSE_BREACH("", add_step(f, TestStepKind::read_key, {type_index(f, TypeKind::integer)}).subject = add_world_sense(f).key),
    RUSE_BREACH("test step: its values are not its kind's", add_step(f, TestStepKind::write_key, {type_index(f, TypeKind::entity), type_index(f, TypeKind::integer)}).subject = add_world_sense(f).key),
    RUSE_BREACH("trace point: no such subject", f.traces.push_back({TraceKind::offered, 0, 0, nowhere, {}, f.events[0].fields_type})),
    RUSE_BREACH("trace point: no such arguments", f.traces.push_back({TraceKind::offered, 0, 0, 0, {0, nowhere}, f.events[0].fields_type})),
    RUSE_BREACH("trace point: no such subject", f.traces.push_back({TraceKind::scaled, 0, 0, nowhere, {}, f.events[0].fields_type})),
    RUSE_BREACH("trace point: it lacks a weight", f.traces.push_back({TraceKind::scaled, 0, 0, 0, {}, add_structure(f, {})})),

    RUSE_BREACH("", add_world_sense(f)),
    RUSE_BREACH("world sense: it is not its key's", add_world_sense(f).key = 0),
    RUSE_BREACH("world sense: it is not its key's", add_world_sense(f); f.world_senses.clear()),
    RUSE_BREACH("world sense: it is not its key's", f.world_senses.emplace_back()),
    RUSE_BREACH("world sense: no such starting value", add_world_sense(f).start = nowhere),
    RUSE_BREACH("world sense: no such starting value", f.constants.resize(f.constants.size() + 8); add_world_sense(f).start_size = 5),
    RUSE_BREACH("world sense: they are too large", for (int i = 0; i < 200; ++i) add_world_sense(f, add_list(f, type_index(f, TypeKind::integer), 100'000))),
    RUSE_BREACH("", add_spawn(f)),
    RUSE_BREACH("spawn: no such agent type", add_spawn(f).agent = nowhere),
    RUSE_BREACH("spawn: no such position", add_spawn(f).position = nowhere),
    RUSE_BREACH("spawn: no such keys", add_spawn(f).key_count = nowhere),
    RUSE_BREACH("spawn: no such structure", add_spawn(f).values_type = nowhere),
    RUSE_BREACH("spawn: its values are not its kind's", add_spawn(f).key_count = 0),
    RUSE_BREACH("spawn: its values are not its kind's", add_spawn(f); f.fields.back().type = type_index(f, TypeKind::boolean)),
    RUSE_BREACH("spawn: the key is of another kind", add_spawn(f); f.indices.back() = add_world_sense(f).key),
    RUSE_BREACH("destroy: no such position", f.destroys.push_back({nowhere})),
    RUSE_BREACH("", f.questions.push_back({0, 0, add_structure(f, {f.events[0].fields_type, type_index(f, TypeKind::boolean)})})),
    RUSE_BREACH("question: no such nodes", f.questions.push_back({0, nowhere})),
    RUSE_BREACH("question: no such structure", f.questions.push_back({0, 0, nowhere})),
    RUSE_BREACH("question: its values are not its kind's", f.questions.push_back({0, 0, f.events[0].fields_type})),
    RUSE_BREACH("scene: no such test", f.scenes.push_back({nowhere})),
    RUSE_BREACH("scene: no such string", f.scenes.push_back({0, nowhere})),

    RUSE_BREACH("test: no such string", f.tests[0].name = nowhere),
    RUSE_BREACH("test: no such position", f.tests[0].position = nowhere),
    RUSE_BREACH("test: its rate is zero", f.tests[0].rate = 0),
    RUSE_BREACH("agent: no such string", f.agents[0].name = nowhere),
    RUSE_BREACH("agent: no such position", f.agents[0].position = nowhere),
    RUSE_BREACH("agent: no agent can be of its size", f.agents[0].size = max_agent_size + 8),
    RUSE_BREACH("", f.agents[0].size = max_agent_size),
    RUSE_BREACH("agent: no such events", f.agents[0].events.count = nowhere),
    RUSE_BREACH("agent: no such keys", f.agents[0].keys.count = nowhere),
    RUSE_BREACH("agent: no such key", f.carried_keys[0].key = nowhere),
    RUSE_BREACH("agent: it carries a key twice", f.carried_keys[1] = f.carried_keys[0]),
    RUSE_BREACH("agent: a key lies outside it", carried_float(f).offset = 16),
    RUSE_BREACH("agent: a key is not aligned", carried_float(f).offset = 21),
    RUSE_BREACH("agent: no such lanes", f.agents[0].lanes.count = nowhere),
    RUSE_BREACH("agent: it does not carry a lane's sense", f.agents[0].keys.count = 0),
    RUSE_BREACH("agent: no such stacks", f.agents[0].stacks.count = nowhere),
    RUSE_BREACH("agent: a stack lies outside it", node(f, NodeKind::stack).state_offset = f.agents[0].size),
    RUSE_BREACH("agent: too much can run in it at once", crowd_stacks(f)),
    RUSE_BREACH("agent: no such entry", f.agents[0].walk_entry = nowhere),

    RUSE_BREACH("short name: no such kind", f.short_names = {{NameKind{nowhere}}}),
    RUSE_BREACH("short name: no such string", f.short_names = {{NameKind::key, 0, nowhere}}),
    RUSE_BREACH("short name: it is out of order", f.short_names = {{NameKind::key, 1}, {NameKind::key, 1}}),
    RUSE_BREACH("private name: no such kind", f.private_names.push_back({NameKind{nowhere}})),
    RUSE_BREACH("private name: no such string", f.private_names.push_back({NameKind::key, nowhere})),
    RUSE_BREACH("rename: no such kind", f.renames.push_back({NameKind{nowhere}})),
    RUSE_BREACH("rename: no such string", f.renames.push_back({NameKind::key, 0, 0, nowhere})),

    RUSE_BREACH("node shape: the shapes do not have a row for each thing", f.state_shapes.emplace_back()),
    RUSE_BREACH("shape mention: no such kind", f.shape_mentions.push_back({ShapeMention::Kind{nowhere}})),
    RUSE_BREACH("shape mention: no such declaration", f.shape_mentions.push_back({ShapeMention::Kind::external, nowhere})),
    RUSE_BREACH("node shape: no such label", f.node_shapes[0].label = nowhere),
    RUSE_BREACH("node shape: no such mentions", f.node_shapes[0].mention_count = nowhere),
    RUSE_BREACH("node shape: no such cleanups", f.node_shapes[0].cleanup_count = nowhere),
    RUSE_BREACH("node shape: a cleanup has no such field", f.shared_cleanups.assign(99, {nowhere}); f.node_shapes[0].cleanup_count = 1),
    RUSE_BREACH("node shape: no such arms", f.node_shapes[0].arm_count = nowhere),
    RUSE_BREACH("node shape: an arm has no such label", f.arms.assign(99, {nowhere}); f.node_shapes[0].arm_count = 1),
    RUSE_BREACH("node shape: an arm has no such states", f.arms.assign(99, {0, 0, 1, nowhere}); f.node_shapes[0].arm_count = 1),
    RUSE_BREACH("state shape: no such node", f.state_shapes[0].overlay = nowhere),
    RUSE_BREACH("field shape: no such kind", f.field_shapes[0].match = FieldMatch{nowhere}),
    RUSE_BREACH("field shape: no such subject", f.field_shapes[0] = {FieldMatch::by_layer, nowhere}),
    RUSE_BREACH("field shape: no such starting value", f.field_shapes[0] = {.start = nowhere}),
};
// clang-format on

}  // namespace ruse::tests
