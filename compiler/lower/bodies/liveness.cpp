#include "compiler/lower/bodies/liveness.h"

#include "compiler/lower/code/debug_traces.h"

#include <map>
#include <span>

namespace ruse::lower {
namespace {

struct Uses {
  std::vector<BlockId> reads;  // before any write of the whole in the same block
  std::vector<BlockId> writes;
};

class Liveness {
 public:
  Liveness(Code& code, const CoroutineFlow& flow) : code_(code), blocks_(code.function.blocks), start_(flow.start) {
    for (BlockId block = 0; block < blocks_.size(); ++block) {
      for (const ir::Instruction& instruction : blocks_[block].instructions) note(instruction, block);
    }
    for (const auto& [slot, block] : flow.child_uses) note_read(address_of(slot), block);
    if (uses_.empty()) return;

    facts_.resize(blocks_.size());
    for (BlockId block = 0; block < blocks_.size(); ++block) {
      if (block == flow.indirect_jump) continue;
      for (const BlockId target : blocks_[block].end.targets) add_edge(block, target);
    }
    for (const auto& [from, to] : flow.edges) add_edge(from, to);
    for (const BlockId block : flow.resumes) facts_[block].is_resume = true;
    for (const auto& [id, uses] : uses_) propagate(id, uses);
  }

  std::vector<SlotId> outer_entities;
  [[nodiscard]] std::span<const SlotId> live_entities(BlockId block) const {
    if (facts_.empty()) return {};
    return facts_[block].entities;
  }

 private:
  struct Facts {
    uint32_t last_edge = vm::no_index;  // the head of its list of incoming edges
    std::vector<SlotId> entities;
    SlotId reached_by = 0, written_by = 0;
    bool is_resume = false;
  };

  struct Edge {
    BlockId from;
    uint32_t earlier;  // the next in that list
  };

  void add_edge(BlockId from, BlockId to) { facts_[to].last_edge = add_row(edges_, {from, facts_[to].last_edge}); }

  Uses* uses_of(Address at) {
    if (at.space != ir::Space::frame || at.base == 0) return nullptr;
    const Slot& slot = code_.frame.slot(at.base);
    return slot.code == &code_ || slot.must_exist ? &uses_[at.base] : nullptr;
  }

  void note_read(Address at, BlockId block) {
    Uses* uses = uses_of(at);
    if (uses == nullptr || (!uses->writes.empty() && uses->writes.back() == block)) return;
    if (uses->reads.empty() || uses->reads.back() != block) uses->reads.push_back(block);
  }

  void note(const ir::Instruction& instruction, BlockId block) {
    if (is_local_trace(code_, instruction)) return;
    if (instruction.op == Op::copy) {
      note_read(instruction.from, block);
    } else if (instruction.op == Op::store) {
      Uses* uses = uses_of(instruction.at);
      if (uses != nullptr && code_.frame.slot(instruction.at.base).layout->is_scalar) uses->writes.push_back(block);
    } else if (instruction.op != Op::zero) {
      note_read(instruction.at, block);
    }
  }

  // Marks the slot as live, backward from each read to the writes that reach it.
  void propagate(SlotId id, const Uses& uses) {
    Slot& slot = code_.frame.slot(id);
    const bool is_own = slot.code == &code_;
    for (const BlockId block : uses.writes) facts_[block].written_by = id;
    std::vector<BlockId> ahead;
    const auto reach = [&](BlockId block) {
      if (is_own && block == slot.declared_in) return;
      if (std::exchange(facts_[block].reached_by, id) != id) ahead.push_back(block);
    };
    for (const BlockId block : uses.reads) reach(block);
    while (!ahead.empty()) {
      const BlockId block = ahead.back();
      ahead.pop_back();
      Facts& facts = facts_[block];
      if (facts.is_resume) slot.storage = Slot::Storage::frame;
      if (facts.is_resume && !slot.must_exist) return;
      if (slot.must_exist) facts.entities.push_back(id);
      if (block == start_ && !is_own) outer_entities.push_back(id);
      for (uint32_t edge = facts.last_edge; edge != vm::no_index; edge = edges_[edge].earlier) {
        const BlockId before = edges_[edge].from;
        if (facts_[before].written_by != id) reach(before);
      }
    }
  }

  Code& code_;
  const std::vector<ir::Block>& blocks_;
  std::vector<Facts> facts_;  // by block, unless the body uses no local
  std::vector<Edge> edges_;
  std::map<SlotId, Uses> uses_;
  BlockId start_;
};

}  // namespace

std::vector<SlotId> spill_locals(Code& code, const CoroutineFlow& flow, const std::function<BlockId()>& lost) {
  const Liveness liveness(code, flow);
  for (const BlockId check : flow.entity_checks) {
    if (liveness.live_entities(check).empty()) continue;
    code.fill(check, [&] {
      for (const SlotId entity : liveness.live_entities(check)) {
        code.jump_unless(code.compute(Op::alive, code.load(Width::i64, address_of(entity))), lost());
      }
    });
  }
  return liveness.outer_entities;
}

}  // namespace ruse::lower
