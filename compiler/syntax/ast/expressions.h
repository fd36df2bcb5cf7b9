// Expressions and types. A pointer is never null unless it is marked optional.
#pragma once

#include <cstdint>
#include <string_view>

#include "compiler/syntax/ast/node.h"

namespace ruse::syntax {

struct Step;

enum class ExprKind : uint8_t {
  error,
  boolean,
  integer,
  floating,
  time,
  string,
  format,
  none,
  self,
  name,
  implicit_member,
  member,
  index,
  call,
  list,
  map,
  unary,
  binary,
  is,
  conditional,
  match,
  step,
  spawn,
};

// Parentheses make no node; they only widen the span of what they hold.
struct Expr : Node<ExprKind> {};

struct Argument {
  Name label;  // optional
  const Expr* value = nullptr;
};

// Stands for text that has been reported as a syntax error.
struct ErrorExpr : NodeOf<Expr, ExprKind::error> {};

struct BoolExpr : NodeOf<Expr, ExprKind::boolean> {
  bool value = false;
};

// A minus directly before the digits is part of the literal.
struct IntExpr : NodeOf<Expr, ExprKind::integer> {
  int32_t value = 0;
};

struct FloatExpr : NodeOf<Expr, ExprKind::floating> {
  float value = 0;  // 0.2 for `20%`
  bool percent = false;
};

struct TimeExpr : NodeOf<Expr, ExprKind::time> {
  int64_t nanoseconds = 0;
};

struct StringExpr : NodeOf<Expr, ExprKind::string> {
  std::string_view value;  // with its escapes resolved
};

struct FormatPart {
  std::string_view text;
  const Expr* hole = nullptr;  // optional; it follows the text
};

// A string with `{holes}`. It occurs only as the argument of `print` and as the message of `expect`.
struct FormatExpr : NodeOf<Expr, ExprKind::format> {
  List<FormatPart> parts;
};

struct NoneExpr : NodeOf<Expr, ExprKind::none> {};
struct SelfExpr : NodeOf<Expr, ExprKind::self> {};

// Also `now`, `dt`, `outcome`, `done`, `failed` and the built-in functions, which are not keywords.
struct NameExpr : NodeOf<Expr, ExprKind::name> {
  Name name;
};

// `.light`
struct ImplicitMemberExpr : NodeOf<Expr, ExprKind::implicit_member> {
  Name name;
};

// `hit.damage`, `Move.light`, `combat.reach`, `boss.distance`
struct MemberExpr : NodeOf<Expr, ExprKind::member> {
  const Expr* object = nullptr;
  Name name;
};

struct IndexExpr : NodeOf<Expr, ExprKind::index> {
  const Expr* object = nullptr;
  const Expr* index = nullptr;
};

// `f(1)`, `xs.add(1)`, `Hit(damage: 1)`, and the `Attack(3000)` in `since(Attack(3000))`.
struct CallExpr : NodeOf<Expr, ExprKind::call> {
  const Expr* callee = nullptr;
  List<Argument> arguments;
};

struct ListExpr : NodeOf<Expr, ExprKind::list> {
  List<const Expr*> items;
};

struct MapEntry {
  const Expr* key = nullptr;
  const Expr* value = nullptr;
};

// `[.hunger: 1.0, .fun: 0.5]`; it has at least one entry.
struct MapExpr : NodeOf<Expr, ExprKind::map> {
  List<MapEntry> entries;
};

enum class UnaryOp : uint8_t { negate, logical_not };

struct UnaryExpr : NodeOf<Expr, ExprKind::unary> {
  UnaryOp op{};
  const Expr* operand = nullptr;
};

enum class BinaryOp : uint8_t {
  logical_or,
  logical_and,
  equal,
  not_equal,
  less,
  less_equal,
  greater,
  greater_equal,
  in,
  coalesce,
  add,
  subtract,
  multiply,
  divide,
  modulo,
};

// `??` groups to the right, and comparisons do not chain.
struct BinaryExpr : NodeOf<Expr, ExprKind::binary> {
  BinaryOp op{};
  Span op_span;
  const Expr* left = nullptr;
  const Expr* right = nullptr;
};

// `boss is Attack(.ray)`, `guard is Guard.Fight.Close`
struct IsExpr : NodeOf<Expr, ExprKind::is> {
  const Expr* subject = nullptr;
  Path path;
  List<Argument> arguments;
};

// `if c then a else b`
struct ConditionalExpr : NodeOf<Expr, ExprKind::conditional> {
  const Expr* condition = nullptr;
  const Expr* then_value = nullptr;
  const Expr* else_value = nullptr;
};

struct ValueArm {
  Span span;
  List<const Expr*> patterns;  // empty for `_`
  const Expr* value = nullptr;
};

// `match e { .a: 1; _: 2 }`
struct MatchExpr : NodeOf<Expr, ExprKind::match> {
  const Expr* subject = nullptr;
  List<ValueArm> arms;
};

// `do S` or `try S` as the whole value of a variable, an assignment or a `return`. A `try` may also be the condition of
// an `if`, or what its `let` binds, and may stand under one `not`.
struct StepExpr : NodeOf<Expr, ExprKind::step> {
  const Step* step = nullptr;
  bool is_try = false;
};

struct SpawnExpr : NodeOf<Expr, ExprKind::spawn> {
  Path agent;  // no names for an entity with no mind
  List<Argument> arguments;
  const Expr* team = nullptr;  // optional
};

enum class TypeKind : uint8_t { named, optional, function, action };

struct Type : Node<TypeKind> {};

// What stands between `<` and `>`: exactly one of the two is set. The last argument is always a size,
// so in `list<int>` the size is the name `int`.
struct TypeArgument {
  const Type* type = nullptr;
  const Expr* size = nullptr;
};

// `int`, `combat.Move`, `list<int, 4>`, `map<string, int, SLOTS * 2>`
struct NamedType : NodeOf<Type, TypeKind::named> {
  Path path;
  List<TypeArgument> arguments;
};

struct OptionalType : NodeOf<Type, TypeKind::optional> {
  const Type* inner = nullptr;
};

// `fn(entity) -> bool`; like ActionType, it occurs only as the whole type of a parameter.
struct FunctionType : NodeOf<Type, TypeKind::function> {
  List<const Type*> parameters;
  const Type* result = nullptr;  // optional
};

// `action(entity)`
struct ActionType : NodeOf<Type, TypeKind::action> {
  List<const Type*> parameters;
};

}  // namespace ruse::syntax
