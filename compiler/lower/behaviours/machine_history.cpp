#include "compiler/lower/behaviours/machine_history.h"

#include <algorithm>
#include <cassert>

namespace ruse::lower {
namespace {

constexpr uint32_t marks_per_word = 32;

}  // namespace

// `#entered` has a bit for each state, and bit 0 for the machine's own start. The bits are valid only in the tick that
// `#marked_in` holds, so nothing needs to clear them when a tick ends.
MachineHistory::MachineHistory(Frame& frame, Node& machine, const model::Layer& top) {
  add_layer(frame, machine, top);
  words_ = static_cast<uint32_t>(bits_.size()) / marks_per_word + 1;
  marked_in_ = frame.add_stamp(machine, "#marked_in");
  marks_ = frame.add_field(machine, "#entered", frame.unit.layouts.integer(), vm::FieldRole::internal, words_).at;
}

void MachineHistory::add_layer(Frame& frame, Node& machine, const model::Layer& layer) {
  if (layer.resumes) {
    last_states_.emplace_back(
        &layer, frame.add_field(machine, "#place", frame.unit.layouts.integer(), vm::FieldRole::internal).at);
  }
  for (const model::State* state : layer.states) {
    bits_.emplace(state, static_cast<uint32_t>(bits_.size()) + 1);
    if (layer.resumes) machine.shape.version_1 += state->name + ",";
    for (const model::State::Component& component : state->components) {
      if (component.layer != nullptr) add_layer(frame, machine, *component.layer);
    }
  }
}

void MachineHistory::forget_entries(Code& code) const {
  code.stamp(marked_in_);
  if (words_ == 1) return code.store(Width::i32, marks_, ir::i32(0));
  code.zero(marks_, words_ * sizeof(uint32_t));
}

void MachineHistory::mark(Code& code, uint32_t bit) const {
  assert(bit / marks_per_word < words_);
  const Address word = offset_by(marks_, bit / marks_per_word * sizeof(uint32_t));
  code.store(Width::i32, word,
             code.compute(Op::bit_or, code.load(Width::i32, word), ir::i32(1U << bit % marks_per_word)));
}

//   if #marked_in == this tick and #entered has the bit: goto target
void MachineHistory::jump_if_marked(Code& code, uint32_t bit, BlockId target) const {
  code.if_then(code.is_stamped(marked_in_), [&] {
    const Operand word = code.load(Width::i32, offset_by(marks_, bit / marks_per_word * sizeof(uint32_t)));
    code.jump_if(code.compute(Op::bit_and, word, ir::i32(1U << bit % marks_per_word)), target);
  });
}

void MachineHistory::start(Code& code) const {
  forget_entries(code);
  mark(code, 0);
  for (const auto& [layer, last_state] : last_states_) code.store(Width::i32, last_state, ir::i32(0));
}

//   if #marked_in != this tick: #marked_in = this tick; #entered = 0
//   set the state's bit in #entered
void MachineHistory::note_entry(Code& code, const model::State* state) const {
  code.if_then(code.is(code.is_stamped(marked_in_), 0), [&] { forget_entries(code); });
  mark(code, bits_.at(state));
}

std::optional<Address> MachineHistory::last_state_of(const model::Layer& layer) const {
  if (!layer.resumes) return std::nullopt;
  return std::ranges::find(last_states_, &layer, [](const auto& last_state) { return last_state.first; })->second;
}

}  // namespace ruse::lower
