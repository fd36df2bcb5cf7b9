// Fills the holes of forms.
#pragma once

#include <string>
#include <vector>

#include "tests/fuzz/game/dice.h"
#include "tests/fuzz/generator/forms.h"

namespace ruse::fuzz {

struct Variable {
  std::string name;
  char type;
  bool is_mutable = false;
};

// Its parameters are types, and `u` for the caller's scope.
struct Callable {
  std::string name, parameters;
};

// What the declarations so far offer. Each uses only earlier ones, so that no behaviour starts itself.
struct Declared {
  std::vector<Callable> functions, behaviours, subtrees;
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
  void write_behaviour(const Callable& behaviour, Context context);
  void write_agent(const std::string& name, bool is_main);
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
  void call_behaviour(Context& context);
  void step(Context& context);
  void branches(Context context);
  void options(Context context);
  void target(Context& context);

  // behaviours.cpp
  void head(std::string_view keyword, const Callable& callable, Context& context);
  void lines(std::span<const Form> forms, int count, const Context& context);
  void members(Context& context);
  void layer(Context context);
  void state(int number, Context context);

  Dice dice_;
  const Declared& declared_;
  int statements_left_;
  std::string text_;
  int names_ = 0;
  int expression_depth_ = 0;
  std::string outer_scope_;  // of the state being written, for the blocks that run after its `exit`
};

}  // namespace ruse::fuzz
