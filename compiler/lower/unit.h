// The program that is being lowered, or one group of it, and the numbers that its declarations have been given.
#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/lower/code/node.h"
#include "compiler/lower/code/summaries.h"
#include "compiler/lower/lower.h"
#include "compiler/lower/tables/catalogue.h"
#include "compiler/lower/tables/layout.h"
#include "compiler/lower/tables/literals.h"

namespace ruse::lower {

// A script's function that is called, and so needs code. Conditions call a variant of it that also says when to wake.
struct Callee {
  const model::Function* function;
  bool watches;
  uint32_t index;
};

// A script's `self is`, whose row can name its nodes only once they all have rows.
struct Question {
  const model::IsRunning* asked;
  uint32_t row;
};

class Unit {
 public:
  Unit(const model::Program& checked, const syntax::Sources& files, const Options& chosen);
  // For a group, whose `program` has only what its agent types use.
  Unit(const Unit& of_all, const model::Program& group);

  const Unit& whole;  // itself, unless it is a group's
  const model::Program& program;
  const syntax::Sources& sources;
  const Options& options;
  ir::Module module;
  Tables& tables = module.tables;
  Catalogue catalogue;
  Layouts layouts;
  FunctionSummaries summaries;

  std::deque<Node> nodes;
  std::unordered_map<const model::Behaviour*, Node*> behaviour_nodes;  // the versions in use; see versions.h
  // The nodes of every version of a behaviour or a state, with the latest last.
  std::unordered_map<const void*, std::vector<const Node*>> versions;
  std::unordered_map<const model::Option*, uint32_t> option_rows;  // the first row of its `choose`
  // If the agent types were lowered in groups, this takes the place of those two for the tests.
  std::unordered_map<const void*, std::vector<uint32_t>> rows_in_groups;
  std::unordered_map<const Layout*, uint32_t> equality_functions;
  std::unordered_map<const model::Expression*, uint32_t> constant_offsets;
  std::vector<Question> questions;
  std::deque<Callee> callees;
  size_t lowered_callees = 0;
  int64_t subtree_text_left = 2 << 20;  // each run of a subtree is a copy of its code
  void allow_subtrees_for(uint32_t file) { subtree_text_left += 20 * std::ssize(sources.contents(file)); }

  uint32_t key(const model::Key* key) const { return rows_.at(key); }
  uint32_t event(const model::Event* event) const { return rows_.at(event); }
  // What the runtime passes to code when it delivers the event.
  uint32_t event_number(const model::Event* event) const { return whole.event(event); }
  uint32_t external(const model::Function* function) const { return rows_.at(function); }
  uint32_t external(const model::Behaviour* action) const { return rows_.at(action); }
  uint32_t timer_key(const model::Timer* timer);
  // The rows of the nodes that an `is` asks about.
  vm::Range nodes_of(const model::IsRunning& question);
  uint32_t lane(uint32_t key, bool above);
  // Frames hear that entities are gone as they hear an event, under this number, which no clause is for.
  uint32_t sweep_event() const { return static_cast<uint32_t>(whole.program.events.size()); }

  uint32_t reserve_function();
  uint32_t callee(const model::Function* function, bool watches);
  uint32_t add_entry(uint32_t function, bool only_for_reloads = false);

  // The number that stands for one of Program::strings. This puts it in the image.
  uint32_t literal(size_t string);
  [[nodiscard]] uint32_t literal_number(size_t string) const { return whole.literals_.numbers[string]; }

 private:
  void declare_keys();
  void declare_events();
  void declare_externs();

  std::unordered_map<const void*, uint32_t> rows_;
  std::map<std::pair<uint32_t, bool>, uint32_t> lanes_;
  std::unordered_map<const model::Function*, uint32_t> callee_indices_[2];
  LiteralNumbers literals_;
};

}  // namespace ruse::lower
