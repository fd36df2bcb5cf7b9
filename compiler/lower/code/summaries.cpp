#include "compiler/lower/code/summaries.h"

#include <algorithm>

#include "compiler/lower/code/frame.h"

namespace ruse::lower {

void FunctionSummaries::note(uint32_t index, const ir::Function& function) {
  using Kind = Reference::Kind;
  const size_t first = references_.size();
  const auto note_address = [&](const Address& at) {
    if (at.space == ir::Space::key || at.space == ir::Space::sense || at.space == ir::Space::team)
      references_.push_back({Kind::key, at.base});
    if (at.space == ir::Space::team) references_.push_back({Kind::mark});
  };
  uint32_t callee_scratch = vm::no_index;
  for (const ir::Block& block : function.blocks) {
    for (const ir::Instruction& instruction : block.instructions) {
      note_address(instruction.at);
      note_address(instruction.from);
      switch (instruction.op) {
        case Op::call:
        case Op::call_cleanup:
          references_.push_back({Kind::callee, instruction.index});
          callee_scratch = instruction.from.offset;
          break;
        case Op::store:
        case Op::copy:
        case Op::zero:
          if (instruction.at.space == ir::Space::key || instruction.at.space == ir::Space::team)
            references_.push_back({Kind::assigned_key, instruction.at.base});
          break;
        case Op::call_extern:
        case Op::start_action: references_.push_back({Kind::external, instruction.index}); break;
        case Op::service:
          if (instruction.service == vm::Service::spawn) references_.push_back({Kind::spawn, instruction.index});
          if (instruction.service == vm::Service::destroy) references_.push_back({Kind::destroy, instruction.index});
          break;
        case Op::wake_if_bound: references_.push_back({Kind::key, instruction.index}); break;
        case Op::watch: references_.push_back({Kind::lane, instruction.index}); break;
        case Op::wake_at:
          if (instruction.index == wake_if_watched) references_.push_back({Kind::mark});
          break;
        default: break;
      }
    }
  }
  for (auto [key, end] = watched_.equal_range(index); key != end; ++key)
    references_.push_back({Kind::watched_key, key->second});
  if (callee_scratch != vm::no_index) references_.push_back({Kind::callee_scratch, callee_scratch});

  const auto own = references_.begin() + static_cast<ptrdiff_t>(first);
  std::sort(own, references_.end());
  references_.erase(std::unique(own, references_.end()), references_.end());
  if (ranges_.size() <= index) ranges_.resize(index + 1);
  ranges_[index] = {static_cast<uint32_t>(first), static_cast<uint32_t>(references_.size() - first)};
}

uint32_t FunctionSummaries::first_of(uint32_t function, Reference::Kind kind) const {
  const std::span<const Reference> own = of(function);
  const auto found = std::ranges::lower_bound(own, Reference{kind});
  return found != own.end() && found->kind == kind ? found->row : vm::no_index;
}

ir::Graph FunctionSummaries::calls() const {
  ir::Graph graph;
  for (uint32_t function = 0; function < ranges_.size(); ++function) {
    graph.add_node();
    for (const Reference reference : of(function)) {
      if (reference.kind == Reference::Kind::callee) graph.add_edge(reference.row);
    }
  }
  return graph;
}

}  // namespace ruse::lower
