// The optimiser's main pass: an online partial evaluator.
//
// It reads a *source* function and writes an *output* function. It follows each path through the source, keeps track of
// what is known on it, and writes only the instructions that this knowledge does not decide:
//
//   source                          output
//   store frame[0], 2               store frame[0], 2
//   call step(frame)                <the body of case 2>
//     r = load frame[0]
//     switch r: case 1, case 2
//
// So one forward pass propagates constants and copies, forwards loads, threads jumps and inlines calls. Each inlined
// call is specialised on its arguments and on the known bytes of its frame.
//
// This file has the state that all functions share. Read partial_evaluator.h next.
#pragma once

#include <array>
#include <cstdint>
#include <deque>
#include <memory_resource>
#include <vector>

#include "compiler/ir/ir.h"
#include "compiler/ir/passes/draft.h"
#include "compiler/ir/specialise/facts.h"
#include "compiler/ir/specialise/inlining.h"
#include "compiler/ir/specialise/output.h"
#include "compiler/ir/specialise/source.h"

namespace ruse::ir {

// One route through the source so far: where its code goes in the output, and what is known on it.
struct Path {
  Cursor at;
  Facts facts;
  std::vector<Value> variables;
  std::vector<Value> arguments;  // on the way into a function
  Value result{};                // of a callee that has returned
  Path* next = nullptr;          // in a list of paths to the same place
};

// The lists of a PartialEvaluator. The next one at the same depth of inlining reuses their memory.
struct Buffers {
  std::vector<Value> temporaries, homes, outer_variables;
  std::vector<Register> aliases;
  std::vector<Path*> waiting;
  std::pmr::vector<BlockId> loop_members;
};

inline constexpr uint32_t deepest_inlining = 40;

class Specialiser {
 public:
  Specialiser(Module& read, const CallSurvey& calls, Draft& written)
      : module(read), survey(calls), draft(written), sources_(read.functions.size()) {}

  // `budget` is how much code inlining may add for speed. Fills the draft, unless that would take too long.
  bool specialise(uint32_t function, Heat heat, uint64_t budget);

  const Source& source_of(uint32_t function);
  Path* new_path();
  Path* copy(const Path& path);
  void release(Path* path) { spare_paths_.push_back(path); }

  // Counts work, and says whether the attempt has to be given up.
  bool is_over_limit(uint64_t steps) { return (work += steps) > work_limit || output.size > size_limit; }

  Module& module;
  const CallSurvey& survey;
  Constants constants;
  uint64_t work = 0;
  std::array<Buffers, deepest_inlining + 1> buffers;

  // Of the function being written.
  Draft& draft;
  Output output{draft.function, draft.arena};
  Heat heat = Heat::cold;
  uint64_t budget = 0;
  uint64_t work_limit = 0, size_limit = 0;

 private:
  std::pmr::monotonic_buffer_resource memory_;
  std::pmr::deque<Source> known_sources_{&memory_};
  std::vector<const Source*> sources_;  // by function
  std::vector<uint32_t> reads_;
  std::deque<Path> paths_;
  std::vector<Path*> spare_paths_;
};

}  // namespace ruse::ir
