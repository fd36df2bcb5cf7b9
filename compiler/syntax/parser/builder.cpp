#include "compiler/syntax/parser/builder.h"

#include <fmt/format.h>

#include <utility>

namespace ruse::syntax {
namespace {

bool is_blank(std::string_view text) { return text.find_first_not_of(" \t\r\n\xC2\xA0") == std::string_view::npos; }

bool is_doc_comment(const Tree& tree, const Token& comment) {
  const std::string_view text = tree.text_of(comment);
  if (!text.starts_with("///") || text.starts_with("////")) return false;
  const std::string_view before = tree.text.substr(0, comment.begin);
  return is_blank(before.substr(before.find_last_of("\r\n") + 1));
}

// Whether `offset` is the start of the line after the comment.
bool is_directly_below(const Tree& tree, const Token& comment, uint32_t offset) {
  const std::string_view gap = tree.text.substr(comment.end, offset - comment.end);
  return gap.size() < 1024 && is_blank(gap) && std::ranges::count(gap, '\n') <= 1;
}

}  // namespace

Diagnostic too_deep(Span span) {
  return {.span = span,
          .message = fmt::format("this is nested too deeply: the limit is {} levels", max_depth),
          .help = "move a part of it into a variable, a function or an action; each operator in a chain is a level"};
}

Builder::Builder(Tree& tree, Reporter& reporter) : tree_(tree), reporter_(reporter) {
  for (const Token& comment : tree.comments) {
    if (is_doc_comment(tree, comment)) doc_comments_.push_back(comment);
  }
}

void Builder::finish() {
  for (const Span span : awaiting_minus_) {
    bad_literal(span, "this number is too large for an int", "the largest int is 2147483647; add `.0` for a float");
  }
  std::vector<uint32_t> errors = reporter_.offsets();
  std::ranges::sort(errors);
  for (Decl* declaration : declarations_) {
    const auto error = std::ranges::lower_bound(errors, declaration->span.begin);
    if (error != errors.end() && *error <= declaration->span.end) declaration->damaged = true;
    tree_.declarations.push_back(declaration);
  }
}

void Builder::report_too_deep(Span span) {
  if (std::exchange(too_deep_declaration_, declarations_.size()) != declarations_.size()) reporter_.add(too_deep(span));
}

// Turning it into a leaf hides all that is below.
void Builder::cut_off(Expr& expression) {
  report_too_deep(expression.span);
  expression.kind = ExprKind::error;
  expression.height = 0;
}

void Builder::cut_off(Type& type) {
  report_too_deep(type.span);
  type.height = 0;
  if (type.kind == TypeKind::named) static_cast<NamedType&>(type).arguments = {};
}

Name Builder::unreserved(Name name) {
  if (is_reserved_word(name.text)) {
    reporter_.error(name.span, fmt::format("`{}` is a reserved word, so it cannot be a name", name.text))
        .with_help("choose another name");
  }
  return name;
}

std::string_view Builder::doc(Span span) {
  const auto end = std::ranges::lower_bound(doc_comments_, span.begin, {}, &Token::begin);
  auto first = end;
  for (uint32_t below = span.begin; first != doc_comments_.begin() && is_directly_below(tree_, first[-1], below);) {
    below = (--first)->begin;
  }
  std::string joined;
  for (auto comment = first; comment != end; ++comment) {
    const std::string_view line = tree_.text_of(*comment).substr(3);
    if (comment != first) joined += '\n';
    joined += line.substr(line.starts_with(' ') ? 1 : 0);
  }
  return tree_.arena.copy(std::string_view(joined));
}

const Expr* Builder::binary(BinaryOp op, Span op_span, const Expr* left, const Expr* right) {
  return nested<BinaryExpr>(join(left->span, right->span), op, op_span, left, right);
}

const Expr* Builder::is(Span span, const Expr* subject, const Invocation& state) {
  return nested<IsExpr>(span, subject, state.path, state.arguments);
}

const Expr* Builder::parenthesised(Span span, const Expr* inner) {
  const_cast<Expr*>(inner)->span = span;  // it was made here, and has no parent yet
  return inner;
}

// `action` alone is `action()`, as it is in a declaration.
const Type* Builder::parameter_type(const Type* type) {
  const auto* named = type->as<NamedType>();
  const bool is_action = named && named->arguments.empty() && text(named->path.span) == "action";
  return is_action ? node<ActionType>(type->span, List<const Type*>{}) : type;
}

const Expr* Builder::path_value(const Path& path) {
  const Expr* value = node<NameExpr>(path.names[0].span, path.names[0]);
  for (const Name& member : path.names.subspan(1)) {
    value = nested<MemberExpr>(join(path.span, member.span), value, member);
  }
  return value;
}

const Type* Builder::container(Span span, const Path& path, Span opening, List<TypeArgument> arguments) {
  for (const uint32_t offset : {opening.begin, opening.end, span.end - 1}) glue(offset);
  return nested<NamedType>(span, path, arguments);
}

const Block* Builder::block(Span span, List<const Stmt*> statements) {
  auto* made = tree_.arena.make<Block>();
  *made = {span, statements};
  return made;
}

const VariableStmt* Builder::variable(Span span, Mutability mutability, Name name, const Type* type,
                                      const Expr* value) {
  return node<VariableStmt>(span, mutability, name, type, value, doc(span));
}

MatchArm Builder::arm(Span span, List<const Expr*> patterns, const Block* body) {
  const bool is_default = patterns.size() == 1 && text(patterns[0]->span) == "_";
  return {span, is_default ? List<const Expr*>() : patterns, body};
}

const Step* Builder::step(Span head, const Invocation& call, const Block* block, List<Limit> limits) {
  auto* made = tree_.arena.make<Step>();
  *made = {head, head, call, block};
  return limited(made, limits);
}

const Step* Builder::limited(const Step* step, List<Limit> more) {
  if (more.empty()) return step;
  List<Limit> limits = step->limits;
  for (const Limit& limit : more) {
    if (std::ranges::find(limits, limit.kind, &Limit::kind) == limits.end()) {
      limits = append(limits, limit);
    } else {
      reporter_.error(limit.span, "the step already has a limit of this kind")
          .with_help("keep one of them; conditions can be joined with `and` or `or`");
    }
  }
  auto* made = tree_.arena.make<Step>();
  *made = {join(step->head, more.back().span), step->head, step->call, step->block, limits};
  return made;
}

Decl* Builder::import(Span span, const Path& path) { return declaration<ImportDecl>(span, path.last(), path); }

Decl* Builder::spreadsheet(Span span, Span path) {
  const std::string_view file = string(path, false);
  const std::string_view own_name = file.substr(file.find_last_of("/\\") + 1);
  if (file.ends_with(".ruse") || own_name.find('.') == std::string_view::npos) {
    reporter_.error(path, "only a spreadsheet is imported with quotes")
        .with_help("write `import enemies.common` for the file enemies/common.ruse");
    lose_declaration();
  }
  return declaration<SpreadsheetDecl>(span, {}, file, path);
}

Decl* Builder::sense(Span span, KeyScope scope, Field field) {
  field.doc = doc(span);
  return declaration<KeysDecl>(span, {}, scope, list(field));
}

Decl* Builder::event(Span span, Name name, List<Field> fields) {
  for (const Field& field : fields) {
    const bool is_callable = field.type->kind == TypeKind::function || field.type->kind == TypeKind::action;
    if (!field.is_ref && !is_callable) continue;
    reporter_.error(field.span, "an event can carry only values")
        .with_help(field.is_ref ? "remove `ref`" : "send an enum or a number that says what to do");
    return declaration<EventDecl>(span, name);
  }
  return declaration<EventDecl>(span, name, fields);
}

BehaviourDecl* Builder::behaviour(Name name, List<Field> parameters) {
  auto* made = node<BehaviourDecl>(name.span, BehaviourKind::action, false, parameters);
  made->name = name;
  return made;
}

void Builder::set_once(const Expr*& setting, Span keyword, const Expr* value) {
  if (setting != nullptr) {
    reporter_.error(keyword, fmt::format("`{}` is given twice", text(keyword))).with_help("keep one of them");
  }
  setting = value;
}

void Builder::set_period(BehaviourDecl& behaviour, Span keyword, const Expr* value) {
  if (behaviour.behaviour == BehaviourKind::controller) return set_once(behaviour.period, keyword, value);
  reporter_.error(keyword, "only a controller has an `every` here")
      .with_help(fmt::format("put `update every {} {{ ... }}` inside it", text(value->span)));
}

void Builder::set_result(BehaviourDecl& action, Span arrow, const Type* type) {
  if (action.result != nullptr) {
    reporter_.error(arrow, "an action has only one result").with_help("to give several values, declare a `struct`");
  }
  action.result = type;
}

Decl* Builder::with_body(Span span, BehaviourDecl* behaviour, const Block* body) {
  behaviour->span = span;
  behaviour->doc = doc(span);
  behaviour->body = body;
  return behaviour;
}

Decl* Builder::extern_action(Span span, BehaviourDecl* action, const Block* stand_in) {
  action->is_extern = true;
  return with_body(span, action, stand_in);
}

Decl* Builder::agent(Span span, Name name, const Path& base) {
  return declaration<AgentDecl>(span, name, std::exchange(starting_values_, {}), std::exchange(run_lines_, {}),
                                std::exchange(replace_lines_, {}), base);
}

Decl* Builder::test(Span span, Span title, std::optional<Span> scene, const Expr* rate, const Block* body) {
  // The grammar reads `rate 10 in "scene.json"` as one expression.
  const auto* both = rate != nullptr && !scene ? rate->as<BinaryExpr>() : nullptr;
  if (both != nullptr && both->op == BinaryOp::in && both->right->as<StringExpr>() &&
      text(both->right->span).starts_with('"')) {
    rate = both->left;
    scene = both->right->span;
  }
  auto* made = declaration<TestDecl>(span, {}, string(title, false), title, rate, body);
  if (scene) made->scene = string(made->scene_span = *scene, false);
  return made;
}

}  // namespace ruse::syntax
