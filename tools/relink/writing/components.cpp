#include "tools/relink/writing/components.h"

#include <fmt/format.h>

#include "tools/relink/literals.h"

namespace ruse::relink {
namespace {

// One component on its way to being text.
struct Use {
  const Fields& fields;
  KeyType type;
  Declarations& declarations;
  Remarks& remarks;

  std::string key(std::string_view field) const { return declarations.key(fields, field, type, remarks); }
  std::string written_key(std::string_view field) const {
    std::string name = key(field);
    declarations.note_write(name);
    return name;
  }
  void warn(std::string_view field, std::string message) const {
    declarations.report.warn(fields.place(field), std::move(message), remarks);
  }
  std::string value(std::string_view field) const {
    if (type == KeyType::boolean) return fields.boolean(field) ? "true" : "false";
    return type == KeyType::integer ? std::to_string(fields.integer(field)) : float_literal(fields.number(field));
  }
};

Action set_key(const Use& use) {
  return {Action::Kind::assignment, fmt::format("{} = {}", use.written_key("valueName_"), use.value("value_"))};
}

Action calculate(const Use& use) {
  constexpr std::string_view signs = "+-*/%";
  const char sign = signs[use.fields.choice("calcType_", signs.size())];
  const std::string key = use.written_key("valueName_");
  const std::string value = use.value("calcValue_");
  if ((sign == '/' || sign == '%') && use.fields.number("calcValue_") == 0) {
    use.warn("calcValue_", fmt::format("dropped a division of `{}` by zero", key));
    return {Action::Kind::assignment};
  }
  if (sign != '%') return {Action::Kind::assignment, fmt::format("{} {}= {}", key, sign, value)};
  return {Action::Kind::assignment, fmt::format("{0} = {0} mod {1}", key, value)};
}

Action set_at_random(const Use& use) {
  int32_t low = use.fields.integer("min_");
  int32_t high = use.fields.integer("max_");
  if (low > high) {
    use.warn("min_", "`min_` is above `max_`; guessed that they are swapped");
    std::swap(low, high);
  }
  return {Action::Kind::assignment, fmt::format("{} = random({}, {})", use.written_key("intName_"), low, high)};
}

// A count of frames is kept as a quotient where a decimal would be rounded, perhaps up and into the next frame.
std::string frames_as_time(const Use& use) {
  constexpr int32_t frame_rate = 60;
  const int32_t frames = use.fields.integer("frameCount_");
  if (frames < 0) {
    use.warn("frameCount_", "`frameCount_` is negative; guessed 0");
    return "0s";
  }
  use.warn("frameCount_", fmt::format("this timer counts frames; guessed that there are {} in a second", frame_rate));
  constexpr int32_t most_exact = 1 << 16;  // beyond this, a float no longer holds each twentieth of a second
  const bool is_exact = frames % 3 == 0 && frames < most_exact;
  return is_exact ? time_literal(static_cast<float>(frames) / frame_rate)
                  : fmt::format("{} * 1s / {}", frames, frame_rate);
}

// A timer has three ways to give its time, and two flags that choose among them.
std::string fixed_time(const Use& use) {
  const Fields& fields = use.fields;
  const bool counts_frames = fields.boolean("isUseFrameCount_");
  if (fields.boolean("isUseBlackBoardTime_")) {
    for (const std::string_view field : {"waitTimeSeconds_", "isUseFrameCount_", "frameCount_"})
      fields.drop(field, "the time comes from the blackboard, in seconds", use.remarks);
    return use.key("bbTimeName_") + " * 1s";
  }
  fields.drop("bbTimeName_", "`isUseBlackBoardTime_` is not set", use.remarks);
  if (counts_frames) {
    fields.drop("waitTimeSeconds_", "the timer counts frames", use.remarks);
    return frames_as_time(use);
  }
  fields.drop("frameCount_", "`isUseFrameCount_` is not set", use.remarks);
  return duration(fields, "waitTimeSeconds_", use.declarations.report, use.remarks);
}

Action run_timer(const Use& use) {
  const std::string fixed = fixed_time(use);
  const std::string extra = duration(use.fields, "randomSeconds_", use.declarations.report, use.remarks);
  return {Action::Kind::wait, extra == "0s" ? "wait " + fixed : fmt::format("wait {} + random(0s, {})", fixed, extra)};
}

struct Comparison {
  std::string_view sign;
  std::string_view opposite;
};

constexpr Comparison equal{"==", "!="};
constexpr Comparison less{"<", ">="};
constexpr Comparison at_most{"<=", ">"};
constexpr Comparison greater{">", "<="};
constexpr Comparison at_least{">=", "<"};

Expression compare(const Use& use, std::string_view key_field, Comparison comparison) {
  const std::string key = use.key(key_field);
  const std::string value = use.value("value_");
  return {fmt::format("{} {} {}", key, comparison.sign, value), Binding::comparison,
          fmt::format("{} {} {}", key, comparison.opposite, value)};
}

Expression test_bool(const Use& use) { return {use.key("boolName_")}; }

Expression test_int(const Use& use) {
  constexpr Comparison by_type[] = {equal, less, at_most, greater, at_least};
  return compare(use, "intName_", by_type[use.fields.choice("operatorType_", std::size(by_type))]);
}

Expression test_float(const Use& use) {
  constexpr Comparison by_type[] = {less, at_most, equal, greater, at_least};
  return compare(use, "valueName_", by_type[use.fields.choice("operatorType_", std::size(by_type), 1)]);
}

// A class has one of the two functions.
struct GenericClass {
  std::string_view name;
  KeyType type;
  Action (*action)(const Use&);
  Expression (*condition)(const Use&) = nullptr;
};

constexpr GenericClass generic_classes[] = {
    {"TimerAction", KeyType::floating, run_timer},
    {"BlackBoardBoolAction", KeyType::boolean, set_key},
    {"BlackBoardIntAction", KeyType::integer, set_key},
    {"BlackBoardFloatAction", KeyType::floating, set_key},
    {"RegisterBlackBoardBoolAction", KeyType::boolean, set_key},
    {"RegisterBlackBoardIntAction", KeyType::integer, set_key},
    {"RegisterBlackBoardFloatAction", KeyType::floating, set_key},
    {"BlackBoardIntCalcAction", KeyType::integer, calculate},
    {"BlackBoardFloatCalcAction", KeyType::floating, calculate},
    {"RandomBlackBoardInt", KeyType::integer, set_at_random},
    {"BlackBoardBoolCondition", KeyType::boolean, nullptr, test_bool},
    {"BlackBoardIntCondition", KeyType::integer, nullptr, test_int},
    {"BlackBoardFloatCondition", KeyType::floating, nullptr, test_float},
};

const GenericClass* generic_class_of(const Component& component) {
  for (const GenericClass& generic : generic_classes) {
    if (generic.name == component.entry->key) return &generic;
  }
  return nullptr;
}

}  // namespace

Expression Expression::negated() const {
  if (!opposite.empty()) return {opposite, binding, text};
  return {"not " + within(Binding::atom), Binding::negation};
}

Action translate_action(const Component& component, Declarations& declarations, Remarks& remarks) {
  const Fields fields(*component.entry, declarations.report);
  fields.drop("isReverseSuccess_", "only a condition can be reversed", remarks);
  const GenericClass* generic = generic_class_of(component);
  if (generic == nullptr || generic->action == nullptr) {
    return {Action::Kind::step, declarations.externs.call(component, Externs::Role::action, remarks)};
  }
  Action action = generic->action({fields, generic->type, declarations, remarks});
  if (action.kind == Action::Kind::assignment)
    fields.drop("setTiming_", "it may be a delay, but the key is set when the state is entered", remarks);
  drop_unread_fields(fields, remarks);
  return action;
}

bool is_about_state(const Component& component) {
  const std::string& kind = component.entry->key;
  return kind == "FSMUnderLayerEndCondition" || kind == "ActionEndCondition" || kind == "TimeWait";
}

Expression translate_condition(const Component& component, Declarations& declarations, Remarks& remarks) {
  const GenericClass* generic = generic_class_of(component);
  if (generic == nullptr) return {declarations.externs.call(component, Externs::Role::condition, remarks)};
  if (generic->condition == nullptr) {
    declarations.report.refuse(component.entry->place,
                               fmt::format("`{}` is an action, but an edge names its `guid_` {} as a condition",
                                           generic->name, component.guid));
  }
  const Fields fields(*component.entry, declarations.report);
  Expression condition = generic->condition({fields, generic->type, declarations, remarks});
  drop_unread_fields(fields, remarks);
  return condition;
}

void drop_unread_fields(const Fields& component, Remarks& remarks) {
  component.accept({"guid_", "parentGuid_", "isReverseSuccess_"});
  component.drop_the_rest(remarks);
}

std::string duration(const Fields& fields, std::string_view key, Report& report, Remarks& remarks) {
  const float seconds = fields.number(key);
  if (seconds > 1e9F) fields.refuse(key, "at most 1000000000 seconds");
  if (seconds >= 0) return time_literal(seconds);
  report.warn(fields.place(key), fmt::format("`{}` is negative; guessed 0", key), remarks);
  return "0s";
}

}  // namespace ruse::relink
