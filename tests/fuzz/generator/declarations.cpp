// What every random program can draw on.
#include "tests/fuzz/generator/forms.h"

namespace ruse::fuzz {

// clang-format off
std::span<const Declaration> common_declarations() {
  static constexpr Declaration declarations[] = {
      {"settle", "test fn settle(who: entity, ticks: int) { for i in 0..ticks { if not faulted(who) { advance } } }"},
      {"begin", "fn begin(up: int) -> int { serial += 1; opened(serial, up); return serial }"},
      {"descend", "fn descend(n: int) -> int { if n <= 0 { return 1 }; return n + descend(n - 1) }"},
      {"apply", "fn apply(f: fn(int) -> int, n: int) -> int { return f(n) + 1 }"},
      {"thrice", "fn thrice(n: int, more: int = 1) -> int { return twice(n) + n * more }"},
      {"scaled", "fn scaled(by: int, n: int) -> int { return by * twice(n) }"},
      {"weigh(", "fn weigh(by: int, n: int) -> float { return n mod by }"},
      {"spies", "fn spies(n: int) -> bool { return not sees(n + 1) }"},
      {"twice", "fn twice(n: int) -> int { return 2 * n }"},
      {"bump", "fn bump(ref slot: int) { slot += 1 }"},
      {"Again", "action Again(move: action(int)) { try move(1); push move(2) }"},
      {"Twice", "action Twice(move: action) { do move; try move }"},
      {"Rest", "action Rest { wait 0s; /* and then */ yield }"},
      {"Count", "/// Adds to a key.\naction Count(ref slot: int, by: int = 1, delay: time = 100ms) within delay * 3 { slot += by; wait delay }"},
      {"Unless", "subtree Unless(ref wanted: bool, likes: fn(int) -> float) { if wanted or likes(2) < 1 { return }; plan Swing(2) }"},
      {"appeal", "fn appeal(n: int) -> float { return n mod 4 }"},
      {"blend", "fn blend(a: float, b: float = 1, by: float = 25%) -> float { return a + (b - a) * by }"},
      {"Chase", "extern action Chase(whom: entity) within 900ms { wait until range < 1; touch(whom) }"},
      {"Swing", "extern action Swing(n: int) cooldown 300ms { defer { level = n }; wait 200ms; require n != 3 }"},
      {"Lunge", "extern action Lunge(n: int) { wait 150ms; require n != 2 }"},
      {"Ask", "extern action Ask(n: int) -> int { wait 100ms; require n != 3; return n + level }"},
      {"Find", "extern action Find -> entity { yield; return foe ?? self }"},
      {"sees", "extern fn sees(n: int) -> bool { return level > n }"},
      {"nearest", "extern fn nearest() -> entity? { return foe }"},
      {"shout", "extern fn shout(n: int, at: vec3) { seen = n > 1 }"},
      {"opened", "extern fn opened(scope: int, up: int) {}"},
      {"used", "extern fn used(scope: int, n: int) {}"},
      {"closed", "extern fn closed(scope: int, how: int) {}"},
      {"touch", "extern fn touch(whom: entity) {}"},
      {"Unbound", "extern action Unbound"},
      {"Ping", "event Ping"}, {"Pong", "event Pong"}, {"Hit", "event Hit(n: int, force: float)"},
      {"Met", "event Met(whom: entity)"}, {"Told", "event Told(news: Pair, whom: entity?)"},
      {"seen", "sense seen: bool"}, {"range", "sense range: float = 3"}, {"level", "sense level: int"},
      {"stance", "sense stance: Mood"}, {"foe", "sense foe: entity?"},
      {"heading", "sense heading: vec3"}, {"delayed", "sense delayed: time"}, {"heard", "sense heard: string = \"baa\""},
      {"weather", "world sense weather = 1"}, {"gloom", "world sense gloom: float"}, {"storm", "world sense storm: bool"},
      {"hero", "world sense hero: entity?"}, {"brood", "blackboard { brood = 0 }"},
      {"alarm", "shared { alarm = false }"}, {"score", "shared { score = 1 }"}, {"leader", "shared { leader: entity? }"},
      {"serial", "blackboard { private serial = 0 }"}, {"flag", "blackboard { flag = true }"}, {"tally", "blackboard { tally = 0 }"},
      {"heat", "blackboard { heat = 1.5 }"}, {"pause", "blackboard { pause = 150ms }"}, {"stamp", "blackboard { stamp: time }"},
      {"spot", "blackboard { spot: vec3 }"}, {"word", "blackboard { word = \"moo\" }"}, {"temper", "blackboard { temper: Mood }"},
      {"friend", "blackboard { friend: entity? }"}, {"spare", "blackboard { spare: int? }"}, {"pair", "blackboard { pair: Pair }"},
      {"items", "blackboard { items: list<int, 3> = [1, 2] }"}, {"crowd", "blackboard { crowd: list<entity, 3> }"},
      {"table", "blackboard { table: map<int, int, 2> }"}, {"grudges", "blackboard { grudges: map<entity, float, 2> }"},
      {"longer", "blackboard { longer: list<int, 5> }"}, {"grid", "blackboard { grid: list<list<int, 3>, 2> = [[1], [2, 3]] }"},
      {"maybe", "blackboard { maybe: Pair? }"}, {"pairs", "blackboard { pairs: map<Mood, Pair, 2> }"},
      {"LIMIT", "const LIMIT = 1 + 3"},
      {"Pair", "struct Pair { a: int; b = 1.0; who: entity? }"},
      {"Mood", "enum Mood { calm, wary, wild = 7 }"},
  };
  return declarations;
}
// clang-format on

}  // namespace ruse::fuzz
