// For `rage > limit`, where `limit` is a local, this is added to the frame's file:
//
//   event DebugAsked_(limit: int)
//   action DebugAnswer_ {
//     wait on DebugAsked_(limit)
//     let answer_ = (rage > limit)
//     yield                                          // its trace point shows `answer_`
//     wait until (rage > limit) == (rage > limit)    // never reached: it has the checker refuse any effect
//   }
#include "tools/debug/evaluator.h"

#include <fmt/format.h>

#include <set>

#include "compiler/model/walk.h"
#include "tools/common/failure.h"
#include "tools/common/text.h"
#include "tools/debug/probe.h"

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

// Stands in the way of each query that the real game answers, whose stand-in would give another answer.
class AbsentGame final : public Game {
 public:
  explicit AbsentGame(const std::vector<std::string>& bound) : bound_(bound) {}

  void prepare(const ruse_program* program, ruse_world_def& def) override {
    for (const std::string& name : bound_) {
      ruse_extern_info info;
      if (!ruse_extern_describe(program, ruse_extern_find(program, name.c_str()), &info) ||
          info.kind != RUSE_EXTERN_QUERY)
        continue;
      const auto note = [](void* user, ruse_entity, const void*, void*) {
        auto& [game, asked] = *static_cast<Query*>(user);
        if (game->asked.empty()) game->asked = asked;
      };
      bindings_.push_back({.name = name.c_str(), .user = &queries_.emplace_back(this, info.name), .function = note});
    }
    def.bindings = bindings_.data();
    def.binding_count = bindings_.size();
  }

  std::string asked;

 private:
  using Query = std::pair<AbsentGame*, const char*>;

  const std::vector<std::string>& bound_;
  std::deque<Query> queries_;
  std::vector<ruse_binding> bindings_;
};

struct AnswerListener final : Observer {
  void on_trace(Simulation& simulation, const Trace& trace) override {
    const Tables& tables = simulation.tables();
    if (trace.info.kind != vm::TraceKind::local || text_of(tables, trace.info.text) != std::string_view("answer_"))
      return;
    const ruse_type type = tables.fields[tables.types[trace.info.values_type].fields][0].type;
    answer = Variable{"", type, {trace.values, trace.values + tables.types[type].size}};
  }
  void on_fault(Simulation& /*simulation*/, const ruse_fault& found) override { fault = found.message; }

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

// The fields lie as in a C struct, as do those of the event.
std::vector<uint8_t> pack_fields(Twin& twin, Probe& probe, const std::vector<const Variable*>& variables) {
  std::vector<uint8_t> fields;
  uint32_t widest = 1;
  const auto pad_to = [&](uint32_t alignment) {
    fields.resize((fields.size() + alignment - 1) / alignment * alignment);
  };
  for (const Variable* variable : variables) {
    const uint32_t alignment = twin.tables().types[variable->type].alignment;
    widest = std::max(widest, alignment);
    pad_to(alignment);
    fields.insert(fields.end(), variable->bytes.begin(), variable->bytes.end());
    probe.translate(variable->type, fields.data() + fields.size() - variable->bytes.size());
  }
  pad_to(widest);
  return fields;
}

}  // namespace

Evaluator::Compiled Evaluator::compile(Twin& twin, ruse_entity agent, const std::string& file,
                                       const std::string& fields, const std::string& names,
                                       const std::string& expression) {
  const std::string rest = fmt::format("wait until ({0}\n) == ({0}\n)\n}}\n", expression);
  const std::string head =
      fmt::format("event DebugAsked_{}\naction DebugAnswer_ {{\nwait on DebugAsked_{}\nlet answer_ = ({}\n)\nyield\n",
                  fields, names, expression);
  driver::Compilation compilation = check_with_probe(twin, agent, file, head + rest, "DebugAnswer_");
  if (!compilation.succeeded()) {
    // The messages are in the order of their places, so the first is about `rest` only if the expression is sound.
    const syntax::Diagnostic& first = compilation.diagnostics.all().front();
    if (first.span.begin >= compilation.sources.contents(first.span.file).rfind(rest) &&
        first.message.find("condition") != std::string::npos)
      throw Failure("it has an effect: it assigns, gives a command or draws a random number");
    throw Failure(first.help.empty() ? first.message : first.message + "; " + first.help);
  }
  std::vector<RunningQuestion> questions = replace_questions(compilation);
  return {load_with_probe(compilation, lower::Tracing::debug), std::move(questions)};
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
  std::vector<const Variable*> used;
  std::vector<std::string> fields, names;
  for (const Variable& variable : scope.variables) {
    if (variable.name == trimmed(expression)) return display_of(twin, variable);
    if (!words.erase(variable.name)) continue;
    used.push_back(&variable);
    names.push_back(variable.name);
    fields.push_back(variable.name + ": " + text_from(ruse_type_format, twin.simulation().program(), variable.type));
  }
  const auto listed = [](const auto& items) { return items.empty() ? "" : '(' + joined(items, ", ") + ')'; };
  const std::string key = fmt::format("{} {} {} {}\n{}", twin.replay().program_number(),
                                      twin.simulation().type_name_of(agent), scope.file, listed(fields), expression);
  if (!compiled_.contains(key)) {
    if (compiled_.size() >= most_kept_expressions) compiled_.clear();
    compiled_.emplace(key, compile(twin, agent, scope.file, listed(fields), listed(names), expression));
  }
  // A copy, since answering its questions may evaluate others.
  const Compiled compiled = compiled_.at(key);

  AnswerListener listener;
  Simulation own(compiled.program, {}, {&listener}, std::make_unique<AbsentGame>(twin.contents().bindings));
  Probe probe(twin, agent, own);
  const ruse_time now = ruse_world_now(own.world());
  own.require(ruse_world_tick(own.world(), now));
  if (const std::string missing = probe.copy_keys(); !missing.empty()) {
    throw Failure(fmt::format("{} does not carry `{}`, since none of its behaviours uses it",
                              twin.simulation().name_of(agent), missing));
  }
  const Tables& tables = own.tables();
  for (ruse_key sense = 0; sense < tables.keys.size(); ++sense) {
    const std::string_view name = text_of(tables, tables.keys[sense].name);
    if (!name.starts_with("is#") || !read_key_of(own.world(), probe.entity(), sense)) continue;
    const RunningQuestion& question = compiled.questions.at(parse_number<size_t>(name.substr(3)).value());
    own.require(ruse_key_set_bool(own.world(), probe.entity(), sense, answer(twin, agent, scope, question)));
  }
  const std::vector<uint8_t> values = pack_fields(twin, probe, used);
  own.require(ruse_event_post(own.world(), probe.entity(), ruse_event_find(own.program(), "DebugAsked_"),
                              values.empty() ? nullptr : values.data(), values.size()));
  own.require(ruse_world_tick(own.world(), now));

  if (const std::string& asked = static_cast<AbsentGame&>(own.game()).asked; !asked.empty())
    throw Failure(fmt::format("only the game can answer `{}`, and the debugger does not call the game", asked));
  if (!listener.answer) throw Failure(listener.fault.empty() ? "an entity that it needs is gone" : listener.fault);
  return display_of(own.world(), "", listener.answer->type, listener.answer->bytes.data(),
                    [&](ruse_entity entity) { return probe.name_of(entity); });
}

}  // namespace ruse::tools
