// Gives each slot of a frame its home and its offset, and rewrites the code to match.
#include <algorithm>

#include "compiler/lower/code/frame.h"
#include "compiler/lower/tables/limit.h"

namespace ruse::lower {
namespace {

bool names_slot(const Address& at) { return at.space == ir::Space::frame && at.base != 0; }

bool moves_scalar(const ir::Instruction& instruction) {
  return (instruction.op == Op::load || instruction.op == Op::store) && instruction.at.index == ir::no_register;
}

}  // namespace

void Frame::choose_homes() {
  for (Code& code : functions_) {
    const auto note_use = [&](const Address& at, bool is_scalar) {
      if (!names_slot(at)) return;
      Slot& used = slot(at.base);
      used.is_used = true;
      if (used.code != &code) {
        used.home = Slot::Home::frame;
      } else if (!is_scalar || !used.layout->is_small) {
        used.home = std::max(used.home, Slot::Home::scratch);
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

// The widest fields go first and the narrow ones last, where they fill what the children leave.
void Frame::place(Node& node, Room& room) {
  place_fields(node, room, true);
  place_children(node, room, false);
  place_children(node, room, true);
  place_fields(node, room, false);
  if (room.is_over_limit()) {
    const Node& culprit = node.frame != nullptr ? *node.frame : node;
    throw OverLimit{culprit.span, "`" + culprit.name + "` needs more than the limit of 1 MiB for an agent",
                    "use smaller lists and maps, or run fewer steps side by side"};
  }
}

void Frame::place_fields(Node& node, Room& room, bool widest) {
  const uint32_t state_size = node.state_size();
  for (uint32_t alignment = widest ? 8 : 4; alignment >= (widest ? 8U : 1U); alignment /= 2) {
    for (const SlotId id : node.slots) {
      Slot& field = slot(id);
      if (field.home != Slot::Home::frame || field.offset != vm::no_index) continue;
      if ((field.layout != nullptr ? field.layout->alignment : state_size) != alignment) continue;
      uint64_t size = field.layout != nullptr ? uint64_t{field.layout->size} * field.repeat : state_size;
      if (id == node.record) size = vm::action_record_size;
      field.offset = room.take(size, alignment);
      alignment_ = std::max(alignment_, alignment);
    }
  }
}

// Children of one state add up, and those of different states overlap. States that share a child share them all.
void Frame::place_children(Node& node, Room& room, bool overlaying) {
  const Room before = room;
  for (const NodeState& state : node.states) {
    if (state.children.empty()) continue;
    Room alternative = before;
    if (!overlaying) place_berths(state.children, alternative);
    for (const Child& child : state.children) {
      uint32_t& offset = slot(child.area != 0 ? child.area : child.node->state.base).offset;
      if (offset != vm::no_index || child.node->overlays != overlaying) continue;
      if (child.area == 0) {
        place(*child.node, alternative);
      } else {
        offset = alternative.take(child.node->size, child.node->alignment);
        alignment_ = std::max(alignment_, child.node->alignment);
      }
    }
    room.overlap(alternative);
  }
}

// Only what lies below these nodes: their own states say which of them is running.
void Frame::place_berths(const std::vector<Child>& children, Room& room) {
  uint32_t count = 0;
  for (const Child& child : children) count = std::max(count, child.node->berth);
  for (uint32_t berth = 1; berth <= count; ++berth) {
    const Room before = room;
    for (const Child& child : children) {
      if (child.node->berth != berth) continue;
      Room own = before;
      place_children(*child.node, own, false);
      room.overlap(own);
    }
  }
}

void Frame::place_scratch() {
  const auto take = [&](Slot& local, uint32_t from) {
    if (local.home != Slot::Home::scratch) return from;
    local.offset = static_cast<uint32_t>(align_up(from, local.layout->alignment));
    const uint32_t end = local.offset + local.layout->size;
    if (end > vm::max_scratch_size) {
      throw OverLimit{unit.catalogue.latest_span(), "the variables here take more than the limit of 64 MiB"};
    }
    return end;
  };
  for (Code& code : functions_) code.lasting_end = code.incoming_size;
  for (Slot& local : slots_) {
    if (local.lasts) local.code->lasting_end = take(local, local.code->lasting_end);
  }
  for (Code& code : functions_) code.locals_end = code.lasting_end;
  std::vector<uint32_t> ends(slots_.size());
  for (SlotId id = 1; id < slot_count(); ++id) {
    Slot& local = slot(id);
    if (local.code == nullptr || local.lasts) continue;
    ends[id] = take(local, local.below != 0 ? ends[local.below] : local.code->lasting_end);
    if (local.home == Slot::Home::scratch) local.code->locals_end = std::max(local.code->locals_end, ends[id]);
  }
}

void Frame::resolve(Code& code) {
  const auto window = static_cast<uint32_t>(align_up(code.locals_end, 8));
  code.function.scratch_size = window + code.outgoing_size;
  code.function.shared_scratch = code.incoming_size;
  for (ir::Block& block : code.function.blocks) {
    block.instructions.remove_if([&](const ir::Instruction& instruction) {
      return instruction.op == Op::wake_at && names_slot(instruction.from) && !slot(instruction.from.base).is_watched;
    });
    for (ir::Instruction& instruction : block.instructions) {
      for (Address* at : {&instruction.at, &instruction.from}) {
        if (at->space == ir::Space::scratch && at->base == Code::outgoing_base) {
          at->base = 0;
          at->offset += window;
        }
      }
      resolve(code, instruction);
    }
  }
}

void Frame::resolve(Code& code, ir::Instruction& instruction) {
  if (instruction.op == Op::wake_at && names_slot(instruction.from)) {
    instruction.from = {};
    instruction.index = 0;
  }
  for (Address* at : {&instruction.at, &instruction.from}) {
    if (!names_slot(*at)) continue;
    Slot& used = slot(at->base);
    if (used.home != Slot::Home::registers) {
      if (used.layout == nullptr && used.owner != nullptr) instruction.width = used.owner->state_width();
      const ir::Space space = used.home == Slot::Home::frame ? ir::Space::frame : ir::Space::scratch;
      *at = {space, 0, offset_of(*at), at->index, at->limit};
      continue;
    }
    const std::vector<Layout::Leaf>& leaves = used.layout->leaves;
    if (used.offset == vm::no_index) {
      used.offset = static_cast<uint32_t>(code.function.registers.size());
      for (const Layout::Leaf& leaf : leaves) code.new_register(type_of(leaf.width));
    }
    const auto leaf = std::find_if(leaves.begin(), leaves.end(), [&](auto& each) { return each.offset == at->offset; });
    const ir::Register home = used.offset + static_cast<uint32_t>(leaf - leaves.begin());
    if (instruction.op == Op::load) {
      instruction.a = {type_of(leaf->width), home};
    } else {
      instruction.result = home;
    }
    instruction.op = Op::move;
    instruction.width = {};
    *at = {};
  }
}

}  // namespace ruse::lower
