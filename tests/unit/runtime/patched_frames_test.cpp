// Edits that running frames go on under, and what a change of team or a patch restarts.
#include "tests/unit/runtime/patching.h"

namespace ruse::testing {
namespace {

RUSE_PATCHING_SUITE(PatchedFrames);

std::string goal_with(const std::string& members) {
  return "sense { hurt = true; alone = false; health = 30 }\nevent Poke\n"
         "goal G { activate { print(\"activates\"); wait until false }\n" +
         members + "\n}\nagent A { run G }";
}

TEST_P(PatchedFrames, ReorderedInterruptsDoNotFireAgain) {
  const std::string hurt = "interrupt when hurt { print(\"hurt\") }\n",
                    alone = "interrupt when alone { print(\"alone\") }\n";
  EXPECT_EQ(after_edits(goal_with(hurt + alone), {{hurt + alone, alone + hurt}}), Lines{});
  EXPECT_EQ(after_edits(goal_with(hurt), {{hurt, alone + "interrupt Poke { wait 1s }\n" + hurt}}), Lines{});
  EXPECT_EQ(after_edits(goal_with(alone + hurt), {{alone, ""}}), Lines{});
  EXPECT_EQ(report, Changes{});
}

TEST_P(PatchedFrames, InterruptsAreKnownThoughTheyAreEditedAsTheyMove) {
  const std::string low = "interrupt when health < 50 { print(\"low\") }\n",
                    alone = "interrupt when alone { print(\"alone\") }\n";
  const std::string dying = "interrupt when health < 10 { print(\"dying\") }\n";
  EXPECT_EQ(after_edits(goal_with(low + dying), {{low + dying, dying + low}, {"print(", "yield; print("}}),
            Lines{"activates"});
  EXPECT_EQ(
      after_edits(goal_with(low + alone), {{low + alone, alone + low}, {"50", "60"}, {"when alone", "when not hurt"}}),
      Lines{});
}

TEST_P(PatchedFrames, ANewInterruptThatHoldsFiresOnce) {
  EXPECT_EQ(after_edits(goal_with("// here"), {{"// here", "interrupt when hurt { print(\"hurt\") }"}}),
            (Lines{"hurt", "activates"}));
}

TEST_P(PatchedFrames, AnInterruptsBodyGoesOnInItsNewPlace) {
  for (const std::string resume : {"", "resume"}) {
    const std::string hurt = "interrupt when hurt and now > 0s " + resume + " { wait 3s; print(\"hurt\") }\n";
    const std::string alone = "interrupt when alone " + resume + " { wait 3s; print(\"alone\") }\n";
    const std::string before = hurt + alone, swapped = alone + hurt;
    EXPECT_EQ(after_edits(goal_with(before), {{before, "interrupt Poke {}\n" + swapped}}),
              resume.empty() ? (Lines{"hurt", "activates"}) : Lines{"hurt"});
  }
}

TEST_P(PatchedFrames, HandlersAndUpdatesMoveWithTheirClocks) {
  const std::string slow = "update every 3s { print(\"slow {now}\") }\n",
                    slower = "update every 9s { print(\"slower\") }\n";
  const std::string handler = "on Poke { let n = health; defer { print(\"{n}\") } }\n";
  EXPECT_EQ(after_edits(goal_with(slow + slower + handler),
                        {{slow + slower + handler,
                          handler + "update every 1500ms { print(\"new {now}\") }\n" + slower + slow}}),
            (Lines{"slow 3s", "new 3.4s"}));
  EXPECT_EQ(report, Changes{});
}

TEST_P(PatchedFrames, ANewVariableStartsAsAConstantOrElseRestartsItsGoal) {
  const std::string source = goal_with("var rounds = 0; enter { rounds = 4 }; update every 3s { print(\"{rounds}\") }");
  EXPECT_EQ(after_edits(source, {{"var rounds", "var wins = 2; var rounds"}, {"{rounds}", "{rounds} {wins}"}}),
            Lines{"4 2"});
  EXPECT_EQ(report, Changes{"added wins"});
  EXPECT_EQ(after_edits(source, {{"var rounds", "var wins = health; var rounds"}}), Lines{"activates"});
  EXPECT_EQ(after_edits(source, {{"var rounds", "var wins = 2; var rounds"}, {"rounds = 4", "wins = 4"}}),
            Lines{"activates"});
}

TEST_P(PatchedFrames, StatesAreAddedMovedAndRemovedAroundTheOneThatRuns) {
  const std::string two = "state Two { after 9s -> One; after 2s -> Three }\n";
  const std::string three = "state Three { enter { print(\"three {now}\") } }\n";
  const std::string source = "machine M { state One { enter { print(\"one\") }; after 1s -> Two }\n" + two + three +
                             "state Old {}\n}\nagent A { run M }";
  EXPECT_EQ(after_edits(source, {{two + three, three + "state Spare {}\n" + two}, {"state Old {}", ""}}),
            Lines{"three 3s"});
  EXPECT_EQ(after_edits(source, {{"after 9s -> One; after 2s -> Three",
                                  "after 3s -> Three; after 8s -> Old; after 7s -> One"}}),
            Lines{"three 3s"});
  EXPECT_EQ(after_edits(source, {{"after 9s", "after 500ms -> Three; after 9s"}}), Lines{"three 2.4s"});
  EXPECT_EQ(report, Changes{});
}

TEST_P(PatchedFrames, ALayerThatResumesRemembersItsStateByName) {
  const std::string far = "state Far { enter { print(\"far\") } }\n";
  const std::string source = R"(machine M {
    state Walk {
      layer resume { state Near { after 500ms -> Far }
      )" + far + R"(}
      when now == 1s -> Rest
    }
    state Rest { after 2s -> Walk } }
    agent A { run M })";
  EXPECT_EQ(after_edits(source, {{far, "state Mid { enter { print(\"mid\") } }\n" + far}}), Lines{"far"});
}

