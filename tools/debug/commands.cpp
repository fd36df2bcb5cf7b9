#include "tools/debug/commands.h"

#include <fmt/format.h>

#include <cstring>

#include "compiler/driver/standard_library.h"
#include "tools/common/names.h"
#include "tools/common/text.h"
#include "tools/debug/display.h"
#include "tools/debug/probe.h"
#include "tools/odds/report.h"
#include "tools/simulation/keys.h"

namespace ruse::tools {
namespace {

// The innermost of the script's own behaviours that is a goal or has come to a `choose`; or else the outermost of all.
const Frame& chooser_of(Twin& twin, ruse_entity agent) {
  const std::vector<SharedFrame> strand = main_strand(twin, agent);
  if (strand.empty()) throw Failure("it is running nothing; name a behaviour, as in `:odds Battle`");
  const Frame* chooser = strand.front().get();
  for (const SharedFrame& frame : strand) {
    const bool is_own = frame->declared.line != 0 && !driver::is_library_path(twin.files().path(frame->declared));
    if (is_own && (frame->has_chosen || frame->kind == vm::NodeKind::activation)) chooser = frame.get();
  }
  while (!vm::is_behaviour(chooser->kind) && chooser->parent) chooser = chooser->parent.get();
  return *chooser;
}

}  // namespace

std::string explain_why(Twin& twin, ruse_entity agent, const std::string& word, Painter painter) {
  const History& history = twin.history();
  const WhyWriter writer{twin.files(), painter};
  const std::string who = twin.simulation().name_of(agent);
  // The history takes in a tick's decisions only at its end.
  const Topic topic(word);
  const std::vector<SharedDecision>& recent = history.news().decisions;
  const auto latest = std::find_if(recent.rbegin(), recent.rend(), [&](const SharedDecision& decision) {
    return decision->agent == agent && topic.fits(*decision);
  });
  const bool has_just_chosen = twin.moment().kind == Moment::Kind::choice && twin.moment().agent == agent;
  if (latest != recent.rend() && (!word.empty() || has_just_chosen)) return writer.decision(**latest, who);
  if (word.empty()) return history.why_running(agent, ruse_world_now(twin.world()), who, writer);
  std::string answer = history.why_about(agent, topic, who, writer);
  if (answer.empty()) throw Failure(fmt::format("no recent decision mentions `{}`", word));
  return answer;
}

std::string explain_odds(Twin& twin, ruse_entity agent, const StackEntry& scope, std::string step, Painter painter) {
  // The names in a step mean what they do where it was written.
  std::string file = scope.file;
  if (step.empty()) {
    const Frame& chooser = chooser_of(twin, agent);
    step = chooser.label;
    file = twin.files().path(chooser.step.line != 0 && !chooser.has_library_step ? chooser.step : chooser.declared);
  }
  driver::Compilation compilation = check_with_probe(twin, agent, file, "", step);
  if (!compilation.succeeded())
    throw Failure(fmt::format("cannot start `{}`: {}", step, compilation.diagnostics.all().front().message));
  Question question{.program = load_with_probe(compilation, lower::Tracing::explain),
                    .locator = twin.files().locator(),
                    .follows = true,
                    .samples = default_samples / 5};
  question.set_up = [&](Simulation& own) {
    Counterparts counterparts(twin, own);
    Probe probe(twin, agent, own, counterparts);
    probe.copy_keys();
    counterparts.destroy_those_gone();
    return probe.entity();
  };
  const Odds odds = measure(question);
  if (odds.options.empty()) throw Failure(fmt::format("`{}` reaches no `choose`: {}", step, odds.why_no_choice));
  const std::string situation =
      fmt::format("the keys of {} at {}", twin.simulation().name_of(agent), format_time(ruse_world_now(twin.world())));
  return odds_table({step, situation, {""}, std::nullopt, {{{{0, {odds}}}}}}, twin.files(), painter);
}

std::optional<std::pair<std::string, std::string>> split_assignment(std::string_view text) {
  const size_t equals = text.find('=');
  if (equals == std::string_view::npos || text.substr(equals).starts_with("==")) return std::nullopt;
  const std::string_view path = trimmed(text.substr(0, equals));
  if (!is_dotted_name(path)) return std::nullopt;
  return std::pair(std::string(path), std::string(trimmed(text.substr(equals + 1))));
}

void set_key_of(Twin& twin, Feed& feed, ruse_entity agent, const std::string& path, const std::string& value) {
  const Tables& tables = twin.tables();
  ruse_agent_info about;
  if (!ruse_agent_describe(twin.world(), agent, &about)) throw Failure("there is no agent to set a key of");
  const std::optional<ValuePath> key = find_key(twin.simulation().program(), about.type, path);
  if (!key)
    throw Failure(
        fmt::format("{} has no key `{}`; only keys and senses can be set", twin.simulation().name_of(agent), path));

  game_link::KeyWrite write{agent, text_of(tables, tables.keys[key->row].name), key->offset};
  if (const ruse_entity named = find_entity(twin, value); named != RUSE_NO_ENTITY && holds_entity(tables, *key)) {
    write.value.assign(reinterpret_cast<const char*>(&named), sizeof named);
    return feed.set_key(write);
  }
  // Reading a value may intern a string or spawn an entity, which the twin must not do.
  Simulation scratch(twin.simulation().shared_program(), {}, {});
  const std::vector<uint8_t> bytes = parse_value_for(path, scratch.world(), *key, value, nullptr);
  if (ruse_entity_next(scratch.world(), RUSE_NO_ENTITY) != RUSE_NO_ENTITY)
    throw Failure("the debugger spawns nothing; name an entity");
  write.is_text = key->type.kind == vm::TypeKind::string;
  if (write.is_text) {
    write.value = ruse_string_text(scratch.world(), load_value<ruse_string>(bytes.data()));
    return feed.set_key(write);
  }
  for_each_handle(tables, key->whole_type, 0, [&](vm::TypeKind kind, uint32_t offset) {
    const bool is_given = offset >= key->offset && offset - key->offset < bytes.size();
    if (kind == vm::TypeKind::string && is_given && load_value<ruse_string>(&bytes[offset - key->offset]) != 0)
      throw Failure("a string can be set only by itself, not inside another value");
  });
  write.value.assign(bytes.begin(), bytes.end());
  feed.set_key(write);
}

ruse_entity find_entity(Twin& twin, std::string_view name) {
  ruse_entity entity = RUSE_NO_ENTITY;
  do {
    entity = ruse_entity_next(twin.world(), entity);
  } while (entity != RUSE_NO_ENTITY && twin.simulation().name_of(entity) != name);
  return entity;
}

}  // namespace ruse::tools
