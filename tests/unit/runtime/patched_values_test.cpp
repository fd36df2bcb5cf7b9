// A patch keeps all of a value that its new type can hold.
#include "tests/unit/runtime/patching.h"

namespace ruse::testing {
namespace {

RUSE_PATCHING_SUITE(PatchedValues);

struct ValueEdit {
  const char* declarations;
  const char* type;
  const char* value;
  std::vector<std::pair<std::string, std::string>> edits;
  const char* shown;
  bool is_whole;
};

constexpr const char* quest = "struct Quest { stage = 0; gold = 0 }";
constexpr const char* items = "enum Item { sword, potion, key }; struct Slot { item: Item; count = 0 }";

// clang-format off
const ValueEdit value_edits[] = {
    {quest, "Quest", "Quest(7, 5)", {{"gold = 0", "gold = 0; bonus = 3"}}, "Quest(stage: 7, gold: 5, bonus: 3)", true},
    {quest, "Quest", "Quest(stage: 7, gold: 5)", {{"stage = 0; gold = 0", "gold = 0.0; stage = 0"}}, "Quest(gold: 5.0, stage: 7)", true},
    {quest, "Quest", "Quest(stage: 7)", {{"; gold = 0", ""}}, "Quest(stage: 7)", false},
    {quest, "Quest", "Quest(stage: 7)", {{"gold = 0", "gold = \"some\""}}, "Quest(stage: 7, gold: some)", false},
    {quest, "Quest", "Quest(7, 5)", {{"gold = 0 }", "coins = 0 }; renamed Quest.gold to coins"}}, "Quest(stage: 7, coins: 5)", true},
    {quest, "Quest", "Quest(7, 5)", {{"Quest", "Task"}}, "Task(stage: 7, gold: 5)", true},
    {quest, "list<Quest?, 3>", "[none, Quest(7, 5)]", {{"gold = 0", "gold = 0; tip: int? = 2"}}, "[none, Quest(stage: 7, gold: 5, tip: 2)]", true},
    {"struct In { a = 1 }; struct Out { b = 2 }", "Out", "Out(9)", {{"b = 2", "b = 2; c: In; d = In(4)"}}, "Out(b: 9, c: In(a: 1), d: In(a: 4))", true},
    {"struct In { a = 1 }; struct Out { b: In }", "Out", "Out(In(9))", {{"a = 1", "a = 1; z = [1s]"}}, "Out(b: In(a: 9, z: [1s]))", true},
    {"", "int", "7", {{": int", ": float"}}, "7.0", true},
    {"", "float", "7", {{": float", ": int"}}, "7", true},
    {"", "int", "7", {{": int", ": float?"}}, "7.0", true},
    {"", "int?", "7", {{": int?", ": int"}}, "7", true},
    {"", "list<int, 8>", "[1, 2, 3]", {{"int, 8", "float, 2"}, {"[1, 2, 3]", "[]"}}, "[1.0, 2.0]", false},
    {items, "list<Item, 3>", "[.sword, .potion, .key]", {{"potion", "flask"}}, "[sword, key]", false},
    {items, "list<Item, 3>", "[.sword, .potion, .key]", {{"potion", "flask"}, {"struct", "renamed Item.potion to flask; struct"}}, "[sword, flask, key]", true},
    {items, "list<Item, 3>", "[.potion, .key, .sword]", {{"potion", "flask"}, {"3>", "2>"}, {", .sword]", "]"}}, "[key, sword]", false},
    {items, "list<Slot, 3>", "[Slot(.potion, 2), Slot(.key, 1)]", {{"potion", "flask"}}, "[Slot(item: key, count: 1)]", false},
    {items, "Item?", "Item.potion", {{"potion", "flask"}}, "none", false},
};
// clang-format on

TEST_P(PatchedValues, AKeyAndAVariableKeepWhatFits) {
  for (const ValueEdit& edit : value_edits) {
    const std::string declared = std::string("x: ") + edit.type;
    const std::string goal =
        std::string("goal G { var ") + declared + " = " + edit.value + "; update every 3s { print(\"{x}\") } }";
    const std::string action =
        "blackboard { " + declared + " }; action G { x = " + edit.value + "; wait 3s; print(\"{x}\") }";
    for (const std::string& holder : {goal, action}) {
      SCOPED_TRACE(holder + " with " + edit.edits[0].second);
      EXPECT_EQ(after_edits(edit.declarations + ("\n" + holder) + "\nagent A { run G }", edit.edits),
                Lines{edit.shown});
      // A key that becomes optional has another starting value, too.
      report.erase("kept x");
      EXPECT_EQ(report, edit.is_whole ? Changes{} : Changes{"dropped part of x"});
    }
  }
}

TEST_P(PatchedValues, AMapKeepsTheEntriesWhoseKeysStillExist) {
  const std::string source = R"(
    enum Item { sword, potion, key }
    struct Stock { count = 0 }
    blackboard { x: map<Item, Stock, 4> }
    action G { x[.potion] = Stock(2); x[.key] = Stock(1); wait 3s; for item, stock in x { print("{item} {stock}") } }
    agent A { run G })";
  EXPECT_EQ(after_edits(source, {{"potion", "flask"}, {"count = 0", "count = 0; worn = true"}}),
            Lines{"key Stock(count: 1, worn: true)"});
}

TEST_P(PatchedValues, AKeyWhoseValueIsGoneStartsAfresh) {
  const std::string source = R"(
    enum Item { sword, potion, key }
    blackboard { x = Item.key; y = 0.0 }
    action G { x = .potion; y = 1.5; wait 3s; print("{x} {y}") }
    agent A { run G })";
  EXPECT_EQ(after_edits(source, {{"potion", "flask"}, {"0.0", "4"}, {"1.5", "1"}}), Lines{"key 4"});
  EXPECT_EQ(report, (Changes{"dropped x", "added x", "dropped y", "added y"}));
}

