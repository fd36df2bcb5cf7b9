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
      {1, "@k = [$i: $i]", acts}, {1, "pairs = [.calm: $p, .wild: $p]", acts}, {1, "@g = [$e: $f]", acts},
      {1, "@l.sort(appeal)", acts | calls}, {1, "@l.sort(weigh(3))", acts | calls},
      // What the game sees.
      {20, "used(#k, $i)", acts}, {4, "print(\"{#V} {#V}\")", acts}, {1, "shout($i, $v)", acts | calls},
      {6, "touch($e)", acts | trusts_entities}, {3, "raise Ping", acts}, {2, "raise Hit($i, $f)", acts},
      {1, "raise Met($e)", acts}, {1, "send $e Pong", acts}, {1, "send $e Told($p, $o)", acts},
      {2, "send team Ping", acts}, {1, "send team Met($e)", acts}, {1, "if $b and $b { destroy $e }", acts},
      // One line holds the bound, so that shrinking cannot make agents double for ever.
      {5, "if brood < 2 { brood += 1; let %e = spawn Main(brood: 2, tally: $i, foe: $o)~; touch($e); friend = $e| }", waits | spawns},
      {2, "if brood < 2 { brood += 1; spawn Main(brood: 2, level: $i, crowd: $c, word: $s) }", waits | spawns},
      {16, "#o", acts | ends},
      // Control.
      {9, "if $b #b", nests}, {5, "if $b #b else #b", nests}, {1, "if $b #b else if $b #b", nests},
      {4, "if let %e = $o ~#b|", nests}, {1, "if let %i = $n ~#b| else #b", nests},
      {3, "for %i in 0..($i mod 4) ~#l|", nests}, {1, "for %i in $l ~#l|", nests}, {2, "for %e in $c ~#l|", nests},
      {1, "for %i, %i in $k ~#l|", nests}, {1, "for %e, %f in $g ~#l|", nests},
      {1, "match $m {\n.calm: #b\n.wary, .wild: #b\n}", nests}, {1, "match $i {\n0, 2: #b\n1: #b\n_: #b\n}", nests},
      {1, "match $x { 1: used(#k, 1); _: used(#k, $i) }", acts}, {1, "if $b #b\nelse #b", nests},
      {2, "if let %e = $o~ and $b #b| else #b", nests}, {1, "if let %i = $n~ and $i > 1 and $b #b|", nests},
      {1, "for %m in Mood ~#l|", nests}, {1, "require let %e = $o~ and $b", ends}, {12, "if $b { return $i }", gives},
      {1, "if let %p = maybe ~#b|", nests}, {1, "for %i in [2, $i] ~#l|", nests},
      {2, "choose {\nweight $i: #b\nweight 2: #b\notherwise: #b\n}", nests | acts | draws},
      {3, "while $b #y", nests | waits}, {4, "loop #y", nests | waits}, {1, "while $b #l", nests | acts},
      {10, "if $b { break }", breaks}, {6, "if $b { continue }", breaks}, {2, "if $b { return }", returns},
      {2, "if $b { succeed }", ends | returns}, {2, "if $b { fail }", ends}, {2, "require $b", ends},
      {2, "require let %e = $o~", ends}, {12, "if $b { consume }", consumes}, {20, "if $b { replan }", replans},
      {7, "defer #d", ends | nests}, {2, "extend $t", extends}, {2, "extend parent $t", extends},
      // Steps and waits.
      {40, "do #S", waits}, {14, "try #S", waits}, {3, "let %b = not try #C~", waits}, {1, "let %b = try Swing($i)~", waits},
      {12, "#A", waits},
      {3, "if try #C #b else #b", waits | nests}, {1, "if not try #C #b", waits | nests},
      {14, "push #C#P", waits}, {6, "push try #C#P", waits},
      {14, "wait $t", waits}, {7, "wait until #w", waits}, {6, "wait on #E", waits}, {6, "yield", waits},
      {5, "every $d #l", waits | nests}, {16, "commit #b", waits | nests},
      {9, "together #R", waits | nests}, {9, "race #R", waits | nests},
      {14, "choose #O", waits | nests}, {4, "choose best #O", waits | nests},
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

