// What an agent is doing.
#include "vm/runtime/state/display.h"
#include "vm/runtime/world/checks.h"

using namespace ruse::vm;

static_assert(static_cast<int>(NodeKind::top_level) == RUSE_NODE_TOP_LEVEL);

namespace {

// Its `info` is null if the game's node is none of this world's.
Node node_of(const ruse_world* world, const ruse_node* node) {
  if (world == nullptr || node == nullptr) return {};
  const ProgramTables& tables = world_of(world).program.tables();
  if (node->index >= tables.nodes.size()) return {};
  return {&tables, &tables.nodes[node->index], static_cast<uint8_t*>(const_cast<void*>(node->frame))};
}

void show_nodes(const Program& program, const Agent& agent, ruse_visit_node_fn visit, void* user) {
  walk_agent(program.tables(), agent.type(), agent.bytes(), [&](const Node& node, uint32_t depth) {
    const StateInfo& state = node.state_info(node.state());
    const ruse_position waits_at = program.position(state.position);
    // A variant can have the very `run` lines of its base.
    const uint32_t name = node.info->kind == NodeKind::stack ? short_name(program.tables(), agent.population->info)
                                                             : short_name(program.tables(), *node.info);
    const ruse_node shown = {static_cast<ruse_node_kind>(node.info->kind),
                             depth,
                             program.text(name),
                             program.text(state.text),
                             waits_at.line != 0 ? waits_at : program.position(node.info->position),
                             static_cast<uint32_t>(node.info - program.tables().nodes.data()),
                             node.base};
    visit(user, &shown);
  });
}

// What follows a state's name at the start of a path, or null if the path starts otherwise.
const char* after_state(const char* path, const char* name) {
  const size_t length = std::strlen(name);
  return path != nullptr && *path == '.' && std::strncmp(path + 1, name, length) == 0 ? path + 1 + length : nullptr;
}

// `rest` is the part of the path that the machine and the states around the node have left, or null.
bool runs_path(const Program& program, const Node& node, const char* path, const char* rest) {
  const uint32_t state = node.state();
  if (state == 0) return false;
  if (is_behaviour(node.info->kind)) rest = program.names.after_behaviour(node.info->name, path);
  if (node.info->kind == NodeKind::state) rest = after_state(rest, program.text(node.info->name));
  if (rest != nullptr && *rest == '\0') return true;
  for (const ChildInfo& child : node.children(state)) {
    if (runs_path(program, node.child(child), path, rest)) return true;
  }
  return false;
}

}  // namespace

ruse_status ruse_agent_inspect(ruse_world* world, ruse_entity agent, ruse_visit_node_fn visit, void* user) {
  Agent found;
  RUSE_TRY(check_agent(world, Access::read, agent, found));
  if (visit == nullptr) return fail_for_null(world, "visit");
  if (world->host->phase == Phase::idle) {
    const InPhase reading(*world->host, Phase::reading);
    show_nodes(world_of(world).program, found, visit, user);
  } else {
    show_nodes(world_of(world).program, found, visit, user);
  }
  return RUSE_OK;
}

bool ruse_variable_describe(const ruse_world* world, const ruse_node* node, uint32_t index, ruse_variable_info* info) {
  const Node found = node_of(world, node);
  if (found.info == nullptr || info == nullptr) return false;
  for (const FieldInfo& field : found.fields()) {
    if ((field.role != FieldRole::argument && field.role != FieldRole::variable) || index-- != 0) continue;
    *info = {world_of(world).program.text(field.name), field.type, found.base + field.offset,
             field.role == FieldRole::argument};
    return true;
  }
  return false;
}

const char* ruse_node_queued(const ruse_world* world, const ruse_node* node, uint32_t index) {
  const Node found = node_of(world, node);
  const uint32_t text = found.info != nullptr ? found.queued(index) : no_index;
  return text != no_index ? world_of(world).program.text(text) : nullptr;
}

size_t ruse_node_format(const ruse_world* world, const ruse_node* node, char* text, size_t size) {
  Text out(text, size);
  if (const Node found = node_of(world, node); found.info != nullptr) write_node(out, world_of(world).state, found);
  return out.length();
}

size_t ruse_agent_format(const ruse_world* world, ruse_entity agent, char* text, size_t size) {
  Text out(text, size);
  if (const Agent found = readable_agent(world, agent)) write_agent(out, world_of(world).state, found);
  return out.length();
}

size_t ruse_value_format(const ruse_world* world, ruse_type type, const void* value, char* text, size_t size) {
  Text out(text, size);
  if (world != nullptr && value != nullptr && type < world_of(world).program.tables().types.size()) {
    write_value(out, world_of(world).state, type, static_cast<const uint8_t*>(value), Spelling::printed);
  }
  return out.length();
}

bool ruse_agent_is(const ruse_world* world, ruse_entity agent, const char* path) {
  const Agent found = readable_agent(world, agent);
  if (!found || path == nullptr) return false;
  const Program& program = world_of(world).program;
  for (const StackInfo& stack : found.population->stacks()) {
    if (runs_path(program, Node::of_stack(program.tables(), stack, found.bytes()), path, nullptr)) return true;
  }
  return false;
}
