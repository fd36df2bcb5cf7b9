// Fills the holes of forms.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "tests/fuzz/game/dice.h"
#include "tests/fuzz/generator/forms.h"
#include "tests/fuzz/generator/replacements.h"

namespace ruse::fuzz {

struct Variable {
  std::string name;
  char type;
  bool is_mutable = false;
};

// What a variant can build on, in a behaviour or a state.
struct Inheritance {
  std::vector<Variable> variables;
  std::string scope;                // empty if it opens none
  std::vector<Inheritance> states;  // of its layer
};

// Its parameters are types, and `u` for the caller's scope. The first letter of its name says what kind it is.
struct Callable {
  std::string name, parameters;
  char result = 0;
  Inheritance inheritance;
  int names_used = 0;
};

// With all that its bases have.
struct AgentType {
  std::string name;
  std::vector<std::string> runs;
  Replacements replacements;
};

// What the declarations so far offer. Each uses only earlier ones, so that no behaviour starts itself.
struct Declared {
  static constexpr size_t common_behaviours = 4;  // the externs that `behaviours` starts with

  std::vector<Callable> functions, behaviours, subtrees, tables;
  std::map<std::string, std::set<std::string>> mentions;  // by declaration, with those of its bases
};

// What code can do and see where it stands.
struct Context {
  uint32_t rights = 0;
  int depth = 0;
  std::vector<Variable> variables;
  std::string scope = "0";  // see Laws::scope_opened
  int states = 0;           // of the layer that a transition is in
  bool can_resume = false;
  bool can_replan = false;

  [[nodiscard]] Context with(uint32_t added, uint32_t removed = 0) const {
    Context changed = *this;
    changed.rights = (rights & ~removed) | added;
    return changed;
  }
};

class Writer {
 public:
  Writer(Dice dice, const Declared& declared, int size) : dice_(dice), declared_(declared), statements_left_(size) {}

  std::string take() { return std::move(text_); }

  void write_function(const Callable& function, Context context);
  void write_subtree(const Callable& subtree, Context context);
  void write_table(const Callable& table, Context context);
  // It fills in what a variant of the behaviour needs to know. `base` may be null.
  void write_behaviour(Callable& behaviour, const Callable* base, Context context);
  // An action for one agent type, which so has timers that the others lack.
  void write_watcher(const std::string& name);
  // `base` may be null, and `watcher` empty.
  AgentType write_agent(const std::string& name, const AgentType* base, const std::string& watcher);
  void write_test(std::string_view program);

 private:
  // holes.cpp
  void fill(std::string_view form, Context& context);
  void fill_copy(std::string_view form, Context context) { fill(form, context); }
  void fill_one(std::span<const Form> forms, Context& context);
  void expression(char type, Context& context);
  void place(char type, Context& context);
  void part(char which, Context& context);
  std::string new_name() { return "v" + std::to_string(++names_); }

  // bodies.cpp
  void block(Context context, std::string_view last_line = {});
  void open_scope(Context& context);
  void call(const Callable& callee, Context& context);
  void call_with_constants(const Callable& callee, size_t count);
  void call_behaviour(Context& context);
  void call_for_result(Context& context);
  void pass_behaviour();
  void step(Context& context);
  void branches(Context context);
  void options(Context context);
  void target(Context& context);

  // behaviours.cpp
  void head(std::string_view keyword, const Callable& callable, Context& context);
  void lines(std::span<const Form> forms, int count, const Context& context);
  void members(Context& context, Inheritance& inheritance, bool is_variant);
  void layer(Context context, std::vector<Inheritance>& states);
  void state(int number, Context context, Inheritance& inheritance, bool is_variant);

  // agents.cpp
  void starting_values(int count);
  void run_line(AgentType& agent, const Callable& behaviour, std::string_view lead);
  void replace_lines(AgentType& agent, int count);

  Dice dice_;
  const Declared& declared_;
  int statements_left_;
  std::string text_;
  int names_ = 0;
  int expression_depth_ = 0;
  std::string outer_scope_;  // of the state being written, for the blocks that run after its `exit`
};

}  // namespace ruse::fuzz