std::span<const Form> option_forms() {
  static constexpr Form forms[] = {
      {2, "weight 2: #S"}, {2, "weight 1 + $i: #S"}, {2, "weight $i: #b"}, {2, "weight min(heat, 3): #C"},
      {2, "if $b {\nweight 3: #S\n}"}, {2, "weight 5: Swing(1)\nif $b {\nlimit $i: Swing(1)\n}"},
      {2, "weight 2: Swing(2)\nweight $i: #S\nweight 1: Swing(3)"},
      {5, "#Q"}, {1, "if $b {\n#Q\n}"}, {2, "weight 5: Swing(1)\n#Q\nscale $f: Swing(1)"},
      {1, "for %i in $l ~{\nweight 1 + $i: #S\n}|"}, {1, "for %i in 0..3 ~{\nweight $i: Swing($i)\nweight $f: #b\n}|"},
      {2, "for %e in $c ~{\nweight 2: #S\n}|"}, {1, "for %e, %f in $g ~{\nweight $f: Chase($e)\n}|"},
      {1, "for %i, %i in $k ~{\nif $b { continue }\nweight 2: #S\n}|"},
      {1, "for %m in Mood ~{\nlet %o = $o~\nweight 1 + int($m): #S\nif $b { break }\n}|"},
      {1, "for %e in $c ~{\nfor %i in 0..2 ~{\nweight 1 + $i: #S\n}\n}|"},
      {1, "for %i in 1..3 ~{\nvar ^i = $i~\nweight 2: #S\n}|"}};
  return forms;
}

std::span<const Form> pattern_forms() {
  static constexpr Form forms[] = {
      {4, "Ping"}, {2, "Pong"}, {2, "Ping, Pong"}, {2, "Ping if $b"}, {2, "Hit(%i)~"}, {2, "Hit(%i, %f)~ if $b"},
      {1, "Hit(_, %f)~"}, {3, "Met(%e)~"}, {1, "Told(%p, %o)~"}, {1, "Pong if let %e = $o~"},
      {1, "Ping if let %e = $o~ and $b"}};
  return forms;
}

std::span<const Form> member_forms() {
  static constexpr Form forms[] = {{4, "on #E #h|"}, {1, "update #u"}, {2, "update every $d #u"}};
  return forms;
}

std::span<const Form> interrupt_forms() {
  static constexpr Form forms[] = {{3, "interrupt #E#H#r #a|"}, {2, "interrupt when #w#L#r #a"}};
  return forms;
}

std::span<const Form> transition_forms() {
  static constexpr Form forms[] = {
      {3, "when done -> #T"}, {2, "when done or failed -> #T"}, {1, "when failed -> #T"}, {4, "when #w#L -> #T"}, {3, "after $t -> #T"},
      {3, "on #E#H -> #T|"}};
  return forms;
}

std::span<const Form> starting_value_forms() {
  static constexpr Form forms[] = {
      {1, "tally = $j"}, {1, "tally = 1 + $j"}, {1, "heat = $j * 0.5"}, {1, "flag = false"}, {1, "pause = $j * 100ms"},
      {1, "temper = .wild"}, {1, "word = \"baa\""}, {1, "items = [$j, 0, $j]"}, {1, "table = [$j: 1]"}, {1, "spare = $j"},
      {1, "spot = vec3(1, $j, 2)"}, {1, "pair = Pair(a: $j)"}, {1, "score = $j"}, {1, "alarm = true"},
      {1, "level = $j"}, {1, "range = $j"}, {1, "seen = true"}};
  return forms;
}

std::span<const Form> watcher_forms() {
  static constexpr Form forms[] = {
      {2, "every $d { print(\"{since(#W)} {ready(#W)}\") }"}, {1, "every $d { print(\"{since(Swing($j))} {since(#W)}\") }"},
      {2, "loop { wait until since(#W) < 250ms; print(\"lately\"); wait 300ms }"},
      {1, "loop { wait until not ready(#W); print(\"cools\"); wait 100ms; wait until ready(#W); print(\"cooled\") }"}};
  return forms;
}

std::span<const Form> test_forms() {
  static constexpr Form forms[] = {
      {8, "advance"}, {6, "advance 500ms"}, {2, "settle(a, $j)"}, {1, "destroy thing"}, {1, "for %i in 0..$j { advance; print(\"{now}\") }"},
      {2, "a.level = $j"}, {2, "b.range = $j"}, {2, "a.seen = not faulted(b)"}, {2, "a.foe = thing"}, {1, "b.foe = a"},
      {1, "weather = $j"}, {1, "hero = thing"}, {1, "a.tally = $j"}, {1, "b.score = $j"}, {1, "a.items = [$j]"},
      {2, "send a Ping"}, {1, "send b Hit($j, 0.5)"}, {1, "send a Met(b)"}, {1, "send b Told(Pair(a: $j), none)"},
      {2, "print(\"{a is #B} {b is Swing($j)}\")"}, {1, "print(\"{alive(thing)} {faulted(a)}\")"},
      {1, "expect not faulted(b), \"at {now}\""}, {1, "expect now < 2s"},
  };
  return forms;
}
// clang-format on

}  // namespace ruse::fuzz
