#include "compiler/lower/behaviours/machine_memory.h"

#include <algorithm>

namespace ruse::lower {
namespace {

constexpr uint32_t marks_per_word = 32;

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
    if (layer.resumes) machine.shape.version_1 += state->name + ",";
    for (const model::State::Component& component : state->components) {
      if (component.layer != nullptr) add_layer(frame, machine, *component.layer);
    }
  }
}

void MachineMemory::forget_entries(Code& code) const {
  code.stamp(marked_in_);
  if (words_ == 1) return code.store(Width::i32, marks_, ir::i32(0));
  code.zero(marks_, words_ * sizeof(uint32_t));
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

}  // namespace ruse::lower
