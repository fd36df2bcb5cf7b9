#include "compiler/native/generate/functions.h"

#include <algorithm>
#include <set>

#include "compiler/native/generate/translator.h"

namespace ruse::native {
namespace {

// Some passes of an optimiser take time in the square of a function's size.
constexpr uint32_t largest_optimised_function = 20000;

// On a state that cannot be predicted, a few branches are put right sooner than a jump through a table.
constexpr size_t widest_table_of_branches = 16;

// Code that no agent runs is a test's, which takes far longer to optimise than to run.
Effort effort_for(const ir::Function& function, const FunctionFacts& facts) {
  const bool is_test = function.cold && facts.agent_type == FunctionFacts::no_type;
  if (is_test || facts.size > largest_optimised_function) return Effort::none;
  return function.cold ? Effort::size : Effort::speed;
}

FunctionHead head_of(const Unit& unit, const Definition& definition) {
  const ir::Function& function = unit.module.functions[definition.function];
  const FunctionFacts& facts = unit.survey[definition.function];
  const bool is_visits = definition.kind == Definition::Kind::visits;
  const Effort effort = effort_for(function, facts);
  return {.prototype = prototype_of(unit, definition),
          .name = function.name,
          .position = is_visits ? unit.module.tables.agents[definition.agent_type].position : function.position,
          .agent_type = is_visits ? definition.agent_type : facts.agent_type,
          .effort = effort,
          .avoids_jump_tables = effort == Effort::speed && facts.widest_table <= widest_table_of_branches};
}

// In the order of the prototype.
std::vector<Value> parameters_of(const FunctionWriter& out) {
  std::vector<Value> values;
  for (const auto& [type, name] : out.head.prototype.parameters) values.push_back(out.parameter(type, name));
  return values;
}

void write_shared_copy(FunctionWriter& out, uint32_t function) {
  const std::vector<Value> parameters = parameters_of(out);
  out.agent = parameters[0];
  const InliningPlan plan = plan_shared(out.unit.module, out.unit.survey, function);
  const Value result =
      Translator(out, plan, {parameters[1], parameters[2]}).translate(std::span(parameters).subspan(3));
  out.leave(result);
  out.start_block(FunctionWriter::unwind);
  out.leave(result ? out.constant({out.unit.module.functions[function].result}) : Value());
}

void write_entry(FunctionWriter& out, uint32_t function) {
  const std::vector<Value> parameters = parameters_of(out);
  out.agent = parameters[0];
  const Bases bases{parameters[1], out.read(context::scratch)};
  if (out.unit.survey[function].uses == 1) {
    const InliningPlan plan = plan_shared(out.unit.module, out.unit.survey, function);
    Translator(out, plan, bases).translate({&parameters[2], 1});
  } else {
    std::vector<Value> arguments{out.context(), out.agent, bases.frame, bases.scratch};
    if (out.unit.module.functions[function].parameter_count != 0) arguments.push_back(parameters[2]);
    out.call_own(Scalar::none, out.unit.shared_copy(function), arguments);
  }
  out.jump(FunctionWriter::unwind);
  out.start_block(FunctionWriter::unwind);
  out.leave({});
}

// See vm::NativeVisits for what this must do.
//
//   visit:  take the next slot, and fetch what later visits will need
//           <the type's walk>, whose faults go to `unwind`
//           store `due`; if `attention` is set, go to `done`
//           set `wake` and `fuel` afresh; if slots are left, go to `visit`
//   unwind: store `due`
//   done:   return how many were visited
class VisitsWriter {
 public:
  VisitsWriter(FunctionWriter& out, const Definition& definition)
      : out_(out),
        walk_(definition.function),
        agent_size_(out.unit.module.tables.agents[definition.agent_type].size),
        slots_(parameters_of(out)[0]),
        count_(parameters_of(out)[1]) {}

  void write() {
    out_.own_wake = out_.variable(Scalar::i64, false);
    out_.set_wake(out_.read(context::wake));
    if (has_resume_points()) next_point_ = out_.variable(Scalar::i32, true);
    fetch_resume_point(out_.i32(0));
    const Variable progress = out_.variable(Scalar::i32, false);
    out_.set(progress, out_.i32(0));
    out_.jump("visit");

    out_.start_block("visit");
    const Value before = out_.get(progress);
    const Value visited = out_.with(Operation::add, before, 1);
    out_.set(progress, visited);
    start_visit(before, visited);
    const InliningPlan plan = plan_visits(out_.unit.module, out_.unit.survey, walk_);
    const Value no_argument = out_.i32(0);
    Translator(out_, plan, {out_.agent, out_.read(context::scratch)}).translate({&no_argument, 1});

    out_.locate({0, out_.head.position});
    store_due();
    out_.jump_if(out_.with(Operation::not_equal, out_.read(context::attention), 0), "done", Odds::rare);
    out_.set_wake(out_.read(context::horizon));
    out_.write(context::fuel, out_.read(context::budget));
    if (out_.unit.survey.borrows_fuel()) out_.write(context::borrowed, out_.i64(0));
    out_.jump_if(out_.apply(Operation::equal, visited, count_), "done", Odds::rare);
    out_.jump("visit");

    out_.start_block(FunctionWriter::unwind);
    store_due();
    out_.jump("done");
    out_.start_block("done");
    out_.write(context::wake, out_.wake());
    out_.leave(visited);
  }

