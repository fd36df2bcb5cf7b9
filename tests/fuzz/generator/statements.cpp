#include "tests/fuzz/generator/forms.h"

namespace ruse::fuzz {

// clang-format off
std::span<const Form> statement_forms() {
  static constexpr Form forms[] = {
      // Variables and keys.
      {6, "let %i = $i~"}, {5, "var ^i = $i~"}, {2, "var ^b = $b~"}, {2, "var ^f = $f~"}, {1, "let %t = $t~"},
      {1, "var ^v = $v~"}, {2, "var ^p = $p~"}, {2, "var ^o = $o~"}, {2, "let %e = $e~"}, {1, "var ^n: int?~"},
      {1, "var ^l: list<int, 3> = [$i, $i]~"}, {1, "var ^c = $c~"}, {1, "var ^k = $k~"},
      {6, "@i += $i", acts}, {4, "@i = $i", acts}, {1, "@i *= $i", acts}, {5, "@b = $b", acts}, {2, "@f = $f", acts},
      {1, "@f -= $f", acts}, {1, "@t = $t", acts}, {1, "@v = $v", acts}, {1, "@s = $s", acts}, {1, "@m = $m", acts},
      {2, "@o = $o", acts}, {1, "@o = $e", acts}, {1, "@o = none", acts}, {1, "@n = $i", acts}, {1, "@p = $p", acts},
      {1, "@l.add($i)", acts}, {1, "@l.remove($i)", acts}, {1, "@l = $l", acts}, {1, "@l[$x mod 2] += $i", acts},
      {2, "@c.include($e)", acts}, {1, "@c.clear()", acts}, {1, "@k[$i] += $i", acts}, {1, "@k.remove($i)", acts},
      {1, "@g[$e] = $f", acts}, {1, "bump(tally)", acts | calls}, {3, "stamp = now", acts | reads_clock},
      {1, "let %i = $i / $x~"}, {1, "@f /= $f", acts}, {1, "@i /= 2", acts}, {1, "@t += $t", acts}, {1, "@v *= $f", acts},
      {1, "@k.clear()", acts}, {1, "@k[$i] = $i", acts}, {1, "@c.remove($e)", acts}, {1, "@l = [$i]", acts},
      {1, "longer = $l", acts}, {1, "grid[$x mod 2].add($i)", acts}, {1, "maybe = $p", acts}, {1, "pairs[$m] = $p", acts},
      {1, "let %i = $i +\n$i~"}, {1, "if $b {\nlet tally = $i // hides the key\nused(#k, tally)\n}", acts},
      // What the game sees.
      {20, "used(#k, $i)", acts}, {4, "print(\"{#V} {#V}\")", acts}, {1, "shout($i, $v)", acts | calls},
      {6, "touch($e)", acts | trusts_entities}, {3, "raise Ping", acts}, {2, "raise Hit($i, $f)", acts},
      {1, "raise Met($e)", acts}, {1, "send $e Pong", acts}, {1, "send $e Told($p, $o)", acts},
      {16, "#o", acts | ends},
      // Control.
      {9, "if $b #b", nests}, {5, "if $b #b else #b", nests}, {1, "if $b #b else if $b #b", nests},
      {4, "if let %e = $o ~#b|", nests}, {1, "if let %i = $n ~#b| else #b", nests},
      {3, "for %i in 0..($i mod 4) ~#l|", nests}, {1, "for %i in $l ~#l|", nests}, {2, "for %e in $c ~#l|", nests},
      {1, "for %i, %i in $k ~#l|", nests}, {1, "for %e, %f in $g ~#l|", nests},
      {1, "match $m {\n.calm: #b\n.wary, .wild: #b\n}", nests}, {1, "match $i {\n0, 2: #b\n1: #b\n_: #b\n}", nests},
      {1, "match $x { 1: used(#k, 1); _: used(#k, $i) }", acts}, {1, "if $b #b\nelse #b", nests},
      {1, "if let %p = maybe ~#b|", nests}, {1, "for %i in [2, $i] ~#l|", nests},
      {2, "choose {\nweight $i: #b\nweight 2: #b\notherwise: #b\n}", nests | acts | draws},
      {3, "while $b #y", nests | waits}, {4, "loop #y", nests | waits}, {1, "while $b #l", nests | acts},
      {10, "if $b { break }", breaks}, {6, "if $b { continue }", breaks}, {2, "if $b { return }", returns},
      {2, "if $b { succeed }", ends}, {2, "if $b { fail }", ends}, {2, "require $b", ends},
      {2, "require let %e = $o~", ends}, {12, "if $b { consume }", consumes}, {20, "if $b { replan }", replans},
      {7, "defer #d", ends | nests}, {2, "extend $t", extends}, {2, "extend parent $t", extends},
      // Steps and waits.
      {40, "do #S", waits}, {14, "try #S", waits}, {3, "let %b = try #C~", waits},
      {3, "if try #C #b else #b", waits | nests}, {1, "if not try #C #b", waits | nests},
      {14, "push #C#P", waits}, {6, "push try #C#P", waits},
      {14, "wait $t", waits}, {7, "wait until #w", waits}, {6, "wait on #E", waits}, {6, "yield", waits},
      {5, "every $d #l", waits | nests}, {16, "commit #b", waits | nests},
      {9, "together #R", waits | nests}, {9, "race #R", waits | nests},
      {9, "choose #O", waits | nests}, {2, "choose best #O", waits | nests},
      // Subtrees.
      {70, "plan #S", plans}, {30, "plan #S preemptible", plans}, {20, "if $b { stop }", plans}, {20, "#U", plans},
      {5, "subtree Unless(flag, appeal)", plans},
  };
  return forms;
}

std::span<const Form> branch_forms() {
  static constexpr Form forms[] = {
      {10, "do #S"}, {4, "try #S"}, {2, "wait $t"}, {2, "wait until #w"}, {2, "wait on #E|"}};
  return forms;
}

std::span<const Form> pattern_forms() {
  static constexpr Form forms[] = {
      {4, "Ping"}, {2, "Pong"}, {2, "Ping, Pong"}, {2, "Ping if $b"}, {2, "Hit(%i)~"}, {2, "Hit(%i, %f)~ if $b"},
      {1, "Hit(_, %f)~"}, {3, "Met(%e)~"}, {1, "Told(%p, %o)~"}, {1, "Pong if let %e = $o~"}};
  return forms;
}

std::span<const Form> member_forms() {
  static constexpr Form forms[] = {{4, "on #E #h|"}, {1, "update #u"}, {2, "update every $d #u"}};
  return forms;
}

std::span<const Form> interrupt_forms() {
  static constexpr Form forms[] = {{3, "interrupt #E#r #a|"}, {2, "interrupt when #w#r #a"}};
  return forms;
}

std::span<const Form> transition_forms() {
  static constexpr Form forms[] = {
      {3, "when done -> #T"}, {2, "when done or failed -> #T"}, {1, "when failed -> #T"}, {4, "when #w -> #T"}, {3, "after $t -> #T"},
      {3, "on #E -> #T|"}};
  return forms;
}

std::span<const Form> test_forms() {
  static constexpr Form forms[] = {
      {8, "advance"}, {6, "advance 500ms"}, {2, "settle(a, $j)"}, {1, "destroy thing"}, {1, "for %i in 0..$j { advance; print(\"{now}\") }"},
      {2, "a.level = $j"}, {2, "b.range = $j"}, {2, "a.seen = not faulted(b)"}, {2, "a.foe = thing"}, {1, "b.foe = a"},
      {1, "a.tally = $j"}, {1, "b.score = $j"}, {1, "a.items = [$j]"},
      {2, "send a Ping"}, {1, "send b Hit($j, 0.5)"}, {1, "send a Met(b)"}, {1, "send b Told(Pair(a: $j), none)"},
      {2, "print(\"{a is #B} {b is Swing($j)}\")"}, {1, "print(\"{alive(thing)} {faulted(a)}\")"},
      {1, "expect not faulted(b), \"at {now}\""}, {1, "expect now < 2s"},
  };
  return forms;
}
// clang-format on

}  // namespace ruse::fuzz
