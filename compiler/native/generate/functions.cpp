#include "compiler/native/generate/functions.h"

#include <algorithm>
#include <set>

#include "compiler/native/generate/conventions.h"
#include "compiler/native/generate/translator.h"

namespace ruse::native {
namespace {

// Some of LLVM's passes take time in the square of a function's size.
constexpr uint32_t largest_optimised_function = 20000;

// On a state that cannot be predicted, a few branches are put right sooner than a jump through a table.
constexpr size_t widest_table_of_branches = 16;

// With this, loads from the context can move out of loops and branches.
std::string context_parameter(const Unit& unit) {
  const size_t pointers = (sizeof(vm::Context) - context::agents.offset) / sizeof(void*);
  return fmt::format("ptr align 8 dereferenceable({}) %context",
                     context::agents.offset + pointers * unit.target.pointer_size());
}

// Code that no agent runs is a test's, which takes far longer to optimise than to run.
std::string_view effort_for(const Unit& unit, uint32_t function) {
  const FunctionFacts& facts = unit.survey[function];
  const bool is_cold = unit.module.functions[function].cold;
  if (facts.size > largest_optimised_function || (is_cold && facts.agent_type == FunctionFacts::no_type)) {
    return "noinline optnone";
  }
  if (is_cold) return "optsize";
  return facts.widest_table <= widest_table_of_branches ? R"("no-jump-tables"="true")" : "";
}

std::string definition(FunctionWriter& out, const std::string& head, uint32_t function, const Metadata::Scope& scope) {
  return fmt::format("\ndefine {} {} {} {}{} {{\n{}}}\n", out.unit.linkage, head, function_attributes(out.unit.target),
                     effort_for(out.unit, function), out.unit.metadata.attachment(scope), out.finish());
}

void finish_visit(FunctionWriter& out) {
  const Value wake = out.wake();
  const Value since_epoch = out.value("sub i64 {}, {}", wake, out.read(context::epoch));
  const Value due = out.value("trunc i64 {} to i32", out.value("ashr i64 {}, {}", since_epoch, vm::wake_shift));
  out.store("i32", due, {out.item(out.read(context::due), out.slot, sizeof(int32_t)), Memory::schedule});
}

void prefetch_ahead(FunctionWriter& out, uint32_t agent_size) {
  const Value later =
      out.offset(out.item("%slots", "%before", sizeof(uint32_t)), vm::prefetch_distance * sizeof(uint32_t));
  const Value slot = out.load("i32", {later, Memory::given});
  const Value agent = out.item(out.read(context::agents), slot, agent_size);
  vm::for_each_line_to_prefetch(agent_size, [&](uint32_t offset) {
    out.line("call void @llvm.prefetch.p0(ptr {}, i32 0, i32 3, i32 1)", out.offset(agent, offset));
  });
}

bool has_resume_points(const ir::Function& walk) {
  return std::ranges::count(walk.blocks[0].instructions, ir::Op::resume_point, &ir::Instruction::op) != 0;
}

// The switch on a resume point is mostly mispredicted, and is put right sooner if it need not wait for two loads. So
// each visit fetches the next one's. The variable is volatile, or LLVM would undo that.
void fetch_resume_point(FunctionWriter& out, const Value& place, const Value& variable) {
  if (variable.empty()) return;
  const Value slot = out.load("i32", {out.item("%slots", place, sizeof(uint32_t)), Memory::given});
  const Value point = out.load("i8", {out.item(out.read(context::resume_points), slot, 1), Memory::schedule});
  out.line("store volatile i32 {}, ptr {}", out.value("zext i8 {} to i32", point), variable);
}

// A branch on a sense often follows one that was mispredicted, and is put right sooner if it has less to wait for.
void prepare_first_senses(FunctionWriter& out, const ir::Function& visit) {
  constexpr size_t most = 3;
  std::set<uint32_t> keys;
  for (const ir::Block& block : visit.blocks) {
    for (const ir::Instruction& each : block.instructions) {
      if (each.op == ir::Op::load && each.at.space == ir::Space::sense && keys.size() < most) keys.insert(each.at.base);
    }
  }
  for (const uint32_t key : keys) out.keep_sense_address(key);
}

}  // namespace

std::string head_of_shared_copy(const Unit& unit, uint32_t index) {
  const ir::Function& function = unit.module.functions[index];
  std::string head = fmt::format("{} {}({}, ptr %agent, ptr %frame, ptr %scratch", llvm_type(function.result),
                                 unit.partition.shared_copies[index], context_parameter(unit));
  for (uint32_t i = 0; i < function.parameter_count; ++i)
    head += fmt::format(", {} %argument{}", llvm_type(function.registers[i]), i);
  return head + ")";
}

std::string define_shared_copy(Unit& unit, uint32_t index) {
  const ir::Function& function = unit.module.functions[index];
  const std::string_view result_type = llvm_type(function.result);
  std::vector<Value> arguments;
  arguments.reserve(function.parameter_count);
  for (uint32_t i = 0; i < function.parameter_count; ++i) arguments.push_back(fmt::format("%argument{}", i));

  FunctionWriter out(unit, unit.survey[index].agent_type);
  const Metadata::Scope scope = unit.metadata.function_scope(function.name, function.position);
  const InliningPlan plan = plan_shared(unit.module, unit.survey, index);
  const Value result = Translator(out, plan, {"%frame", "%scratch"}, scope).translate(arguments);
  out.line("ret {} {}", result_type, result);
  out.start_block(FunctionWriter::unwind);
  out.line("ret {} {}", result_type, result.empty() ? "" : "zeroinitializer");
  return definition(out, head_of_shared_copy(unit, index), index, scope);
}

std::string define_entry(Unit& unit, uint32_t index, const std::string& symbol) {
  const ir::Function& function = unit.module.functions[index];
  FunctionWriter out(unit, unit.survey[index].agent_type);
  const Metadata::Scope scope = unit.metadata.function_scope(function.name, function.position);
  out.locate(scope, function.position);
  const Bases bases{"%frame", out.read(context::scratch)};
  if (unit.survey[index].uses == 1) {
    const Value argument = "%argument";
    const InliningPlan plan = plan_shared(unit.module, unit.survey, index);
    Translator(out, plan, bases, scope).translate({&argument, 1});
  } else {
    out.line("tail call void {}(ptr %context, ptr %agent, ptr %frame, ptr {}{})", unit.shared_copy(index),
             bases.scratch, function.parameter_count == 0 ? "" : ", i32 %argument");
  }
  out.jump(FunctionWriter::unwind);
  out.start_block(FunctionWriter::unwind);
  out.line("ret void");
  const std::string head =
      fmt::format("void {}({}, ptr %agent, ptr %frame, i32 %argument)", symbol, context_parameter(unit));
  return definition(out, head, index, scope);
}

std::string define_visits(Unit& unit, uint32_t agent_type, const std::string& symbol) {
  const vm::AgentInfo& agent = unit.module.tables.agents[agent_type];
  const uint32_t visit = unit.module.entries[agent.walk_entry].function;

  FunctionWriter out(unit, agent_type);
  const Metadata::Scope scope = unit.metadata.function_scope(unit.module.functions[visit].name, agent.position);
  out.locate(scope, agent.position);
  out.own_wake = out.variable("i64");
  out.set_wake(out.read(context::wake));
  const Value next_point = has_resume_points(unit.module.functions[visit]) ? out.variable("i32") : Value();
  fetch_resume_point(out, "0", next_point);
  out.jump("visit");
  out.start_block("visit");
  out.line("%before = phi i32 [0, %entry], [%visited, %next]");
  out.line("%visited = add i32 %before, 1");
  out.slot = out.load("i32", {out.item("%slots", "%before", sizeof(uint32_t)), Memory::given});
  out.write(context::slot, out.slot);
  if (!next_point.empty()) out.resume_point = out.value("load volatile i32, ptr {}", next_point);
  fetch_resume_point(out, "%visited", next_point);
  prefetch_ahead(out, agent.size);
  out.line("%agent = bitcast ptr {} to ptr", out.item(out.read(context::agents), out.slot, agent.size));
  prepare_first_senses(out, unit.module.functions[visit]);
  const InliningPlan plan = plan_visits(unit.module, unit.survey, visit);
  const Value no_argument = "0";
  Translator(out, plan, {"%agent", out.read(context::scratch)}, scope).translate({&no_argument, 1});

  out.locate(scope, agent.position);
  finish_visit(out);
  out.leave_if(out.value("icmp ne i32 {}, 0", out.read(context::attention)), "done");
  out.jump("next");
  out.start_block("next");
  out.set_wake(out.read(context::horizon));
  out.write(context::fuel, out.read(context::budget));
  if (unit.survey.borrows_fuel()) out.write(context::borrowed, "0");
  out.line("br i1 {}, label %done, label %visit{}", out.value("icmp eq i32 %visited, %count"), Metadata::rarely_true);
  out.start_block(FunctionWriter::unwind);
  finish_visit(out);
  out.jump("done");
  out.start_block("done");
  out.write(context::wake, out.wake());
  out.line("ret i32 %visited");
  return definition(out, fmt::format("i32 {}({}, ptr %slots, i32 %count)", symbol, context_parameter(unit)), visit,
                    scope);
}

}  // namespace ruse::native