 private:
  [[nodiscard]] const ir::Function& walk() const { return out_.unit.module.functions[walk_]; }
  [[nodiscard]] bool has_resume_points() const {
    return std::ranges::count(walk().blocks[0].instructions, ir::Op::resume_point, &ir::Instruction::op) != 0;
  }

  Value slot_at(const Value& place, size_t places_later = 0) {
    const Pointer slot{out_.item(slots_, place, sizeof(uint32_t)), Memory::given};
    return out_.load(Scalar::i32, out_.member(slot, places_later * sizeof(uint32_t)));
  }
  Value agent_in(const Value& slot) { return out_.item(out_.read(context::agents), slot, agent_size_); }

  void start_visit(const Value& place, const Value& next_place) {
    out_.own_slot = slot_at(place);
    out_.write(context::slot, out_.own_slot);
    if (next_point_) out_.own_resume_point = out_.get(next_point_);
    fetch_resume_point(next_place);
    const Value later = agent_in(slot_at(place, vm::prefetch_distance));
    vm::for_each_line_to_prefetch(agent_size_, [&](uint32_t line) { out_.prefetch(out_.offset(later, {line})); });
    out_.agent = agent_in(out_.own_slot);
    prepare_first_senses();
  }

  // The switch on a resume point is mostly mispredicted, and is put right sooner if it need not wait for two loads. So
  // each visit fetches the next one's. The variable is volatile, or the optimiser would undo that.
  void fetch_resume_point(const Value& place) {
    if (!next_point_) return;
    const Value slot = slot_at(place);
    const Pointer point{out_.item(out_.read(context::resume_points), slot, 1), Memory::schedule};
    out_.set(next_point_, out_.resize(out_.load(Scalar::i8, point), Scalar::i32));
  }

  // A branch on a sense often follows one that was mispredicted, and is put right sooner if it has less to wait for.
  void prepare_first_senses() {
    constexpr size_t most = 3;
    std::set<uint32_t> keys;
    for (const ir::Block& block : walk().blocks) {
      for (const ir::Instruction& each : block.instructions) {
        if (each.op == ir::Op::load && each.at.space == ir::Space::sense && keys.size() < most)
          keys.insert(each.at.base);
      }
    }
    for (const uint32_t key : keys) out_.keep_sense_address(key);
  }

  // As vm::compact_wake does.
  void store_due() {
    const Value wake = out_.wake();
    const Value since_epoch = out_.apply(Operation::subtract, wake, out_.read(context::epoch));
    const Value due = out_.resize(out_.with(Operation::shift_right_signed, since_epoch, vm::wake_shift), Scalar::i32);
    out_.store(due, out_.at_slot(out_.read(context::due), sizeof(int32_t)));
  }

  FunctionWriter& out_;
  const uint32_t walk_, agent_size_;
  const Value slots_, count_;
  Variable next_point_;
};

}  // namespace

Prototype prototype_of_shared_copy(const Unit& unit, uint32_t index) {
  const ir::Function& function = unit.module.functions[index];
  Prototype prototype{scalar_of(function.result),
                      unit.partition.shared_copies[index],
                      {{Scalar::pointer, "agent"}, {Scalar::pointer, "frame"}, {Scalar::pointer, "scratch"}}};
  for (uint32_t i = 0; i < function.parameter_count; ++i)
    prototype.parameters.push_back({scalar_of(function.registers[i]), "argument" + std::to_string(i)});
  return prototype;
}

Prototype prototype_of(const Unit& unit, const Definition& definition) {
  using enum Scalar;
  switch (definition.kind) {
    case Definition::Kind::visits: return {i32, definition.symbol, {{pointer, "slots"}, {i32, "count"}}};
    case Definition::Kind::entry:
      return {none, definition.symbol, {{pointer, "agent"}, {pointer, "frame"}, {i32, "argument"}}};
    case Definition::Kind::shared_copy: break;
  }
  return prototype_of_shared_copy(unit, definition.function);
}

std::string write_definitions(Unit& unit, const Piece& piece) {
  std::string text;
  for (const Definition& definition : piece.definitions) {
    const std::unique_ptr<FunctionWriter> out = unit.start_function(head_of(unit, definition));
    out->locate({0, out->head.position});
    switch (definition.kind) {
      case Definition::Kind::visits: VisitsWriter(*out, definition).write(); break;
      case Definition::Kind::entry: write_entry(*out, definition.function); break;
      case Definition::Kind::shared_copy: write_shared_copy(*out, definition.function); break;
    }
    text += out->finish();
  }
  return text;
}

}  // namespace ruse::native