TEST_P(PatchedFrames, ABodyDoesNotGoOnInAnArmThatHasTakenThePlaceOfItsOwn) {
  struct Arms {
    std::string before, first, second, after;
  };
  for (const Arms& arms : {
           Arms{"choose {\n", "weight 1: { wait 3s; print(\"a\") }\n", "weight 0: { wait 4s; print(\"b\") }\n", "}"},
           Arms{"choose {\n", "weight 1: { do W(1); print(\"{1}\") }\n", "weight 0: { do W(2); print(\"{2}\") }\n",
                "}"},
           Arms{"choose {\n", "weight 1: { push W(1); push W(1) }\n", "weight 0: { push W(2); push W(2) }\n", "}"},
           Arms{"if n > 0 { match n {\n", "1: { wait 3s; print(\"a\") }\n", "2: { wait 3s; print(\"b\") }\n",
                "_: {} } }"},
           Arms{"", "if n == 1 { wait 3s; print(\"a\") } else ", "if n == 2 { wait 3s; print(\"b\") } else ", "{}"},
       }) {
    SCOPED_TRACE(arms.first);
    const std::string source = "blackboard { n = 1 }\naction W(k: int) { wait 3s }\naction Main { print(\"begins\")\n" +
                               arms.before + arms.first + arms.second + arms.after + "\n}\nagent A { run Main }";
    EXPECT_EQ(after_edits(source, {{arms.first + arms.second, arms.second + arms.first}}), Lines{"begins"});
  }
}

TEST_P(PatchedFrames, AnArmWhoseNumbersAreEditedHasNotMoved) {
  const std::string source = R"(
    action Main { if now < 1s { wait 3s } else { wait 4s }; print("over {now}") }
    agent A { run Main })";
  EXPECT_EQ(after_edits(source, {{"4s", "5s"}, {"3s", "4s"}}), Lines{"over 3s"});
  EXPECT_EQ(after_edits(source, {{"3s", "2s"}, {"4s", "3s"}, {"now < 1s", "now != 7s"}}), Lines{"over 3s"});
}

const std::string chores = R"(
  action Sweep { defer { print("sweep {outcome}") }; wait 3s }
  action Hum { defer { print("hum {outcome}") }; wait 2500ms }
  action Wave { print("wave") }
)";

