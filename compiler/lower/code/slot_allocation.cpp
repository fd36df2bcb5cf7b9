// Gives each slot of a frame its storage and its offset, and rewrites the code to match.
#include <algorithm>
#include <cassert>

#include "compiler/lower/code/frame.h"
#include "compiler/lower/tables/limit.h"

namespace ruse::lower {
namespace {

bool names_slot(const Address& at) { return at.space == ir::Space::frame && at.base != 0; }

bool moves_scalar(const ir::Instruction& instruction) {
  return (instruction.op == Op::load || instruction.op == Op::store) && instruction.at.index == ir::no_register;
}

}  // namespace

// A local stays in registers if it is small, and only ever loaded and stored a scalar at a time. One whose address is
// needed goes in scratch. One that another function uses goes in the frame, as do those that `spill_locals` has found.
void Frame::choose_storage() {
  for (Code& code : functions_) {
    const auto note_use = [&](const Address& at, bool is_scalar) {
      if (!names_slot(at)) return;
      Slot& used = slot(at.base);
      used.is_used = true;
      if (used.code != &code) {
        used.storage = Slot::Storage::frame;
      } else if (!is_scalar || !used.layout->is_small) {
        used.storage = std::max(used.storage, Slot::Storage::scratch);
      }
    };
    for (const ir::Block& block : code.function.blocks) {
      for (const ir::Instruction& instruction : block.instructions) {
        note_use(instruction.at, moves_scalar(instruction));
        note_use(instruction.from, false);
      }
    }
  }
}

// The widest fields go first. The narrow ones go last, where they fill the holes that the children leave.
void Frame::lay_out(Node& node, FrameAllocator& allocator) {
  lay_out_fields(node, allocator, true);
  lay_out_children(node, allocator, false);
  lay_out_children(node, allocator, true);
  lay_out_fields(node, allocator, false);
  if (allocator.is_over_limit()) {
    const Node& culprit = node.frame != nullptr ? *node.frame : node;
    throw OverLimit{culprit.span, "`" + culprit.name + "` needs more than the limit of 1 MiB for an agent",
                    "use smaller lists and maps, or run fewer steps side by side"};
  }
}

void Frame::lay_out_fields(Node& node, FrameAllocator& allocator, bool widest) {
  const uint32_t state_size = node.state_size();
  for (uint32_t alignment = widest ? 8 : 4; alignment >= (widest ? 8U : 1U); alignment /= 2) {
    for (const SlotId id : node.slots) {
      Slot& field = slot(id);
      if (field.storage != Slot::Storage::frame || field.offset != vm::no_index) continue;
      if ((field.layout != nullptr ? field.layout->alignment : state_size) != alignment) continue;
      uint64_t size = field.layout != nullptr ? uint64_t{field.layout->size} * field.repeat : state_size;
      if (id == node.record) size = vm::action_record_size;
      field.offset = allocator.allocate(size, alignment);
      alignment_ = std::max(alignment_, alignment);
    }
  }
}

// The children of one state lie side by side, and those of different states overlap, as in a union. If two states share
// a child, they must share all of their children.
void Frame::lay_out_children(Node& node, FrameAllocator& allocator, bool overlaying) {
  const FrameAllocator before = allocator;
  for (const NodeState& state : node.states) {
    if (state.children.empty()) continue;
    FrameAllocator alternative = before;
    if (!overlaying) lay_out_by_colour(state.children, alternative);
    for (const Child& child : state.children) {
      uint32_t& offset = slot(child.area != 0 ? child.area : child.node->state.base).offset;
      if (offset != vm::no_index || child.node->overlays != overlaying) continue;
      if (child.area == 0) {
        lay_out(*child.node, alternative);
      } else {
        offset = alternative.allocate(child.node->size, child.node->alignment);
        alignment_ = std::max(alignment_, child.node->alignment);
      }
    }
    allocator.merge(alternative);
  }
}

// Overlaps the children of the nodes that have one colour. The nodes' own fields do not overlap, since their states say
// which of them is running.
void Frame::lay_out_by_colour(const std::vector<Child>& children, FrameAllocator& allocator) {
  uint32_t count = 0;
  for (const Child& child : children) count = std::max(count, child.node->colour);
  for (uint32_t colour = 1; colour <= count; ++colour) {
    const FrameAllocator before = allocator;
    for (const Child& child : children) {
      if (child.node->colour != colour) continue;
      FrameAllocator own = before;
      lay_out_children(*child.node, own, false);
      allocator.merge(own);
    }
  }
}

// A function's scratch holds, in order: what it shares with its caller, its unscoped locals, and its stack of locals.
void Frame::lay_out_scratch() {
  const auto take = [&](Slot& local, uint32_t from) {
    if (local.storage != Slot::Storage::scratch) return from;
    local.offset = static_cast<uint32_t>(align_up(from, local.layout->alignment));
    const uint32_t end = local.offset + local.layout->size;
    if (end > vm::max_scratch_size) {
      throw OverLimit{unit.catalogue.latest_span(), "the variables here take more than the limit of 64 MiB"};
    }
    return end;
  };
  for (Code& code : functions_) code.unscoped_end = code.incoming_size;
  for (Slot& local : slots_) {
    if (local.is_unscoped) local.code->unscoped_end = take(local, local.code->unscoped_end);
  }
  for (Code& code : functions_) code.locals_end = code.unscoped_end;
  std::vector<uint32_t> ends(slots_.size());
  for (SlotId id = 1; id < slot_count(); ++id) {
    Slot& local = slot(id);
    if (local.code == nullptr || local.is_unscoped) continue;
    assert(local.below < id);
    ends[id] = take(local, local.below != 0 ? ends[local.below] : local.code->unscoped_end);
    if (local.storage == Slot::Storage::scratch) local.code->locals_end = std::max(local.code->locals_end, ends[id]);
  }
}

void Frame::resolve(Code& code) {
  const auto callee_scratch = static_cast<uint32_t>(align_up(code.locals_end, 8));
  code.function.scratch_size = callee_scratch + code.outgoing_size;
  code.function.shared_scratch = code.incoming_size;
  for (ir::Block& block : code.function.blocks) {
    block.instructions.remove_if([&](const ir::Instruction& instruction) {
      return instruction.op == Op::wake_at && names_slot(instruction.from) && !slot(instruction.from.base).is_watched;
    });
    for (ir::Instruction& instruction : block.instructions) {
      for (Address* at : {&instruction.at, &instruction.from}) {
        if (at->space == ir::Space::scratch && at->base == Code::outgoing_base) {
          at->base = 0;
          at->offset += callee_scratch;
        }
      }
      resolve(code, instruction);
    }
  }
}

// Turns a slot into an offset. For a slot in registers, the load or the store becomes a move.
void Frame::resolve(Code& code, ir::Instruction& instruction) {
  if (instruction.op == Op::wake_at && names_slot(instruction.from)) {
    instruction.from = {};
    instruction.index = 0;
  }
  for (Address* at : {&instruction.at, &instruction.from}) {
    if (!names_slot(*at)) continue;
    Slot& used = slot(at->base);
    if (used.storage != Slot::Storage::registers) {
      if (used.layout == nullptr && used.owner != nullptr) instruction.width = used.owner->state_width();
      const ir::Space space = used.storage == Slot::Storage::frame ? ir::Space::frame : ir::Space::scratch;
      *at = {space, 0, offset_of(*at), at->index, at->limit};
      continue;
    }
    const std::vector<Layout::Leaf>& leaves = used.layout->leaves;
    if (used.offset == vm::no_index) {
      used.offset = static_cast<uint32_t>(code.function.registers.size());
      for (const Layout::Leaf& leaf : leaves) code.new_register(type_of(leaf.width));
    }
    const auto leaf = std::find_if(leaves.begin(), leaves.end(), [&](auto& each) { return each.offset == at->offset; });
    assert(moves_scalar(instruction) && leaf != leaves.end() && "choose_storage has seen every use");
    const ir::Register reg = used.offset + static_cast<uint32_t>(leaf - leaves.begin());
    if (instruction.op == Op::load) {
      instruction.a = {type_of(leaf->width), reg};
    } else {
      instruction.result = reg;
    }
    instruction.op = Op::move;
    instruction.width = {};
    *at = {};
  }
}

}  // namespace ruse::lower
