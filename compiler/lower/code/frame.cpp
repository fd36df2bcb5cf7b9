#include "compiler/lower/code/frame.h"

#include <algorithm>

#include "compiler/ir/copy.h"
#include "compiler/ir/passes/passes.h"

namespace ruse::lower {

Code& Frame::add_function(std::string name, Span span, Node* owner, uint32_t index) {
  return functions_.emplace_back(*this, index == vm::no_index ? unit.reserve_function() : index, std::move(name), span,
                                 owner);
}

Node& Frame::add_node(vm::NodeKind kind, std::string name, Span span, Node* parent) {
  Node& node = unit.nodes.emplace_back();
  node.kind = kind;
  node.name = std::move(name);
  node.span = span;
  if (kind <= vm::NodeKind::block) {
    node.frame = &node;
  } else if (parent != nullptr) {
    node.frame = parent->frame;
  }
  node.states.reserve(4);
  node.states.resize(2);
  node.abort = unit.reserve_function();
  if (kind != vm::NodeKind::extern_action) {
    node.state = address_of(add_slot({.owner = &node, .storage = Slot::Storage::frame}));
  }
  return node;
}

SlotId Frame::add_slot(Slot slot) {
  const SlotId id = slot_count();
  if (slot.owner != nullptr) slot.owner->slots.push_back(id);
  slots_.push_back(std::move(slot));
  return id;
}

Value Frame::add_field(Node& owner, std::string name, const Layout& layout, vm::FieldRole role, uint32_t repeat) {
  const SlotId id = add_slot({std::move(name), &layout, repeat, role, &owner, Slot::Storage::frame});
  return {&layout, {}, address_of(id)};
}

Address Frame::add_byte(Node& owner, std::string name) {
  return add_field(owner, std::move(name), unit.layouts.boolean(), vm::FieldRole::internal).at;
}

Address Frame::add_stamp(Node& owner, std::string name) {
  return add_field(owner, std::move(name), unit.layouts.integer(), vm::FieldRole::stamp).at;
}

Address Frame::add_instant(Node& owner, std::string name) {
  return add_field(owner, std::move(name), unit.layouts.time(), vm::FieldRole::instant).at;
}

void Frame::label(Address field, uint32_t label, InitialValue start) {
  Slot& labelled = slot(field.base);
  labelled.match = vm::FieldMatch::by_label;
  labelled.label = label;
  labelled.start = start;
}

void Frame::tie(Address field, vm::FieldMatch match, const Node& part) {
  slot(field.base).match = match;
  slot(field.base).about = &part;
}

Child Frame::add_area(const model::Behaviour* behaviour) {
  return {unit.behaviour_nodes.at(behaviour), add_slot({.storage = Slot::Storage::frame})};
}

Value Frame::find(const model::Variable* variable) {
  const auto found = variables_.find(variable);
  const auto is_outside = [&](const Value& value) {
    return value.is_in_memory() && value.at.space == ir::Space::frame && value.at.base < captures->first_own_slot &&
           slot(value.at.base).role == vm::FieldRole::local;
  };
  if (captures == nullptr || (found != variables_.end() && !is_outside(found->second))) return variables_.at(variable);

  for (const auto& [captured, copy] : captures->copies) {
    if (captured == variable) return copy;
  }
  const Value copy = add_field(*captures->owner, variable->name, unit.layouts.of(variable->type), vm::FieldRole::local);
  slot(copy.at.base).must_exist = copy.layout->is_plain_entity();
  captures->copies.emplace_back(variable, copy);
  return copy;
}

void Frame::finish(const std::vector<Node*>& roots, FrameAllocator& allocator) {
  choose_storage();
  for (Node* root : roots) lay_out(*root, allocator);
  for (Node* root : roots) {
    if (root->arguments != nullptr) alignment_ = std::max(alignment_, root->arguments->alignment);
    describe(*root, allocator.end());
    root->size = allocator.end();
    root->alignment = alignment_;
  }
  move_to_module(allocator.end());
  for (Node* root : roots) {
    const auto settle = [&](Address& at) { at = {ir::Space::frame, 0, offset_of(at)}; };
    settle(root->state);
    if (root->result) settle(*root->result);
    if (root->extension) settle(*root->extension);
    if (root->parent_extension) settle(*root->parent_extension);
  }
}

void Frame::finish(uint32_t size) {
  choose_storage();
  move_to_module(size);
}

void Frame::move_to_module(uint32_t size) {
  lay_out_scratch();
  for (Code& code : functions_) {
    resolve(code);
    ir::skip_empty_blocks(code.function);
    code.function.frame_size = size;
    unit.module.functions[code.index] = ir::copy_of(code.function, unit.module.arena);
    unit.summaries.note(code.index, code.function);
  }
}

}  // namespace ruse::lower