TEST_P(PatchedFrames, AStatesComponentsComeAndGoOneByOne) {
  const std::string source = chores + R"(
    machine M { state Busy { do Sweep; do Hum; when done -> Over }; state Over { enter { print("over {now}") } } }
    agent A { run M })";
  EXPECT_EQ(after_edits(source, {{"do Sweep; do Hum", "do Wave; do Hum; do Sweep"}}),
            (Lines{"wave", "hum success", "sweep success", "over 3s"}));
  EXPECT_EQ(after_edits(source, {{"do Sweep; ", ""}}), (Lines{"sweep aborted", "hum success", "over 2.5s"}));
  EXPECT_EQ(after_edits(source, {{"do Sweep; do Hum; ", ""}}), (Lines{"sweep aborted", "hum aborted", "over 2s"}));
}

TEST_P(PatchedFrames, AControllersStepsGoOnAmongNewOnes) {
  const std::string source = chores + R"(
    subtree First { if now < 1s { plan Sweep } }
    subtree Second { if now < 1s { plan Hum } }
    controller C { subtree First; subtree Second }
    agent A { run C })";
  EXPECT_EQ(after_edits(source, {{"subtree First; subtree Second", "subtree Second; subtree First"},
                                 {"plan Hum }", "plan Hum } else if now < 3100ms { plan Wave }"}}),
            (Lines{"hum success", "sweep success", "wave"}));
  EXPECT_EQ(after_edits(source, {{"subtree First; ", ""}}), (Lines{"sweep aborted", "hum aborted"}));
}

TEST_P(PatchedFrames, ACommitAddedBelowDoesNotRestartWhatIsAbove) {
  const std::string source = chores + R"(
    action Main { do Sweep while now < 9s; do Wave; print("on") }
    goal G { activate { do Main; wait 9s }; on Poke { replan } }
    event Poke
    agent A { run G })";
  EXPECT_EQ(after_edits(source, {{"print(\"wave\")", "commit { wait 100ms }"}}), (Lines{"sweep success", "on"}));
}

const std::string walker = R"(
  extern action Walk(speed: int) { defer { print("stand-in {outcome}") }; commit { wait 3s } }
  action Quest { print("begins"); do Walk(4); print("done {now}") }
  agent A { run Quest })";

TEST_P(PatchedFrames, ADevelopmentSaveGoesOnInAShippingBuildAndBack) {
  int starts = 0;
  def.action("Walk", [&](Agent, Ticket, int32_t) {
    ++starts;
    return ruse_action_succeeds_after(3 * RUSE_SECOND);
  });
  start(walker);
  spawn();
  tick(10);
  EXPECT_EQ(patch({walker, {}, false}), Changes{});
  tick(10);
  EXPECT_EQ(patch(walker), Changes{});
  EXPECT_EQ(tick(20), Lines{"done 3s"});
  EXPECT_EQ(starts, 1);
}

// A world keeps its bindings, so only a load can change who runs an action.
using OtherBindings = Patching;
INSTANTIATE_TEST_SUITE_P(By, OtherBindings, ::testing::Values(Way::load), name_of_way);

TEST_P(OtherBindings, TheGamesActionTakesOverFromItsStandIn) {
  start(walker);
  spawn();
  tick(10);
  int32_t speed = 0;
  def.action("Walk", [&](Agent, Ticket, int32_t given) {
    speed = given;
    return ruse_action_succeeds_after(RUSE_SECOND);
  });
  EXPECT_EQ(patch({walker, {}, false}), Changes{});
  EXPECT_EQ(speed, 4);
  EXPECT_EQ(tick(20), (Lines{"stand-in aborted", "done 1.9s"}));
}

TEST_P(OtherBindings, AStandInTakesOverAnActionThatNobodyWillFinish) {
  def.action("Walk", [](Agent, Ticket, int32_t) { return ruse_action_running(); });
  start({walker, {}, false});
  spawn();
  tick(10);
  def = {};
  def.hooks.on_print = [this](Agent, std::string_view text) { report.emplace(text); };
  patch(walker);
  tick(40);
  EXPECT_EQ(report, (Changes{"stand-in success", "done 4s"}));
}

