// What stands at the top level of a file.
#pragma once

#include <optional>
#include <string_view>

#include "compiler/syntax/ast/clauses.h"

namespace ruse::syntax {

enum class DeclKind : uint8_t {
  import,
  spreadsheet,
  constant,
  enumeration,
  structure,
  keys,
  event,
  function,
  behaviour,
  agent,
  test,
  renamed
};

struct Decl : Node<DeclKind> {
  Name name;             // none for `spreadsheet`, `keys`, `test` and `renamed`; for `import`, the last of its path
  std::string_view doc;  // the `///` lines above it, without their slashes, joined by newlines
  // A syntax error was reported in it, so parts may be missing. It still declares its name, but other complaints
  // about it, or about how it is called, would only echo that error.
  bool damaged = false;
  bool is_private = false;  // its span then starts with that word
};

// A struct's field, a key or a parameter. It has a type, a value or both; a parameter always has a type.
struct Field {
  Span span;
  Name name;
  const Type* type = nullptr;   // optional
  const Expr* value = nullptr;  // optional
  bool is_ref = false;          // only for parameters
  std::string_view doc;
  bool is_private = false;  // as in a declaration; only a key may be
};

struct ImportDecl : NodeOf<Decl, DeclKind::import> {
  Path path;
};

// `import "soldiers.csv"`
struct SpreadsheetDecl : NodeOf<Decl, DeclKind::spreadsheet> {
  std::string_view path;
  Span path_span;
};

struct ConstDecl : NodeOf<Decl, DeclKind::constant> {
  const Type* type = nullptr;  // optional
  const Expr* value = nullptr;
};

struct EnumMember {
  Name name;
  const Expr* value = nullptr;  // optional
  std::string_view doc;
};

struct EnumDecl : NodeOf<Decl, DeclKind::enumeration> {
  List<EnumMember> members;
};

struct StructDecl : NodeOf<Decl, DeclKind::structure> {
  List<Field> fields;
};

enum class KeyScope : uint8_t { blackboard, shared, sense, world };

// `blackboard { ... }`, `shared { ... }`, `sense key: T` or `world sense key: T`.
struct KeysDecl : NodeOf<Decl, DeclKind::keys> {
  KeyScope scope{};
  List<Field> keys;
};

struct EventDecl : NodeOf<Decl, DeclKind::event> {
  List<Field> fields;
};

// `fn`, `extern fn` or `test fn`.
struct FunctionDecl : NodeOf<Decl, DeclKind::function> {
  bool is_extern = false;
  bool is_test = false;
  List<Field> parameters;
  const Type* result = nullptr;  // optional
  const Block* body = nullptr;   // optional for an extern
};

enum class BehaviourKind : uint8_t { action, goal, machine, controller, subtree, options };

// A behaviour, or a subtree or an option table, which has the same form but no `within` or `cooldown`.
struct BehaviourDecl : NodeOf<Decl, DeclKind::behaviour> {
  BehaviourKind behaviour{};
  bool is_extern = false;  // only for an action
  List<Field> parameters;
  const Expr* within = nullptr;    // optional
  const Expr* cooldown = nullptr;  // optional
  const Expr* period = nullptr;    // optional: a controller's `every`
  const Block* body = nullptr;     // for an action, a subtree or a table; optional for an extern
  List<const Clause*> clauses;     // for the others
  const Type* result = nullptr;    // optional, and only for an action
  Path base;                       // no names unless it is a variant of a goal, a machine or a controller
};

// `rage = 10`
struct StartingValue {
  Span span;
  Path key;
  const Expr* value = nullptr;
};

// `run Battle or Passive`
struct RunLine {
  Span span;
  List<Invocation> choices;
};

// `replace Cuts with Pokes`
struct ReplaceLine {
  Span span;
  Path replaced;
  Path replacement;
};

struct AgentDecl : NodeOf<Decl, DeclKind::agent> {
  List<StartingValue> values;
  List<RunLine> runs;
  List<ReplaceLine> replacements;
  Path base;  // no names unless it is a variant
};

struct TestDecl : NodeOf<Decl, DeclKind::test> {
  std::string_view title;
  Span title_span;
  const Expr* rate = nullptr;  // optional
  const Block* body = nullptr;
  std::optional<std::string_view> scene;  // the path in `test "..." in "scene.json"`
  Span scene_span;
};

// `renamed rage to fury`, `renamed Item.potion to flask`
struct RenamedDecl : NodeOf<Decl, DeclKind::renamed> {
  Path before;
  Path after;
};

}  // namespace ruse::syntax
