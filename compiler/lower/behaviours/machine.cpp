#include "compiler/lower/behaviours/behaviours.h"
#include "compiler/lower/behaviours/layer.h"

namespace ruse::lower {
namespace {

constexpr uint32_t marks_per_word = 32;

// The machine ends as its top layer does.
void follow_layer(Code& code, Node& machine, Operand status) {
  end_if_told(code, machine, status);
  code.when(code.compute(Op::less, status, operand(Status::running)), [&] {
    code.call(machine.abort, {status}, ir::Type::none);
    code.leave(status);
  });
}

void build_machine_event(const Subject& subject, Members& members, const Child& layer) {
  const EventFunction function(subject.frame, subject.node);
  Code& code = function.code;
  subject.fail_if_bereft(function);
  const Operand status = call_event(code, layer, function.event, function.held);
  follow_layer(code, subject.node, status);
  code.when(code.compute(Op::equal, status, operand(Status::running)), [&] { code.leave(status); });
  for (const model::Clause& handler : subject.behaviour.members.clauses) {
    members.handle(function, handler, [&](Exit exit) {
      exit == Exit::consume ? code.leave(operand(Status::running)) : end_behaviour(code, subject.node, exit);
    });
  }
  code.leave(operand(Status::ignored));
}

}  // namespace

// The marks say which states have been entered in one tick, and the first whether the machine started in it.
MachineMemory::MachineMemory(Frame& frame, Node& machine, const model::Layer& top) {
  add_layer(frame, machine, top);
  words_ = static_cast<uint32_t>(bits_.size()) / marks_per_word + 1;
  marked_in_ = frame.add_stamp(machine, "#marked_in");
  marks_ = frame.add_field(machine, "#entered", frame.unit.layouts.integer(), vm::FieldRole::internal, words_).at;
}

void MachineMemory::add_layer(Frame& frame, Node& machine, const model::Layer& layer) {
  if (layer.resumes) {
    places_.emplace_back(&layer,
                         frame.add_field(machine, "#place", frame.unit.layouts.integer(), vm::FieldRole::internal).at);
  }
  for (const model::State* state : layer.states) {
    bits_.emplace(state, static_cast<uint32_t>(bits_.size()) + 1);
    if (layer.resumes) machine.shape += state->name + ",";
    for (const model::State::Component& component : state->components) {
      if (component.layer != nullptr) add_layer(frame, machine, *component.layer);
    }
  }
}

void MachineMemory::forget_entries(Code& code) const {
  code.stamp(marked_in_);
  if (words_ == 1) return code.store(Width::i32, marks_, ir::i32(0));
  ir::Instruction& zero = code.emit(Op::zero);
  zero.at = marks_;
  zero.index = words_ * sizeof(uint32_t);
}

void MachineMemory::mark(Code& code, uint32_t bit) const {
  const Address word = offset_by(marks_, bit / marks_per_word * sizeof(uint32_t));
  code.store(Width::i32, word,
             code.compute(Op::bit_or, code.load(Width::i32, word), ir::i32(1U << bit % marks_per_word)));
}

void MachineMemory::jump_if_marked(Code& code, uint32_t bit, BlockId target) const {
  code.when(code.is_stamped(marked_in_), [&] {
    const Operand word = code.load(Width::i32, offset_by(marks_, bit / marks_per_word * sizeof(uint32_t)));
    code.jump_if(code.compute(Op::bit_and, word, ir::i32(1U << bit % marks_per_word)), target);
  });
}

void MachineMemory::start(Code& code) const {
  forget_entries(code);
  mark(code, 0);
  for (const auto& [layer, place] : places_) code.store(Width::i32, place, ir::i32(0));
}

void MachineMemory::note_entry(Code& code, const model::State* state) const {
  code.when(code.is(code.is_stamped(marked_in_), 0), [&] { forget_entries(code); });
  mark(code, bits_.at(state));
}

std::optional<Address> MachineMemory::place_of(const model::Layer& layer) const {
  if (!layer.resumes) return std::nullopt;
  return std::ranges::find(places_, &layer, [](const auto& place) { return place.first; })->second;
}

void build_machine(const Subject& subject) {
  Frame& frame = subject.frame;
  Node& node = subject.node;
  Members members(frame, node, subject.behaviour.members);
  const MachineMemory memory(frame, node, *subject.behaviour.layer);
  const Child layer{&Layer(frame, *subject.behaviour.layer, node, memory).node};
  const uint32_t running = node.add_state({.children = {layer}});
  build_committed(frame, node);

  Dispatch dispatch(frame, node);
  Code& code = dispatch.code;
  const Ending ending = [&](Exit exit) { end_behaviour(code, node, exit); };
  members.begin(code);
  subject.note_start(code);
  memory.start(code);
  members.enter(code, ending);
  store_state(code, {&node}, running);
  store_state(code, layer, start_state);
  const BlockId calling = code.new_block();
  code.continue_at(calling);
  const Operand state = load_state(code, layer);
  follow_layer(code, node, call_run(code, layer, state, dispatch.held));
  if (members.update_count() != 0)
    code.jump_if(code.is(dispatch.state, start_state), dispatch.returning(Status::running));
  for (size_t number = 0; number < members.update_count(); ++number) members.update(code, number, ending);
  code.leave(operand(Status::running));
  dispatch.resume_at(running, code.aside([&] {
    memory.jump_if_just_started(code, dispatch.returning(Status::running));
    code.jump(calling);
  }));

  if (node.listens) build_machine_event(subject, members, layer);
  members.finish();
  dispatch.finish();
}

}  // namespace ruse::lower
