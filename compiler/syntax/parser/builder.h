// What the grammar's actions call to make the tree.
#pragma once

#include <algorithm>
#include <deque>
#include <optional>
#include <vector>

#include "compiler/syntax/ast.h"
#include "compiler/syntax/reporter.h"

namespace ruse::syntax {

// What can still be read from the start of an item that has a syntax error.
struct Remains {
  std::string_view keyword;  // its first word, after any `extern` or `test`
  Name name;                 // optional: the name that follows
  uint32_t begin = 0;
  bool hides_item = false;  // another item follows it without a separator, and is dropped with it
};

// Such an item, with those of its blocks that were parsed after all.
struct Wreck {
  Remains remains;
  List<const Block*> blocks;
  List<const Clause*> clauses;
};

// Offsets; see `Builder::glue` and `Builder::continue_line`.
struct Spacing {
  std::vector<uint32_t> glued;
  std::vector<uint32_t> idle_newlines;  // in order
};

class Builder {
 public:
  using Clauses = List<const Clause*>;

  Builder(Tree& tree, Reporter& reporter);

  // Reports what had to wait for the end, and marks the declarations that hold errors.
  void finish();

  // ---- Lists

  template <class T>
  List<T> list(const T& first) {
    return append<T>({}, first);
  }
  template <class T>
  List<T> append(List<T> items, const std::type_identity_t<T>& item) {
    return tree_.arena.append(items, item);
  }

  // ---- Any node. `parts` are its members, in order.

  template <class T, class... Parts>
  T* node(Span span, const Parts&... parts) {
    T* made = tree_.arena.make<T>();
    *made = T{{}, parts...};
    made->span = span;
    return made;
  }

  // An expression or a type, whose depth is limited.
  template <class T, class... Parts>
  T* nested(Span span, const Parts&... parts) {
    T* made = node<T>(span, parts...);
    made->height = std::max({0, height_above(parts)...});
    if (made->height > max_depth) cut_off(*made);
    return made;
  }

  template <class T, class... Parts>
  T* declaration(Span span, Name name, const Parts&... parts) {
    T* made = node<T>(span, parts...);
    made->name = name;
    made->doc = doc(span);
    return made;
  }

  // ---- Names and literals

  Name name(Span span);
  Name unreserved(Name name);
  std::string_view doc(Span span);
  const Expr* integer(Span span);
  const Expr* floating(Span span);
  const Expr* time(Span span);
  std::string_view string(Span span, bool printed);

  // ---- Expressions and types

  const Expr* binary(BinaryOp op, Span op_span, const Expr* left, const Expr* right);
  const Expr* negate(Span span, const Expr* operand);
  const Expr* is(Span span, const Expr* subject, const Invocation& state);
  const Expr* parenthesised(Span span, const Expr* inner);
  const Expr* path_value(const Path& path);
  const Type* parameter_type(const Type* type);
  const Type* container(Span span, const Path& path, Span opening, List<TypeArgument> arguments);

  // ---- Statements

  const Block* block(Span span, List<const Stmt*> statements);
  const VariableStmt* variable(Span span, Mutability mutability, Name name, const Type* type, const Expr* value);
  MatchArm arm(Span span, List<const Expr*> patterns, const Block* body);
  const Step* step(Span head, const Invocation& call, const Block* block, List<Limit> limits);
  const Step* limited(const Step* step, List<Limit> more);
  void prompt(const Stmt* statement) { tree_.statements.push_back(statement); }

  // ---- Clauses

  Trigger events(Span span, List<EventPattern> patterns);
  static Trigger guarded(Trigger trigger, const Condition& guard);
  static Target target(Name name);
  static Manner held_for(Span word, const Expr* duration);
  Trigger in_manner(Trigger trigger, const Manner& manner);
  const Clause* handler(Span span, Trigger trigger, const Block* body);
  const Clause* transition(Span span, bool is_override, Trigger trigger, const Target& target, const Block* body);
  const Clause* state(Span span, Name name, const Path& base, Clauses clauses);
  const Clause* layer(Span span, bool resume, Clauses clauses);

  // ---- Declarations

