#include "compiler/ir/resume/bookkeeping.h"

#include <algorithm>

#include "compiler/ir/ops.h"
#include "compiler/ir/passes/flow.h"

namespace ruse::ir {
namespace {

// What holds at a place, on every way to it.
struct Account {
  static constexpr int64_t unbounded = vm::fuel_for_resuming + 1;

  int64_t owed = 0;                                   // fuel that has been put off
  int64_t most_used = 0;                              // in this visit, what is owed included
  std::vector<std::pair<uint32_t, int64_t>> watches;  // each lane with a constant bound
};

Instruction burn_of(int64_t fuel) { return {.op = Op::burn, .index = static_cast<uint32_t>(fuel)}; }

// The events that a service raises are handled after the walk, with the fuel that it has left.
bool reads_fuel(const Instruction& instruction) {
  return instruction.op == Op::burn || instruction.op == Op::service || is_call(instruction.op);
}

class Trimmer {
 public:
  explicit Trimmer(Draft& draft)
      : draft_(draft), function_(draft.function), flow_(function_, &draft.memory), arrivals_(function_.blocks.size()) {}

  void run() {
    find_readers_of_fuel();
    for (const BlockId id : flow_.order()) {
      Account account = settle(id);
      trim(function_.blocks[id], account);
      const List<BlockId> targets = function_.blocks[id].end.targets;
      for (uint32_t way = 0; way < targets.size(); ++way) {
        if (flow_.goes_back(id, targets[way])) {
          pay_on_way({id, way, account}, account.owed);
        } else {
          // The plain walk may follow events, which leave any amount of fuel.
          arrivals_[targets[way]].push_back({id, way, id == 0 && way == 0 ? Account{0, Account::unbounded} : account});
        }
      }
    }
  }

 private:
  struct Arrival {
    BlockId from;
    uint32_t way;
    Account account;
  };

  void find_readers_of_fuel() {
    reads_fuel_later_.resize(function_.blocks.size());
    for (auto id = flow_.order().rbegin(); id != flow_.order().rend(); ++id) {
      const Block& block = function_.blocks[*id];
      // Every loop burns fuel.
      const auto leads_to_one = [&](BlockId target) {
        return flow_.goes_back(*id, target) || reads_fuel_later_[target];
      };
      reads_fuel_later_[*id] =
          std::ranges::any_of(block.instructions, reads_fuel) || std::ranges::any_of(block.end.targets, leads_to_one);
    }
  }

  // The ways into a block must all owe the same, so those that owe more pay the difference.
  Account settle(BlockId id) {
    const std::vector<Arrival> arrivals = std::move(arrivals_[id]);
    if (arrivals.empty()) return {};
    Account account = flow_.is_loop_head(id) ? Account{0, Account::unbounded} : arrivals[0].account;
    for (const Arrival& arrival : arrivals) {
      account.owed = std::min(account.owed, arrival.account.owed);
      account.most_used = std::max(account.most_used, arrival.account.most_used);
      std::erase_if(account.watches,
                    [&](const auto& watch) { return std::ranges::count(arrival.account.watches, watch) == 0; });
    }
    if (!reads_fuel_later_[id]) return account;
    if (account.most_used >= Account::unbounded) account.owed = 0;
    for (const Arrival& arrival : arrivals) pay_on_way(arrival, arrival.account.owed - account.owed);
    return account;
  }

  void pay_on_way(const Arrival& arrival, int64_t fuel) {
    if (fuel == 0) return;
    Block& from = function_.blocks[arrival.from];
    if (from.end.kind == Terminator::Kind::jump) {
      from.instructions.add(draft_.arena, burn_of(fuel));
      return;
    }
    Block edge{{}, {.kind = Terminator::Kind::jump}};
    edge.instructions.add(draft_.arena, burn_of(fuel));
    edge.end.targets = {draft_.arena, std::span(&from.end.targets[arrival.way], 1)};
    from.end.targets[arrival.way] = static_cast<BlockId>(function_.blocks.size());
    function_.blocks.push_back(edge);
  }

  void trim(Block& block, Account& account) {
    std::vector<Instruction> kept;
    for (const Instruction& instruction : block.instructions) {
      if (instruction.op == Op::watch && instruction.a.is_constant()) {
        const std::pair watch(instruction.index, instruction.a.bits);
        if (std::ranges::count(account.watches, watch) != 0) continue;
        account.watches.push_back(watch);
      }
      if (instruction.op == Op::burn && account.most_used + instruction.index < Account::unbounded) {
        account.owed += instruction.index;
        account.most_used += instruction.index;
        continue;
      }
      if (reads_fuel(instruction)) {
        if (account.owed != 0) kept.push_back(burn_of(std::exchange(account.owed, 0)));
        account.most_used = Account::unbounded;
      }
      kept.push_back(instruction);
    }
    block.instructions = {draft_.arena, kept};
  }

  Draft& draft_;
  Function& function_;
  const Flow flow_;
  std::vector<std::vector<Arrival>> arrivals_;  // by block
  std::vector<bool> reads_fuel_later_;          // likewise
};

}  // namespace

void trim_bookkeeping(Draft& draft) { Trimmer(draft).run(); }

}  // namespace ruse::ir