TEST_P(PatchedValues, LocalsAndArgumentsGoOnWithNewFields) {
  const std::string source = R"(
    struct Quest { stage = 0 }
    action Show(quest: Quest, by: int) { let later = Quest(quest.stage + 1); wait 3s; print("{quest} {later} {by}") }
    action G { do Show(Quest(7), 2) }
    agent A { run G })";
  EXPECT_EQ(after_edits(source, {{"stage = 0", "stage = 0; gold = 3"}, {"by: int", "by: float"}}),
            Lines{"Quest(stage: 7, gold: 3) Quest(stage: 8, gold: 3) 2.0"});
  EXPECT_EQ(report, Changes{});
}

TEST_P(PatchedValues, APendingEventTakesDefaultsButNoMadeUpValue) {
  const std::string source = R"(
    event Hit(amount: int)
    goal G { on Hit(amount) { print("{amount}") } }
    agent A { run G })";
  const auto heard = [&](const std::vector<std::pair<std::string, std::string>>& edits) {
    start(source);
    const ruse_entity agent = spawn();
    tick();
    const int32_t amount = 7;
    check(ruse_event_post(world.handle(), agent, ruse_event_find(world.program().handle(), "Hit"), &amount, 4));
    report = patch(with_edits(source, edits));
    return tick();
  };
  EXPECT_EQ(heard({{"amount: int", "amount: float, kind: string = \"blunt\""},
                   {"(amount)", "(amount, kind)"},
                   {"}\"", "} {kind}\""}}),
            Lines{"7.0 blunt"});
  EXPECT_EQ(
      heard(
          {{"Hit", "Blow"}, {"amount", "force"}, {"goal", "renamed Hit to Blow; renamed Blow.amount to force; goal"}}),
      Lines{"7"});
  EXPECT_EQ(heard({{"amount: int", "amount: int, hard: bool"}}), Lines{});
  EXPECT_EQ(report, Changes{"dropped Hit"});
}

}  // namespace
}  // namespace ruse::testing
