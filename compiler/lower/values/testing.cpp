#include "compiler/lower/values/testing.h"

#include "compiler/lower/values/expressions.h"
#include "compiler/model/walk.h"

namespace ruse::lower {
namespace {

using Step = vm::TestStepKind;

Value take_test_step(Code& code, vm::TestStepInfo step, Span span, const std::vector<Value>& values,
                     const Layout* answer = nullptr) {
  std::vector<NamedLayout> fields;
  fields.reserve(values.size() + 1);
  for (const Value& value : values) fields.push_back({std::to_string(fields.size()), value.layout});
  if (answer != nullptr) fields.push_back({"answer", answer});
  const Value record = code.pack(code.unit.layouts.record(fields), values);
  if (answer != nullptr) code.clear(record.field(values.size()));
  code.at(span);
  step.position = code.position;
  step.values_type = record.layout->row;
  code.service(vm::Service::test_step, add_row(code.unit.tables.test_steps, step), {}, record);
  return answer != nullptr ? record.field(values.size()) : Value{};
}

// A test may name an agent by an `entity?`.
Value as_agent(Code& code, const Value& entity) { return {&code.unit.layouts.entity(), entity.operand}; }

// A world sense has none.
std::vector<Value> holder_of(Code& code, const Value& agent) {
  return agent.layout != nullptr ? std::vector{as_agent(code, agent)} : std::vector<Value>{};
}

uint32_t add_format(Unit& unit, const std::vector<std::string>& pieces, const Layout& values) {
  std::vector<uint32_t> strings;
  strings.reserve(pieces.size());
  for (const std::string& piece : pieces) strings.push_back(unit.catalogue.string(piece));
  return add_row(unit.tables.formats, {unit.catalogue.indices(strings), values.row});
}

bool is_literal(const model::Expression& expression) {
  const auto* operation = std::get_if<model::Operation>(&expression.node);
  if (operation != nullptr && operation->op == model::Operator::convert) return is_literal(*operation->operands[0]);
  return std::holds_alternative<model::Constant>(expression.node) ||
         std::holds_alternative<model::Empty>(expression.node);
}

// Each side of an `and` is expected on its own, so that the report can show what was compared.
void expect_part(Code& code, const model::Expect& whole, const model::Expression& part, Span span) {
  const auto* operation = std::get_if<model::Operation>(&part.node);
  if (operation != nullptr && operation->op == model::Operator::logical_and) {
    for (const model::Expression* side : operation->operands) expect_part(code, whole, *side, span);
    return;
  }
  const BlockId holds = code.new_block();
  std::vector<Value> compared;
  if (operation != nullptr && is_comparison(operation->op)) {
    compared = evaluate_compared(code, *operation);
    code.jump_if(compare(code, operation->op, compared[0], compared[1]), holds);
  } else {
    code.jump_if(evaluate_scalar(code, part), holds);
  }

  std::vector<std::string> pieces = whole.message.pieces;
  std::vector<Value> values = evaluate_all(code, whole.message.values);
  bool is_first = pieces.empty();
  if (is_first) pieces.emplace_back();
  for (size_t side = 0; side < compared.size(); ++side) {
    const model::Expression& shown = *operation->operands[side];
    if (is_literal(shown)) continue;
    pieces.back() += (std::exchange(is_first, false) ? "`" : "; `") + code.unit.catalogue.excerpt(shown.span) + "` is ";
    pieces.emplace_back();
    values.push_back(compared[side]);
  }
  take_test_step(code,
                 {.kind = Step::expect_failed,
                  .text = code.unit.catalogue.string(code.unit.catalogue.excerpt(part.span)),
                  .subject = add_format(code.unit, pieces, *code.pack(values).layout)},
                 span, values);
  code.fault(vm::Fault::test_failed);
  code.switch_to(holds);
}

}  // namespace

Value ask_test(Code& code, const model::Spawn& spawn, Span span) {
  const Layouts& layouts = code.unit.layouts;
  std::vector<Value> values;
  values.reserve(spawn.values.size());
  for (const model::KeyValue& given : spawn.values) values.push_back(code.copy_of(evaluate(code, *given.value)));
  const bool has_team = spawn.team != nullptr;
  const Value team{&layouts.integer(), has_team ? evaluate_scalar(code, *spawn.team) : ir::i32(0)};
  const Value agent = take_test_step(code, {.kind = Step::spawn, .subject = static_cast<uint32_t>(spawn.agent)}, span,
                                     {{&layouts.boolean(), ir::i32(has_team)}, team}, &layouts.entity());
  for (size_t number = 0; number < values.size(); ++number)
    write_key_of(code, code.loaded(agent), spawn.values[number].key, values[number], span);
  return agent;
}

Value ask_test(Code& code, const model::SceneAgent& agent, Span span) {
  return take_test_step(code, {.kind = Step::find_named, .text = code.unit.catalogue.string(agent.name)}, span, {},
                        &code.unit.layouts.entity());
}

Value ask_test(Code& code, const model::IsRunning& question, Span span) {
  const Value agent = as_agent(code, evaluate(code, *question.agent));
  const Value arguments = code.pack(evaluate_all(code, question.first_arguments));
  return take_test_step(code, {.kind = Step::is_running, .list = code.unit.nodes_of(question)}, span,
                        {agent, arguments}, &code.unit.layouts.boolean());
}

Value ask_test(Code& code, const model::Odds& question, Span span) {
  Unit& unit = code.unit;
  std::vector<uint32_t> rows;
  for (const model::Option* option : question.options) {
    std::vector<uint32_t> firsts = unit.rows_in_groups[option];
    const bool has_agents = !unit.tables.agents.empty();
    if (has_agents && unit.option_rows.contains(option)) firsts.push_back(unit.option_rows.at(option));
    for (const uint32_t first : firsts) {
      for (const uint32_t number : numbers_of(*option)) rows.push_back(first + number);
    }
  }
  std::vector<Value> values{as_agent(code, evaluate(code, *question.agent))};
  if (!question.first_arguments.empty()) values.push_back(code.pack(evaluate_all(code, question.first_arguments)));
  return take_test_step(code, {.kind = Step::odds, .list = unit.catalogue.indices(rows)}, span, values,
                        &unit.layouts.real());
}

Value ask_faulted(Code& code, const Value& agent, Span span) {
  return take_test_step(code, {.kind = Step::faulted}, span, {as_agent(code, agent)}, &code.unit.layouts.boolean());
}

Value read_key_of(Code& code, const Value& agent, const model::Key* key, Span span) {
  return take_test_step(code, {.kind = Step::read_key, .subject = code.unit.key(key)}, span, holder_of(code, agent),
                        &code.unit.layouts.of(key->type));
}

void write_key_of(Code& code, const Value& agent, const model::Key* key, const Value& value, Span span) {
  std::vector<Value> values = holder_of(code, agent);
  values.push_back(value);
  take_test_step(code, {.kind = Step::write_key, .subject = code.unit.key(key)}, span, values);
}

void send_as_the_game(Code& code, const Value& target, const model::Event* event, const Value& fields, Span span) {
  take_test_step(code, {.kind = Step::send, .subject = code.unit.event(event)}, span, {as_agent(code, target), fields});
}

void tell_test(Code& code, const model::Advance& advance, Span span) {
  if (advance.duration == nullptr) {
    take_test_step(code, {.kind = Step::advance}, span, {});
  } else {
    take_test_step(code, {.kind = Step::advance_by}, span, {evaluate(code, *advance.duration)});
  }
  forget_gone_entities(code);
}

void tell_test(Code& code, const model::Destroy& destroy, Span span) {
  take_test_step(code, {.kind = Step::destroy}, span, {as_agent(code, evaluate(code, *destroy.entity))});
  forget_gone_entities(code);
}

void tell_test(Code& code, const model::AssignBehaviour& assignment, Span span) {
  take_test_step(code, {.kind = Step::assign, .subject = code.unit.catalogue.string(assignment.behaviour)}, span,
                 {as_agent(code, evaluate(code, *assignment.agent))});
}

void tell_test(Code& code, const model::Expect& expectation, Span span) {
  expect_part(code, expectation, *expectation.condition, span);
}

void forget_gone_entities(Code& code) {
  for (SlotId id = code.newest_local; id != 0; id = code.frame.slot(id).below) {
    Slot& local = code.frame.slot(id);
    if (local.name.empty() || !local.layout->loses_entities()) continue;
    if (local.scrub == Slot::Scrub::allowed) {
      code.scrub({local.layout, {}, address_of(id)});
    } else {
      local.scrub = Slot::Scrub::is_due;
    }
  }
}

void print(Code& code, const model::Format& format) {
  const Value values = code.pack(evaluate_all(code, format.values));
  code.meter(*values.layout);
  code.service(vm::Service::print, add_format(code.unit, format.pieces, *values.layout), {}, values);
}

}  // namespace ruse::lower
