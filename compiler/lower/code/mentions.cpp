#include "compiler/lower/code/mentions.h"

#include <algorithm>

#include "compiler/lower/code/frame.h"

namespace ruse::lower {

void Mentions::note(uint32_t index, const ir::Function& function) {
  using Kind = Mention::Kind;
  const size_t first = mentions_.size();
  const auto note_address = [&](const Address& at) {
    if (at.space == ir::Space::key || at.space == ir::Space::sense || at.space == ir::Space::team)
      mentions_.push_back({Kind::key, at.base});
    if (at.space == ir::Space::team) mentions_.push_back({Kind::mark});
  };
  uint32_t window = vm::no_index;
  for (const ir::Block& block : function.blocks) {
    for (const ir::Instruction& instruction : block.instructions) {
      note_address(instruction.at);
      note_address(instruction.from);
      switch (instruction.op) {
        case Op::call:
        case Op::call_cleanup:
          mentions_.push_back({Kind::callee, instruction.index});
          window = instruction.from.offset;
          break;
        case Op::store:
        case Op::copy:
        case Op::zero:
          if (instruction.at.space == ir::Space::key || instruction.at.space == ir::Space::team)
            mentions_.push_back({Kind::assigned_key, instruction.at.base});
          break;
        case Op::call_extern:
        case Op::start_action: mentions_.push_back({Kind::external, instruction.index}); break;
        case Op::service:
          if (instruction.service == vm::Service::spawn) mentions_.push_back({Kind::spawn, instruction.index});
          if (instruction.service == vm::Service::destroy) mentions_.push_back({Kind::destroy, instruction.index});
          break;
        case Op::wake_if_bound: mentions_.push_back({Kind::key, instruction.index}); break;
        case Op::watch: mentions_.push_back({Kind::lane, instruction.index}); break;
        case Op::wake_at:
          if (instruction.index == wake_if_watched) mentions_.push_back({Kind::mark});
          break;
        default: break;
      }
    }
  }
  for (auto [key, end] = watched_.equal_range(index); key != end; ++key)
    mentions_.push_back({Kind::watched_key, key->second});
  if (window != vm::no_index) mentions_.push_back({Kind::window, window});

  const auto own = mentions_.begin() + static_cast<ptrdiff_t>(first);
  std::sort(own, mentions_.end());
  mentions_.erase(std::unique(own, mentions_.end()), mentions_.end());
  if (ranges_.size() <= index) ranges_.resize(index + 1);
  ranges_[index] = {static_cast<uint32_t>(first), static_cast<uint32_t>(mentions_.size() - first)};
}

uint32_t Mentions::first_of(uint32_t function, Mention::Kind kind) const {
  const std::span<const Mention> own = of(function);
  const auto found = std::ranges::lower_bound(own, Mention{kind});
  return found != own.end() && found->kind == kind ? found->row : vm::no_index;
}

ir::Graph Mentions::calls() const {
  ir::Graph graph;
  for (uint32_t function = 0; function < ranges_.size(); ++function) {
    graph.add_node();
    for (const Mention mention : of(function)) {
      if (mention.kind == Mention::Kind::callee) graph.add_edge(mention.row);
    }
  }
  return graph;
}

}  // namespace ruse::lower
