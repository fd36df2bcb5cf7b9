#include "tools/debug/probe_tester.h"

#include <fmt/format.h>

#include "tools/common/failure.h"
#include "tools/debug/display.h"
#include "vm/runtime/tooling.h"

namespace ruse::tools {
namespace {

// The probe's text comes last in its file, so a node has this in both programs.
auto identity_of_node(const Tables& tables, uint32_t node) {
  const vm::Position& at = tables.positions[tables.nodes[node].position];
  return std::tuple(std::string_view(text_of(tables, tables.nodes[node].name)),
                    std::string_view(text_of(tables, at.file)), at.line, at.column);
}

}  // namespace

std::optional<std::string> ProbeTester::run_probe(Simulation& own, Counterparts& counterparts) {
  counterparts_ = &counterparts;
  const std::vector<Problem> problems = run(own, 0);
  if (has_drawn_) return refusal_of_effects;
  return problems.empty() ? std::nullopt : std::optional(problems.front().message);
}

void ProbeTester::on_trace(Simulation& /*own*/, const Trace& trace) {
  has_drawn_ = has_drawn_ || trace.info.kind == vm::TraceKind::drawing;
}

void ProbeTester::carry_out(Simulation& own, const vm::TestStepInfo& step, const Values& values) {
  using Kind = vm::TestStepKind;
  const Tables& tables = own.tables();
  ruse_agent_info about;
  switch (step.kind) {
    case Kind::read_key: return read_key(own, step.subject, values);
    case Kind::is_running: return values.answer(is_running(own, tables.indices[step.list], values));
    case Kind::odds: return values.answer(chance_of(own, tables.indices[step.list], values));
    case Kind::faulted:
      return values.answer(ruse_agent_describe(twin_.world(), agent_in(values), &about) && about.faulted);
    case Kind::expect_failed: return Tester::carry_out(own, step, values);
    default: throw Failure(refusal_of_effects);
  }
}

void ProbeTester::read_key(Simulation& own, ruse_key key, const Values& values) {
  const vm::KeyInfo& info = own.tables().keys[key];
  const bool is_of_world = info.kind == vm::KeyKind::world;
  const ruse_entity agent = is_of_world ? RUSE_NO_ENTITY : agent_in(values);
  const std::optional<ruse_key> same = same_key_in(twin_, own.tables(), key);
  const auto theirs = same ? read_key_of(twin_.world(), agent, *same) : std::nullopt;
  if (!theirs) {
    const char* name = shown_name(own.tables(), info);
    throw Failure(ruse_entity_alive(twin_.world(), agent)
                      ? fmt::format("{} does not carry `{}`", twin_.name_of(agent), name)
                      : fmt::format("cannot read `{}`: the entity has been destroyed", name));
  }
  const Parcel parcel = make_parcel(twin_.world(), twin_.tables().keys[*same].type, theirs->data());
  std::ranges::copy(counterparts_->bring_in(info.type, parcel), values[values.size() - 1]);
}

bool ProbeTester::is_running(Simulation& own, vm::View<uint32_t> nodes, const Values& values) {
  const Tables& theirs = twin_.tables();
  const ruse_entity agent = agent_in(values);
  const vm::View<vm::FieldInfo> wanted = own.tables().fields[values.type(1).fields];
  const auto has_arguments = [&](const Stacks::Live& live) {
    const vm::FieldInfo* next = wanted.begin();
    for (const vm::FieldInfo& field : theirs.fields[theirs.nodes[live.node].fields]) {
      if (field.role != vm::FieldRole::argument || next == wanted.end()) continue;
      const uint8_t* bytes = vm::bytes_of(twin_.world(), agent) + live.base + field.offset;
      if (make_parcel(twin_.world(), field.type, bytes) !=
          counterparts_->take_out(next->type, values[1] + next->offset))
        return false;
      ++next;
    }
    return true;
  };
  const auto fits = [&](const Stacks::Live& live) {
    const auto is_its_node = [&](uint32_t node) {
      return identity_of_node(own.tables(), node) == identity_of_node(theirs, live.node);
    };
    return live.node < theirs.nodes.size() && std::ranges::any_of(nodes, is_its_node) && has_arguments(live);
  };
  return ruse_entity_alive(twin_.world(), agent) && std::ranges::any_of(twin_.history().stacks().of(agent), fits);
}

float ProbeTester::chance_of(Simulation& own, vm::View<uint32_t> options, const Values& values) {
  OddsBook::Arguments wanted;
  if (values.size() == 3) {
    for (const vm::FieldInfo& field : own.tables().fields[values.type(1).fields]) {
      const uint8_t* value = values[1] + field.offset;
      // The twin's book knows an entity by its own handle.
      const Parcel original = counterparts_->take_out(field.type, value);
      const bool is_entity = entity_in(own.tables(), field.type, value).has_value();
      wanted.emplace_back(OddsBook::text_of_argument(own, field.type, is_entity ? original.bytes.data() : value));
    }
  }
  OddsBook book = twin_.odds();
  book.forget_rows();
  return book.chance_of(own, agent_in(values), options, wanted);
}

}  // namespace ruse::tools