  void declare(Decl* declaration) { declarations_.push_back(declaration); }
  Decl* import(Span span, const Path& path);
  Decl* spreadsheet(Span span, Span path);
  Decl* sense(Span span, KeyScope scope, Field field);
  Decl* event(Span span, Name name, List<Field> fields);
  BehaviourDecl* behaviour(Name name, List<Field> parameters);
  void set_once(const Expr*& setting, Span keyword, const Expr* value);
  void set_period(BehaviourDecl& behaviour, Span keyword, const Expr* value);
  void set_result(BehaviourDecl& action, Span arrow, const Type* type);
  Decl* with_body(Span span, BehaviourDecl* behaviour, const Block* body);
  Decl* extern_action(Span span, BehaviourDecl* action, const Block* stand_in);
  Decl* with_clauses(Span span, BehaviourDecl* behaviour, Clauses clauses);
  void add_starting_value(const StartingValue& value) { starting_values_ = append(starting_values_, value); }
  void add_run_line(const RunLine& line) { run_lines_ = append(run_lines_, line); }
  void add_replacement(const ReplaceLine& line) { replace_lines_ = append(replace_lines_, line); }
  Decl* agent(Span span, Name name, const Path& base);
  Decl* test(Span span, Span title, std::optional<Span> scene, const Expr* rate, const Block* body);

  // ---- After a syntax error

  Wreck* wreck(const Remains& remains) { return &wrecks_.emplace_back(Wreck{remains}); }
  const Stmt* salvage_statement(Span span, const Wreck& wreck);
  Clauses salvage_clause(Span span, const Wreck& wreck, Clauses clauses);
  void salvage_declaration(Span span, const Wreck& wreck);
  void lose_declaration() { tree_.lost_declarations = true; }

  // ---- Spacing that only the grammar can tell

  // The token that starts at this offset, or else the next one, follows its neighbour without a space.
  void glue(uint32_t offset) { spacing_.glued.push_back(offset); }
  // The newline at this offset separates nothing.
  void continue_line(uint32_t offset) { spacing_.idle_newlines.push_back(offset); }
  Spacing take_spacing() { return std::move(spacing_); }

 private:
  enum class Owner : uint8_t { goal, controller, machine, layer, state };

  std::string_view text(Span span) const { return {tree_.text.data() + span.begin, span.end - span.begin}; }

  template <class T>
  static int height_above(const T& part) {
    if constexpr (requires { part->height; }) {
      return part == nullptr ? 0 : part->height + 1;
    } else if constexpr (std::is_same_v<T, MapEntry>) {
      return std::max(height_above(part.key), height_above(part.value));
    } else if constexpr (std::is_same_v<T, ValueArm>) {
      return std::max(height_above(part.patterns), height_above(part.value));
    } else if constexpr (requires { part.value->height; }) {
      return height_above(part.value);
    } else if constexpr (requires { part.hole; }) {
      return height_above(part.hole);
    } else if constexpr (std::is_same_v<T, TypeArgument>) {
      return std::max(height_above(part.type), height_above(part.size));
    } else {
      return 0;
    }
  }
  template <class T>
  static int height_above(List<T> items) {
    int height = 0;
    for (const T& item : items) height = std::max(height, height_above(item));
    return height;
  }

  void cut_off(Expr& expression);
  void cut_off(Type& type);
  void report_too_deep(Span span);
  const Expr* bad_literal(Span span, std::string message, std::string help);
  size_t append_escape(std::string& value, Span rest);
  void refuse_word(Span& word, std::string message, std::string help);
  Clauses admit(Owner owner, Clauses clauses);
  Decl* salvaged_declaration(Span span, const Wreck& wreck);

  Tree& tree_;
  Reporter& reporter_;
  std::vector<Decl*> declarations_;
  std::vector<Token> doc_comments_;
  List<StartingValue> starting_values_;
  List<RunLine> run_lines_;
  List<ReplaceLine> replace_lines_;
  std::vector<Span> awaiting_minus_;  // each 2147483648, which fits an int only if a minus turns up
  Spacing spacing_;
  std::deque<Wreck> wrecks_;
  std::optional<size_t> too_deep_declaration_;
};

Diagnostic too_deep(Span span);

}  // namespace ruse::syntax
