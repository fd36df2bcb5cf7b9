// For `rage > limit`, where `limit` is a local, this is added to the frame's file:
//
//   event DebugAsked_(limit: int)
//   action DebugAnswer_ {
//     wait on DebugAsked_(limit)
//     let answer_ = (rage > limit)
//     yield                                          // its trace point shows `answer_`
//     wait until (rage > limit) == (rage > limit)    // never reached: it has the checker refuse any effect
//   }
//
// In a test's frame, it is a test instead:
//
//   test "..." {
//     let limit = debug_variable0_()
//     debug_pause_()
//     let answer_ = (boss.rage > limit)
//     debug_pause_()
//   }
#include "tools/debug/evaluator.h"

#include <fmt/format.h>

#include <set>

#include "compiler/model/walk.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/debug/probe_game.h"
#include "tools/debug/probe_tester.h"
#include "tools/odds/situation.h"

namespace ruse::tools {
namespace {

constexpr size_t most_kept_expressions = 64;

std::string sense_for_question(size_t number) { return fmt::format("is#{}", number); }

// The probe runs none of the agent's behaviours, so each `self is` becomes a sense that is set from the twin.
std::vector<RunningQuestion> replace_questions(driver::Compilation& compilation) {
  model::Program& program = *compilation.program;
  const auto kept =
      std::make_shared<std::tuple<std::shared_ptr<void>, std::deque<model::Key>, std::deque<model::Expression>>>();
  auto& [storage, keys, values] = *kept;
  storage = std::exchange(program.storage, kept);
  std::vector<RunningQuestion> questions;
  const std::function<void(const model::Expression&)> visit = [&, &keys = keys,
                                                               &values = values](const model::Expression& expression) {
    const auto* asking = std::get_if<model::IsRunning>(&expression.node);
    if (asking == nullptr || asking->agent != nullptr) return model::for_each_operand(expression, visit);
    const std::string_view text = compilation.sources.text(expression.span);
    const model::Expression& no =
        values.emplace_back(model::Expression{expression.type, expression.span, model::Constant{}});
    program.keys.push_back(&keys.emplace_back(
        model::Key{sense_for_question(questions.size()), vm::KeyKind::sense, expression.type, &no, expression.span}));
    RunningQuestion& question = questions.emplace_back();
    question.path = trimmed(text.substr(std::min(text.find("is") + 2, text.size())));
    for (const model::Behaviour* behaviour : asking->behaviours) question.behaviours.push_back(behaviour->name);
    for (const model::Expression* value : asking->first_arguments)
      question.values.emplace_back(compilation.sources.text(value->span));
    const_cast<model::Expression&>(expression).node = model::ReadKey{program.keys.back()};
  };
  const auto visit_block = [&](const model::Block& block) {
    model::for_each_statement(block,
                              [&](const model::Statement& statement) { model::for_each_expression(statement, visit); });
  };
  for (const model::Function* function : program.functions) visit_block(function->body);
  for (const model::Behaviour* behaviour : program.behaviours) {
    if (behaviour->declared_name.ends_with("DebugAnswer_")) visit_block(behaviour->body);
  }
  return questions;
}

struct AnswerListener final : Observer {
  void on_trace(Simulation& simulation, const Trace& trace) override {
    const Tables& tables = simulation.tables();
    if (trace.info.kind != vm::TraceKind::local || text_of(tables, trace.info.text) != std::string_view("answer_"))
      return;
    const ruse_type type = tables.fields[tables.types[trace.info.values_type].fields][0].type;
    answer = Variable{"", type, {trace.values, trace.values + tables.types[type].size}};
  }
  void on_fault(Simulation& /*simulation*/, const ruse_fault& found) override { fault = found.message; }

  Display display(Twin& twin, Simulation& own, const Counterparts& counterparts) const {
    if (!answer) throw Failure(fault.empty() ? "an entity that it needs is gone" : fault);
    return display_of(own.world(), "", answer->type, answer->bytes.data(),
                      [&](ruse_entity entity) { return twin.name_of(counterparts.original_of(entity)); });
  }

