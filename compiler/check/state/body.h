// What is known of the piece of code that is being checked: its variables, and what it may do.
#pragma once

#include <deque>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "compiler/check/state/checker.h"

namespace ruse::check {

struct OpenChoice;

struct Local {
  enum class Kind : uint8_t { let, var, constant, parameter, binding, implicit };
  Kind kind{};
  Name name;
  const Variable* variable = nullptr;
  const Expression* constant = nullptr;
  Symbol* fixed = nullptr;        // what a fixed parameter stands for
  Symbol* placeholder = nullptr;  // and what it was declared as
  Span keyword;                   // its `let` or `var`
  std::string_view doc;
  bool lasts = false;  // as long as its behaviour or state
  bool is_used = false;
  bool is_inherited = false;
  size_t position = 0;      // in Body::locals
  Local* hidden = nullptr;  // the local of the same name that it hides
};

// A local that an option reads.
struct Use {
  Span declared;
  const Variable* variable;  // null for a constant or a fixed parameter

  bool operator==(const Use&) const = default;
};

enum class CodeKind : uint8_t {
  declaration,  // expressions outside any body
  steps,        // an action, an activation, an interrupt's body or a step block: the only code that can wait
  enter,
  update,
  handler,
  transition,
  target_weights,
  cleanup,
  subtree,
  function,
  test,
};

// The part of a body's state that nested code changes, and that is put back after it.
struct Context {
  CodeKind code = CodeKind::declaration;
  Restriction restriction = Restriction::none;
  bool in_loop = false;
  std::string_view loop_barrier;  // what lies between here and a loop further out
  bool can_replan = false;
  const State* state = nullptr;
  OpenChoice* open_choice = nullptr;  // directly in a `choose`, not in one of its options
  bool is_discarded = false;          // checked for its mistakes alone
  const Type* result = nullptr;       // of the action that a `return` here would end
};

struct Body {
  Body(Checker& whole, Module& home, Instance* checked = nullptr);
  // For other text that becomes part of the same code. It sees none of the locals so far.
  Body(const Body& host, Symbol& text);

  template <class... Values>
  Diagnostic& error(Span span, fmt::format_string<Values...> message, Values&&... values) {
    return checker.report.error(span, message, std::forward<Values>(values)...);
  }
  std::string quote(Span span) const { return checker.report.quote(span); }
  std::string text(Span span) const { return std::string(checker.report.text(span)); }
  template <class T>
  T* keep(T value) {
    return checker.storage->keep(std::move(value));
  }

  Local* find_local(std::string_view name) const;
  void use(Local& local, Span span);
  Local& declare(Local local);
  const Variable* declare_variable(Local::Kind kind, Name name, const Type* type);
  // Whether what is made here ends up in the program.
  bool is_kept() const { return !context.is_discarded && !(instance && instance->is_abstract); }

  Checker& checker;
  Types& types;
  Module& module;
  Instance* instance;
  EffectSummary* effects = nullptr;
  Symbol* owner = nullptr;  // the declaration whose text this is
  Replacements* replacements = nullptr;
  bool is_stand_in = false;
  Context context;

  std::deque<Local> locals;
  std::unordered_map<std::string_view, Local*> innermost;
  size_t scope_start = 0;
  uint32_t depth = 0;  // of scopes, with those of the hosts
  Span scope_span;
  Span statement;      // the one that is being checked
  Span assigned_name;  // the target of the latest assignment
  std::vector<Use>* uses = nullptr;
  std::vector<std::string_view> later_variables;  // of a variant, while the starting value of an earlier one is checked
};

// Locals that are declared while it lives end with it, and the context is put back.
class ScopeGuard {
 public:
  ScopeGuard(Body& body, Span span);
  ScopeGuard(const ScopeGuard&) = delete;
  ScopeGuard& operator=(const ScopeGuard&) = delete;
  ~ScopeGuard();

 private:
  Body& body_;
  Context context_;
  size_t scope_start_;
  Span scope_span_;
};

// Whether the declaration's text may be read once more; if not, that is reported.
bool charge_for_rereading(Checker& checker, const Symbol& text, Span use);

// Starts code of another kind, which `break`, `weight` and the like cannot reach out of.
void begin_code(Body& body, CodeKind code);
// "a function", "`update`"
std::string_view describe(CodeKind code);

}  // namespace ruse::check
