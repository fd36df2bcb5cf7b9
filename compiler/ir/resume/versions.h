// Writes the copies of a walk's blocks: one *version* of a block for each state of knowledge that reaches it.
#pragma once

#include <deque>
#include <map>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "compiler/ir/passes/liveness.h"
#include "compiler/ir/resume/evaluator.h"

namespace ruse::ir {

struct ResumePoint {
  Configuration configuration;
  BlockId block;
};

class Versions {
 public:
  // The plain walk starts at `start`. An exit whose configuration is not known goes to `unknown_exit`.
  Versions(Draft& draft, const Module& module, const NodeTree& tree, BlockId start, BlockId unknown_exit);

  // Adds the versions to the draft, and gives the resume points from number 1. None if they take more than so many
  // instructions.
  std::vector<ResumePoint> write(uint64_t budget);

 private:
  // What tells one version from another.
  struct Key {
    BlockId source = 0;
    const CellFacts* cells = nullptr;  // one of `cell_sets_`
    std::vector<RegisterFact> registers;

    bool operator==(const Key&) const = default;
  };
  struct Hash {
    size_t operator()(const CellFacts& cells) const;
    size_t operator()(const Key& key) const;
  };
  struct Version : Key {
    BlockId copy;
    // The first version that led to this one, and by which of its targets.
    const Version* parent;
    uint32_t way;
  };

  void write_version(const Version& version);
  void write_exit(Terminator& end);
  void write_fork(const Version& version, Terminator& end);
  [[nodiscard]] std::optional<uint32_t> seldom_way(const Version& version, const Instruction* test) const;
  BlockId version_for(BlockId source, const Knowledge& knowledge, const Version* parent, uint32_t way);
  BlockId into_plain_walk(BlockId source, const Knowledge& knowledge);
  BlockId writing_constants(std::span<const RegisterFact> forgotten, BlockId source, BlockId target);
  void find_roles();

  Draft& draft_;
  Function& function_;
  const NodeTree& tree_;
  const BlockId start_, unknown_exit_;
  const Flow flow_;
  const Liveness liveness_;
  Evaluator evaluator_;
  std::vector<bool> steers_;                       // by register: its value can reach a branch, or a node's state
  std::vector<bool> is_sensed_;                    // by register: it is loaded from a sense
  std::unordered_set<CellFacts, Hash> cell_sets_;  // far fewer than the versions, which share them
  std::unordered_map<Key, BlockId, Hash> copies_;
  std::deque<Version> versions_;
  std::map<Configuration, uint32_t> numbers_;
  std::vector<ResumePoint> points_;
  uint64_t size_ = 0;
  // These are members only so that their memory is used again.
  Key key_;
  Knowledge on_way_;
  std::vector<RegisterFact> forgotten_;
};

}  // namespace ruse::ir