TEST_P(PatchedFrames, APatchBringsBackAnAgentThatFaultedAndAPlainLoadDoesNot) {
  const std::string source = R"(
    blackboard { divisor = 0; tries = 0 }
    action Beat { tries += 1; print("{tries * 10 / divisor}") }
    agent A { run Beat })";
  start(source);
  spawn();
  EXPECT_EQ(tick(2).size(), 1U);
  if (GetParam() == Way::load) {
    const uint64_t hash = ruse_world_hash(world.handle());
    EXPECT_EQ(patch(source), Changes{});
    EXPECT_EQ(ruse_world_hash(world.handle()), hash);
  }
  EXPECT_EQ(patch(with_edits(source, {{"/ divisor", "/ max(divisor, 1)"}})), Changes{"restarted A"});
  EXPECT_EQ(tick(2), Lines{"20"});
}

using Teams = Patching;

TEST_F(Teams, CleanupGivesBackToTheTeamThatItTookFrom) {
  for (const std::string holder :
       {"action Hold { tokens -= 1; defer { tokens += 1 }; defer { print(\"{outcome}\") }; wait 1s }",
        "fn give() { tokens += 1 }; action Hold { do { tokens -= 1; defer { give(); print(\"{outcome}\") }; push Nap } "
        "}",
        "goal Hold { enter { tokens -= 1 }; exit { tokens += 1; print(\"{outcome}\") }; activate { wait 1s; succeed } "
        "}",
        "goal Hold { enter { tokens -= 1 }; activate { do { defer { tokens += 1; print(\"{outcome}\") }; wait 1s }; "
        "succeed } }",
        "action Give { defer { tokens += 1; print(\"{outcome}\") }; wait 1s }\n"
        "machine Hold { state S { enter { tokens -= 1 }; do Give; when done -> end } }",
        "machine Hold { state S { enter { tokens -= 1 }; exit { tokens += 1; print(\"{outcome}\") }; after 1s -> end } "
        "}"}) {
    SCOPED_TRACE(holder);
    start("shared { tokens = 1 }\naction Nap { wait 1s }\naction Count { wait 2s; print(\"{tokens} at {now}\") }\n" +
          holder + "\nagent A { run Hold; run Count }\nagent Friend { run Nap; tokens = 1 }");
    const ruse_entity agent = spawn("A", 1), old_friend = spawn("Friend", 1), new_friend = spawn("Friend", 2);
    tick(2);
    check(ruse_agent_set_team(world.handle(), agent, 2));
    EXPECT_EQ(tick(), Lines{"aborted"});
    EXPECT_EQ((std::vector{get(old_friend, "tokens"), get(new_friend, "tokens")}), (std::vector{1, 0}));
    EXPECT_EQ(tick(20), (Lines{"success", "1 at 2s"}));
  }
}

TEST_F(Teams, AGoalGoesOnAboveAStepThatTakesForItself) {
  start(R"(
    shared { tokens = 0 }
    goal Main { enter { tokens += 1; print("enters") }; activate { tokens -= 1; defer { tokens += 1 }; wait 9s } }
    agent A { run Main })");
  const ruse_entity agent = spawn("A", 1);
  tick(5);
  check(ruse_agent_set_team(world.handle(), agent, 2));
  EXPECT_EQ(tick(5), Lines{});
}

TEST_F(Teams, AFrameWithNoSuchCleanupPendingGoesOn) {
  start(R"(
    shared { tokens = 1 }
    blackboard { tired = false }
    action Main {
      print("begins")
      defer { tired = tokens > 0 }
      if true { tokens -= 1; defer { tokens += 1 }; wait 100ms }
      wait 1s
      defer { tokens += 0 }
      print("ends {now}")
    }
    agent A { run Main })");
  const ruse_entity agent = spawn("A", 1);
  tick(5);
  check(ruse_agent_set_team(world.handle(), agent, 2));
  EXPECT_EQ(tick(20), Lines{"ends 1.1s"});
}

}  // namespace
}  // namespace ruse::testing
