// `spawn`, in a test or in a script.
#include "compiler/check/calls/calls.h"

namespace ruse::check {
namespace {

const Symbol* find_spawned_key(Body& body, const syntax::Argument& argument) {
  if (!argument.label) {
    body.error(argument.value->span, "a value for a new agent needs the name of its key")
        .with_help(fmt::format("write `key: {}`", body.quote(argument.value->span)));
    return nullptr;
  }
  Symbol* key = find_agent_key(body, Names(&argument.label, 1));
  if (!key) return nullptr;
  key->is_written = true;
  if (key->key->kind != vm::KeyKind::shared && key->key->kind != vm::KeyKind::world) return key;
  const bool is_shared = key->key->kind == vm::KeyKind::shared;
  body.error(argument.label.span, "`{}` belongs to the {}, not to the new agent", key->name.text,
             is_shared ? "team" : "world")
      .with_help(is_shared ? "assign it on a line of its own" : "remove it: only the game writes a world sense");
  return nullptr;
}

}  // namespace

Spawn check_spawn(Body& body, const syntax::SpawnExpr& written) {
  Spawn spawn;
  const bool in_test = body.context.code == CodeKind::test;
  if (!written.agent.names.empty()) {
    if (const Symbol* agent = resolve(body, written.agent.names, Space::agent).symbol) spawn.agent = agent->agent;
  } else if (!in_test) {
    body.error(written.span, "a script's `spawn` needs the type of an agent").with_help("write `spawn Militia`");
  }
  std::unordered_set<const Symbol*> given;
  for (const syntax::Argument& argument : written.arguments) {
    const Symbol* key = find_spawned_key(body, argument);
    const Expression* value = check_as(body, *argument.value, key ? key->type : body.types.unknown);
    if (key && !given.insert(key).second) body.error(argument.label.span, "`{}` is given twice", argument.label.text);
    if (key) spawn.values.push_back({key->key, value});
  }
  if (written.team) spawn.team = check_as(body, *written.team, body.types.integer);
  if (written.team && !in_test) {
    body.error(written.team->span, "an agent that a script spawns is on the script's own team")
        .with_help("remove `team` and its number; the game can move the new agent in its hook");
  }
  return spawn;
}

const Expression* check_spawn_value(Body& body, const syntax::SpawnExpr& written) {
  if (body.context.code == CodeKind::test)
    return make(body, body.types.entity, written.span, check_spawn(body, written));
  body.error(written.span, "a script's `spawn` waits for the next tick, so it cannot be a part of this")
      .with_help("write `let added = spawn ...` first, in a body that runs steps");
  return wrong(body, written.span);
}

}  // namespace ruse::check
