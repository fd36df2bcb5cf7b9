// `match`, as a statement and as an expression.
#include <algorithm>
#include <map>

#include "compiler/check/statements/statements.h"
#include "compiler/warnings/names.h"

namespace ruse::check {
namespace {

// What the arms so far have matched.
class Coverage {
 public:
  Coverage(Body& body, const Expression* subject) : body_(body), subject_(subject), type_(check_subject()) {}

  // The values that this arm is the first to match.
  std::vector<int32_t> add_arm(Span arm, syntax::List<const syntax::Expr*> patterns) {
    std::vector<int32_t> values;
    if (rest_) warn_of_repeat(arm, *rest_);
    for (const syntax::Expr* pattern : patterns) {
      const Constant* value = as_scalar(check_constant(body_, *pattern, type_, "what an arm matches"));
      is_sound_ = is_sound_ && value;
      if (!value || rest_) continue;
      const auto [earlier, is_new] = matched_.emplace(static_cast<int32_t>(value->integer), pattern->span);
      is_new ? values.push_back(earlier->first) : warn_of_repeat(pattern->span, earlier->second);
    }
    if (patterns.empty() && !rest_) rest_ = arm;
    return values;
  }

  // Whether it is the first `_`.
  [[nodiscard]] bool is_rest(Span arm) const { return rest_ == arm; }
  [[nodiscard]] bool has_rest() const { return rest_.has_value(); }
  [[nodiscard]] bool is_on_int() const { return is(type_, TypeKind::integer); }

  // `nothing` is what the advice puts after `_:`.
  void require_all_members(std::string_view verb, std::string_view nothing) const {
    if (!is_sound_ || is_unknown(type_)) return;
    std::vector<std::string_view> missing;
    for (const Member& member : type_->members) {
      if (!matched_.contains(member.value)) missing.push_back(member.name);
    }
    if (missing.empty()) return;
    body_.error(subject_->span, "this `match` does not say what to {} for {}", verb, listed(missing, "or"))
        .with_help(fmt::format("add an arm such as `.{}: ...`, or `_: {}` for all the rest", missing[0], nothing));
  }

 private:
  const Type* check_subject() {
    const Type* type = subject_->type;
    const auto can_match = [](const Type* kind) {
      return is(kind, TypeKind::enumeration) || is(kind, TypeKind::integer);
    };
    if (can_match(type) || is_unknown(type)) return type;
    if (can_match(without_optional(type))) {
      report_maybe_none(body_, subject_);
    } else {
      body_.error(subject_->span, "`match` works on enums and ints, but this is {}", describe(type))
          .with_help("use `if` and `else if`");
    }
    return body_.types.unknown;
  }

  void warn_of_repeat(Span span, Span earlier) {
    body_.checker.report
        .warning(span, warnings::never_taken, "this arm is never taken here, since an earlier one matches first")
        .with_note(earlier, "this is the earlier one");
  }

  Body& body_;
  const Expression* subject_;
  const Type* type_;
  std::map<int32_t, Span> matched_;
  std::optional<Span> rest_;
  bool is_sound_ = true;
};

// The arms' values, converted to one type.
Operands check_arm_values(Body& body, const syntax::MatchExpr& written, const Type* hint) {
  std::vector<const syntax::Expr*> texts;
  texts.reserve(written.arms.size());
  for (const syntax::ValueArm& arm : written.arms) texts.push_back(arm.value);
  Operands values;
  const Type* type = hint ? nullptr : check_alike(body, texts, values);
  for (size_t i = values.size(); i < texts.size(); ++i) {
    values.push_back(check_value(body, *texts[i], hint));
    type = i == 0 ? values[i]->type : type ? body.types.common(type, values[i]->type) : nullptr;
  }
  for (const Expression*& value : values) value = coerce(body, value, type ? type : hint);
  return values;
}

}  // namespace

StatementNode check_match(Body& body, const syntax::MatchStmt& written) {
  Match match{check_value(body, *written.subject), {}, {}};
  Coverage coverage(body, match.subject);
  for (const syntax::MatchArm& written_arm : written.arms) {
    Match::Arm arm{coverage.add_arm(written_arm.span, written_arm.patterns), check_block(body, *written_arm.body)};
    if (coverage.is_rest(written_arm.span))
      match.otherwise = std::move(arm.block);
    else if (!arm.values.empty())
      match.arms.push_back(std::move(arm));
  }
  if (coverage.has_rest() || coverage.is_on_int()) return match;
  coverage.require_all_members("do", "{}");
  // The last arm takes all that is left, so that no path leads past the arms.
  if (match.arms.empty()) return Return{};
  match.otherwise = std::move(match.arms.back().block);
  match.arms.pop_back();
  return match;
}

const Expression* check_select(Body& body, const syntax::MatchExpr& written, const Type* hint) {
  const size_t mistakes = body.checker.report.error_count();
  Select select{check_value(body, *written.subject), {}, nullptr};
  Coverage coverage(body, select.subject);
  const Operands values = check_arm_values(body, written, hint);
  for (size_t i = 0; i < values.size(); ++i) {
    Select::Arm arm{coverage.add_arm(written.arms[i].span, written.arms[i].patterns), values[i]};
    if (coverage.is_rest(written.arms[i].span)) select.otherwise = arm.value;
    if (!arm.values.empty()) select.arms.push_back(std::move(arm));
  }
  if (!coverage.has_rest() && coverage.is_on_int()) {
    body.error(select.subject->span, "a `match` on an int must say what to give for every other value")
        .with_help("add an arm `_: ...`");
  } else if (!coverage.has_rest()) {
    coverage.require_all_members("give", "...");
  }
  const bool is_sound = mistakes == body.checker.report.error_count() && std::ranges::none_of(values, is_wrong);
  if (!is_sound || is_wrong(select.subject) || (!select.otherwise && select.arms.empty()))
    return wrong(body, written.span);
  if (!select.otherwise) {
    select.otherwise = select.arms.back().value;
    select.arms.pop_back();
  }
  const Constant* subject = as_scalar(select.subject);
  const Type* type = select.otherwise->type;
  if (!subject || !std::ranges::all_of(values, is_constant)) return make(body, type, written.span, std::move(select));
  const auto matches = [&](const Select::Arm& arm) { return std::ranges::count(arm.values, subject->integer) != 0; };
  const auto arm = std::ranges::find_if(select.arms, matches);
  return placed_at(body, arm == select.arms.end() ? select.otherwise : arm->value, written.span);
}

}  // namespace ruse::check
