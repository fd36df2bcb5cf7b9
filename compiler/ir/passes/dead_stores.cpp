// Finds, backwards, which of the first bytes of the frame and of scratch may yet be read.
#include <algorithm>
#include <array>

#include "compiler/ir/access.h"
#include "compiler/ir/ops.h"
#include "compiler/ir/passes/flow.h"
#include "compiler/ir/passes/passes.h"

namespace ruse::ir {
namespace {

class LiveBytes {
 public:
  void set(Space space, uint64_t start, uint64_t size) {
    for_each_word(space, start, size, [](uint64_t& word, uint64_t mask) { word |= mask; });
  }
  void clear(Space space, uint64_t start, uint64_t size) {
    for_each_word(space, start, size, [](uint64_t& word, uint64_t mask) { word &= ~mask; });
  }
  void set_frame() { std::fill_n(words_.begin(), words_per_space, ~uint64_t{0}); }

  // Bytes that are not followed count as live.
  bool any(Space space, uint64_t start, uint64_t size) {
    bool found = space > Space::scratch || start + size > followed;
    for_each_word(space, start, size, [&](uint64_t& word, uint64_t mask) { found = found || (word & mask) != 0; });
    return found;
  }

  void add(const LiveBytes& other) {
    for (size_t i = 0; i < words_.size(); ++i) words_[i] |= other.words_[i];
  }
  bool operator==(const LiveBytes&) const = default;

 private:
  static constexpr uint32_t words_per_space = 4;
  static constexpr uint64_t followed = words_per_space * 64;

  template <class Visit>
  void for_each_word(Space space, uint64_t start, uint64_t size, Visit visit) {
    if (space > Space::scratch) return;
    for (const uint64_t end = std::min(start + size, followed); start < end; start = (start | 63) + 1) {
      const uint64_t count = std::min(end - start, 64 - start % 64);
      visit(words_[static_cast<size_t>(space) * words_per_space + start / 64], ~uint64_t{0} >> (64 - count)
                                                                                                   << start % 64);
    }
  }

  std::array<uint64_t, size_t{2} * words_per_space> words_{};
};

class StoreRemover {
 public:
  StoreRemover(Draft& draft, const vm::Tables<Vector>& tables)
      : function_(draft.function),
        reads_(draft.reads),
        tables_(tables),
        flow_(function_, &draft.memory),
        live_in_(function_.blocks.size(), &draft.memory) {}

  bool run() {
    // Every turn of a loop can fault, which shows all of the frame. So only scratch needs more than one sweep.
    for (const BlockId id : flow_.order()) {
      if (flow_.is_loop_head(id)) live_in_[id].set_frame();
    }
    constexpr int most_rounds = 8;
    for (int round = 0; function_.scratch_size != 0 && flow_.has_loops() && sweep(false); ++round) {
      if (round == most_rounds) return false;
    }
    sweep(true);
    return removed_;
  }

 private:
  // Says whether more is live at the head of a loop than was thought.
  bool sweep(bool removes) {
    bool changed = false;
    for (auto id = flow_.order().rbegin(); id != flow_.order().rend(); ++id) {
      Block& block = function_.blocks[*id];
      LiveBytes live = live_before(block.end);
      bool found = false;
      for (auto instruction = block.instructions.rbegin(); instruction != block.instructions.rend(); ++instruction) {
        if (step_back(*instruction, live) || !removes) continue;
        for_each_read(*instruction, [&](Register reg) { --reads_[reg]; });
        *instruction = {.op = Op::zero};
        found = removed_ = true;
      }
      if (found)
        block.instructions.remove_if([](const Instruction& each) { return each.op == Op::zero && each.index == 0; });
      if (!removes && flow_.is_loop_head(*id)) {
        live.set_frame();
        changed = changed || live != live_in_[*id];
      }
      live_in_[*id] = live;
    }
    return changed;
  }

  [[nodiscard]] LiveBytes live_before(const Terminator& end) const {
    LiveBytes live;
    for (const BlockId target : end.targets) live.add(live_in_[target]);
    if (end.kind != Terminator::Kind::jump && end.kind != Terminator::Kind::branch) live.set_frame();
    if (end.kind == Terminator::Kind::leave) live.set(Space::scratch, 0, function_.shared_scratch);
    return live;
  }

  // False if the instruction is a dead store.
  bool step_back(const Instruction& instruction, LiveBytes& live) const {
    const OpInfo& info = info_of(instruction.op);
    if (is_call(instruction.op)) {
      live.set(Space::scratch, instruction.from.offset, UINT32_MAX);
    } else if (info.uses_at || info.uses_from) {
      const Accesses accesses = accesses_of(instruction, tables_);
      const Address& at = instruction.at;
      if (info.effect == Effect::memory && accesses.at.writes && !may_fault(instruction)) {
        if (!live.any(at.space, at.offset, accesses.at.size)) return false;
        live.clear(at.space, at.offset, accesses.at.size);
      }
      note_read(at, accesses.at, live);
      note_read(instruction.from, accesses.from, live);
    }
    if (may_fault(instruction)) live.set_frame();
    return true;
  }

  static void note_read(const Address& address, const Access& access, LiveBytes& live) {
    const uint64_t reach = address.index != no_register ? address.limit : 0;
    if (access.reads) live.set(address.space, address.offset, reach + access.size);
  }

  Function& function_;
  std::vector<uint32_t>& reads_;
  const vm::Tables<Vector>& tables_;
  Flow flow_;
  std::pmr::vector<LiveBytes> live_in_;
  bool removed_ = false;
};

}  // namespace

bool remove_dead_stores(Draft& draft, const vm::Tables<Vector>& tables) { return StoreRemover(draft, tables).run(); }

}  // namespace ruse::ir