  std::optional<Variable> answer;
  std::string fault;
};

bool runs_path(Twin& twin, ruse_entity agent, const std::string& path) {
  if (twin.moment().agent != agent) return ruse_agent_is(twin.world(), agent, path.c_str());
  // In the middle of a tick, the agent's bytes do not have the frames that have not waited yet.
  const std::string own_name = path.substr(path.rfind('.') + 1);
  return std::ranges::any_of(twin.history().stacks().of(agent), [&](const Stacks::Live& live) {
    const std::string called = without_arguments(live.frame->call);
    return called.substr(called.rfind('.') + 1) == own_name;
  });
}

std::string type_text(Twin& twin, const Variable& variable) {
  return text_from(ruse_type_format, twin.simulation().program(), variable.type);
}

Parcel parcel_of(Twin& twin, const Variable& variable) {
  return make_parcel(twin.world(), variable.type, variable.bytes.data());
}

std::string function_for_variable(size_t number) { return fmt::format("debug_variable{}_", number); }

Failure failure_of(const syntax::Diagnostic& mistake) {
  return Failure(mistake.help.empty() ? mistake.message : mistake.message + "; " + mistake.help);
}

// "can_see(knight)". Its strings may be new, and the twin must not learn of them.
std::string describe_call(Twin& twin, const ruse_extern_info& query, const Parcel& arguments) {
  Simulation scratch(twin.simulation().shared_program(), {}, {});
  const std::vector<uint8_t> bytes = open_parcel(scratch.world(), query.arguments, arguments);
  const Display all = display_of(scratch.world(), "", query.arguments, bytes.data(),
                                 [&](ruse_entity entity) { return twin.name_of(entity); });
  std::vector<std::string> texts;
  for (const Display& argument : all.parts) texts.push_back(argument.text);
  return fmt::format("{}({})", query.name, joined(texts, ", "));
}

// The fields of the event that brings the variables.
std::vector<uint8_t> fields_of(Twin& twin, const Tables& tables, ruse_event event, Counterparts& counterparts,
                               const std::vector<const Variable*>& variables) {
  const vm::TypeInfo& type = tables.types[tables.events[event].fields_type];
  std::vector<uint8_t> bytes(type.size);
  for (uint32_t index = 0; index < variables.size(); ++index) {
    const vm::FieldInfo& field = tables.fields[type.fields][index];
    std::ranges::copy(counterparts.bring_in(field.type, parcel_of(twin, *variables[index])),
                      bytes.data() + field.offset);
  }
  return bytes;
}

}  // namespace

Evaluator::Compiled Evaluator::compile_for_agent(Twin& twin, ruse_entity agent, const std::string& file,
                                                 const Variables& variables, const std::string& expression) {
  std::vector<std::string> fields, names;
  for (const Variable* variable : variables) {
    names.push_back(variable->name);
    fields.push_back(variable->name + ": " + type_text(twin, *variable));
  }
  const auto listed = [](const auto& items) { return items.empty() ? "" : '(' + joined(items, ", ") + ')'; };
  const std::string rest = fmt::format("wait until ({0}\n) == ({0}\n)\n}}\n", expression);
  const std::string head =
      fmt::format("event DebugAsked_{}\naction DebugAnswer_ {{\nwait on DebugAsked_{}\nlet answer_ = ({}\n)\nyield\n",
                  listed(fields), listed(names), expression);
  driver::Compilation compilation = check_with_probe(twin, agent, file, head + rest, "DebugAnswer_");
  if (!compilation.succeeded()) {
    // The messages are in the order of their places, so the first is about `rest` only if the expression is sound.
    const syntax::Diagnostic& first = compilation.diagnostics.all().front();
    if (first.span.begin >= compilation.sources.contents(first.span.file).rfind(rest) &&
        first.message.find("condition") != std::string::npos)
      throw Failure(refusal_of_effects);
    throw failure_of(first);
  }
  std::vector<RunningQuestion> questions = replace_questions(compilation);
  drop_stand_ins(twin, *compilation.program);
  // In a large game, the others would take nearly all of the time.
  std::erase_if(compilation.program->agents, [](const model::Agent* each) { return each->name != probe_name; });
  return {load_with_probe(compilation, lower::Tracing::debug), std::move(questions)};
}

Evaluator::Compiled Evaluator::compile_for_test(Twin& twin, const Variables& variables, const std::string& expression) {
  std::string externs = "extern fn debug_pause_()\n", lets;
  for (size_t number = 0; number < variables.size(); ++number) {
    externs +=
        fmt::format("extern fn {}() -> {}\n", function_for_variable(number), type_text(twin, *variables[number]));
    lets += fmt::format("let {} = {}()\n", variables[number]->name, function_for_variable(number));
  }
  const std::string body = fmt::format("{}debug_pause_()\nlet answer_ = ({}\n)\ndebug_pause_()", lets, expression);
  driver::Compilation compilation =
      check_with_text(twin, {{0, fmt::format("{}test \"{}\" {{\n{}\n}}\n", externs, probe_name, body)}});
  if (!compilation.succeeded()) throw failure_of(compilation.diagnostics.all().front());
  drop_stand_ins(twin, *compilation.program);
  std::erase_if(compilation.program->tests, [](const model::Test* each) { return each->name != probe_name; });
  return {load_with_probe(compilation, lower::Tracing::debug)};
}

bool Evaluator::answer(Twin& twin, ruse_entity agent, const StackEntry& scope, const RunningQuestion& question) {
  if (question.values.empty() && question.path.find('(') == std::string::npos)
    return runs_path(twin, agent, question.path);
  const Tables& tables = twin.tables();
  return std::ranges::any_of(twin.history().stacks().of(agent), [&](const Stacks::Live& live) {
    return live.node < tables.nodes.size() &&
           std::ranges::count(question.behaviours, shown_name(tables, tables.nodes[live.node])) != 0 &&
           has_arguments(twin, agent, scope, live, question.values);
  });
}

// For `Attack(.hook)`, it evaluates `argument0_ == (.hook)`, where that variable has the frame's first argument.
bool Evaluator::has_arguments(Twin& twin, ruse_entity agent, StackEntry scope, const Stacks::Live& live,
                              const std::vector<std::string>& values) {
  const Tables& tables = twin.tables();
  std::string condition = "true";
  size_t count = 0;
  for (const vm::FieldInfo& field : tables.fields[tables.nodes[live.node].fields]) {
    if (field.role != vm::FieldRole::argument || count == values.size()) continue;
    const std::string name = fmt::format("argument{}_", count);
    const uint8_t* bytes = vm::bytes_of(twin.world(), agent) + live.base + field.offset;
    scope.variables.insert(scope.variables.begin(), {name, field.type, {bytes, bytes + tables.types[field.type].size}});
    condition += fmt::format(" and {} == ({})", name, values[count++]);
  }
  return values.empty() || evaluate(twin, agent, scope, condition).text == "true";
}

Display Evaluator::evaluate(Twin& twin, ruse_entity agent, const StackEntry& scope, const std::string& expression) {
  if (trimmed(expression).empty()) throw Failure("there is no expression");
  std::set<std::string> words;
  add_words(expression, words);
  Variables used;
  std::string key = fmt::format("{}\n{} {} {} {}", expression, twin.replay().program_number(), agent == the_test,
                                twin.simulation().type_name_of(agent), scope.file);
  for (const Variable& variable : scope.variables) {
    if (variable.name == trimmed(expression)) return display_of(twin, variable);
    if (!words.erase(variable.name)) continue;
    used.push_back(&variable);
    key += fmt::format(" {}:{}", variable.name, variable.type);
  }
  if (!compiled_.contains(key)) {
    if (compiled_.size() >= most_kept_expressions) compiled_.clear();
    compiled_.emplace(key, agent == the_test ? compile_for_test(twin, used, expression)
                                             : compile_for_agent(twin, agent, scope.file, used, expression));
  }
  // A copy, since answering its questions may evaluate others.
  const Compiled compiled = compiled_.at(key);
  return agent == the_test ? run_as_test(twin, compiled, used) : run_as_agent(twin, agent, scope, compiled, used);
}

Display Evaluator::run_as_agent(Twin& twin, ruse_entity agent, const StackEntry& scope, const Compiled& compiled,
                                const Variables& variables) {
  AnswerListener listener;
  Simulation own(compiled.program, {}, {&listener},
                 std::make_unique<ProbeGame>(twin, agent, [&](const Query& query) { return ask_game(twin, query); }));
  auto& game = static_cast<ProbeGame&>(own.game());
  Counterparts counterparts(twin, own);
  game.counterparts = &counterparts;
  Probe probe(twin, agent, own, counterparts);
  const ruse_time now = ruse_world_now(own.world());
  own.require(ruse_world_tick(own.world(), now));
  if (const std::string missing = probe.copy_keys(); !missing.empty()) {
    throw Failure(
        fmt::format("{} does not carry `{}`, since none of its behaviours uses it", twin.name_of(agent), missing));
  }
  const Tables& tables = own.tables();
  for (ruse_key sense = 0; sense < tables.keys.size(); ++sense) {
    const std::string_view name = text_of(tables, tables.keys[sense].name);
    if (!name.starts_with("is#") || !read_key_of(own.world(), probe.entity(), sense)) continue;
    const RunningQuestion& question = compiled.questions.at(parse_number<size_t>(name.substr(3)).value());
    own.require(ruse_key_set_bool(own.world(), probe.entity(), sense, answer(twin, agent, scope, question)));
  }
  const ruse_event event = ruse_event_find(own.program(), "DebugAsked_");
  const std::vector<uint8_t> fields = fields_of(twin, tables, event, counterparts, variables);
  if (game.may_be_asked()) counterparts.spawn_all();
  counterparts.destroy_those_gone();
  own.require(
      ruse_event_post(own.world(), probe.entity(), event, fields.empty() ? nullptr : fields.data(), fields.size()));
  own.require(ruse_world_tick(own.world(), now));
  game.require_no_failure();
  return listener.display(twin, own, counterparts);
}

Display Evaluator::run_as_test(Twin& twin, const Compiled& compiled, const Variables& variables) {
  auto made =
      std::make_unique<ProbeGame>(twin, RUSE_NO_ENTITY, [&](const Query& query) { return ask_game(twin, query); });
  ProbeGame& game = *made;
  for (size_t number = 0; number < variables.size(); ++number) {
    game.bind(function_for_variable(number), [&, number](const void* /*arguments*/, void* result) {
      const ruse_type type = query_bound_as(compiled.program.get(), function_for_variable(number).c_str())->result;
      std::ranges::copy(game.counterparts->bring_in(type, parcel_of(twin, *variables[number])),
                        static_cast<uint8_t*>(result));
    });
  }
  // A variable may hold an entity that is gone, but a function may not answer with one.
  game.bind("debug_pause_",
            [&](const void* /*arguments*/, void* /*result*/) { game.counterparts->destroy_those_gone(); });
  AnswerListener listener;
  ProbeTester tester(twin);
  Simulation own(compiled.program, {}, {&listener, &tester}, std::move(made));
  Counterparts counterparts(twin, own);
  game.counterparts = &counterparts;
  own.require(ruse_world_tick(own.world(), ruse_world_now(twin.world())));
  const std::optional<std::string> problem = tester.run_probe(own, counterparts);
  game.require_no_failure();
  if (problem) throw Failure(*problem);
  return listener.display(twin, own, counterparts);
}

Parcel Evaluator::ask_game(Twin& twin, const Query& query) {
  if (std::optional<Parcel> result = feed_.ask(twin.game_progress(), query)) return *result;
  if (std::optional<Parcel> result = recorded_.find(twin, query)) return *result;
  const ruse_program* program = twin.simulation().program();
  const ruse_extern_info info = query_bound_as(program, query.binding.c_str()).value();
  throw Failure(fmt::format("{} did not ask the game for `{}` in this tick, and only the game could answer it",
                            twin.name_of(query.agent), describe_call(twin, info, query.arguments)));
}

}  // namespace ruse::tools
