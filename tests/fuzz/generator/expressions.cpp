#include <map>
#include <vector>

#include "tests/fuzz/generator/forms.h"

namespace ruse::fuzz {

// clang-format off
std::span<const Form> expression_forms(char type) {
  static const std::map<char, std::vector<Form>> forms = {
      {'b', {{1, "true"}, {1, "false"}, {5, "flag"}, {6, "seen"}, {2, "alarm"}, {3, "(range < 2)"}, {2, "(range >= 1.5)"},
             {2, "(level > 1)"}, {1, "(level == 2)"}, {1, "(stance == .calm)"}, {2, "(foe != none)"}, {2, "(tally < 3)"},
             {14, "done", reads_done}, {6, "failed", reads_done}, {4, "chance(60%)", draws}, {1, "ready(#B)"},
             {2, "(since(#B) > $d)", nests}, {1, "(since(Swing(1)) < $d)", nests}, {3, "(not $b)", nests},
             {3, "($b and $b)", nests}, {3, "($b or $b)", nests}, {2, "($i < $i)", nests}, {1, "($i == $i)", nests},
             {1, "($i >= $i)", nests}, {1, "($f <= $f)", nests}, {1, "($f != $f)", nests}, {2, "(range > $f)", nests},
             {1, "($f >= range)", nests}, {2, "(level <= $i)", nests}, {1, "(seen == $b)", nests}, {1, "($t > $t)", nests},
             {1, "($m != $m)", nests}, {1, "(foe == $o)", nests}, {1, "(spare == $n)", nests}, {1, "($s == $s)", nests},
             {1, "($p == $p)", nests}, {1, "($v == $v)", nests}, {1, "($i in $l)", nests}, {1, "($i in $k)", nests},
             {1, "($e in $c)", nests}, {1, "alive($e)", nests}, {2, "sees($i)", nests | calls},
             {1, "($l == $l)", nests}, {1, "($k != $k)", nests}, {1, "(maybe == $p)", nests}, {1, "($m in pairs)", nests},
             {1, "($l in grid)", nests}, {1, "($t <= $t)", nests}, {1, "($e in $g)", nests},
             {2, "storm"}, {1, "(weather > 1)"}, {1, "(gloom < range)"}, {3, "(self is #I)"}, {1, "(self is Swing($j))"},
             {2, "(now - stamp > $d)", nests | reads_clock}}},
      {'i', {{2, "0"}, {4, "1"}, {3, "2"}, {2, "3"}, {5, "tally"}, {3, "level"}, {2, "score"}, {1, "LIMIT"},
             {1, "items.count"}, {1, "crowd.count"}, {1, "(tally + 2147483647)"}, {2, "random(0, 3)", draws},
             {3, "($x + $i)", nests}, {2, "($i - $x)", nests}, {1, "($x * $i)", nests}, {1, "($i / 2)", nests},
             {2, "($i mod 3)", nests}, {1, "($i / (abs($x) + 1))", nests}, {1, "(-$x)", nests}, {1, "min($i, $i)", nests},
             {1, "clamp($i, 0, 2)", nests}, {1, "int($f)", nests}, {1, "int($m)", nests}, {1, "$p.a", nests},
             {1, "(spare ?? $i)", nests}, {1, "($k[$i] ?? 1)", nests}, {2, "(if $b then $i else $i)", nests},
             {1, "1_000"}, {1, "table.count"}, {1, "longer.count"}, {1, "max($i, $i)", nests}, {1, "grid[1][0]"},
             {1, "[4, 5, $i][abs($x mod 3)]", nests}, {1, "(maybe ?? $p).a", nests}, {1, "(pairs[$m] ?? $p).a", nests},
             {1, "weather"}, {1, "bit_and($i, $i)", nests}, {1, "bit_or($i, bit_xor($i, 5))", nests},
             {1, "shift_left($i, $i)", nests}, {1, "shift_right($i, $i)", nests}, {1, "apply(scaled(3), $i)", nests | calls},
             {1, "(match $m { .calm: $i; .wary, .wild: $i })", nests}, {1, "([1: $i, $x: 2][$i] ?? 0)", nests},
             {4, "#F", nests | calls}, {1, "descend($i mod 4)", nests | calls}, {1, "apply(twice, $i)", nests | calls}}},
      {'x', {{3, "tally"}, {2, "level"}, {1, "score"}}},
      {'j', {{1, "0"}, {2, "1"}, {2, "2"}, {1, "3"}, {1, "LIMIT"}}},
      {'f', {{1, "0.0"}, {2, "0.5"}, {2, "2.0"}, {1, "30%"}, {4, "range"}, {3, "heat"}, {1, "random()", draws},
             {1, "random(1.0, 3.0)", draws}, {2, "($f + $f)", nests}, {1, "($f - $i)", nests}, {2, "($f * $f)", nests},
             {1, "($f / heat)", nests}, {1, "max($f, $f)", nests}, {1, "abs($f)", nests}, {1, "float($i)", nests},
             {1, "sqrt(heat + $f)", nests}, {1, "sin($f)", nests}, {1, "atan2($f, cos($f))", nests},
             {1, "pow(heat, $f)", nests}, {1, "float(floor($f))", nests}, {1, "seconds($t)", nests},
             {1, "length($v)", nests}, {1, "dot($v, $v)", nests}, {1, "$v.y", nests}, {1, "$p.b", nests},
             {1, "($g[$e] ?? 0.5)", nests}, {1, "(-$f)", nests}, {1, "(heat mod $f)", nests}, {1, "$v.x", nests},
             {1, "clamp($f, 0.5, 2)", nests}, {1, "min($f, $i)", nests}, {1, "blend($f)", nests | calls},
             {1, "gloom"}, {1, "lerp($f, $f, $f)", nests}, {1, "round($f)", nests}, {1, "ceil($f)", nests},
             {1, "exp($f)", nests}, {1, "log(heat + $f)", nests}, {1, "(match $i { 0, 2: $f; 1: $i; _: $f })", nests},
             {1, "blend(by: $f, a: $i)", nests | calls}, {1, "(if $b then $f else $i)", nests}}},
      {'d', {{4, "100ms"}, {4, "200ms"}, {3, "350ms"}, {2, "600ms"}, {1, "1s"}, {2, "(pause + 50ms)"}}},
      {'t', {{1, "0s"}, {3, "100ms"}, {3, "250ms"}, {1, "500ms"}, {3, "pause"}, {1, "random(0s, 400ms)", draws},
             {1, "($t + $t)", nests}, {1, "($t - 100ms)", nests}, {1, "($t * ($i mod 3))", nests},
             {1, "(pause * $f)", nests}, {1, "($t / 2)", nests}, {1, "min($t, $t)", nests},
             {1, "delayed"}, {1, "min(2min, $t)", nests}, {1, "min(8h, $t)", nests}, {1, "(pause / 1.5)"}, {1, "abs(-$t)", nests},
             {1, "clamp($t, 0.1s, 1s)", nests}, {1, "lerp($t, $t, 25%)", nests}}},
      {'v', {{3, "spot"}, {2, "vec3($f, 1, $f)", nests}, {1, "($v + $v)", nests}, {1, "($v * $f)", nests},
             {1, "normalize($v - spot)", nests}, {1, "heading"}, {1, "cross($v, $v)", nests}, {1, "(-$v / 2)", nests},
             {1, "lerp($v, $v, $f)", nests}}},
      {'s', {{1, "\"moo\""}, {1, "\"baa\""}, {2, "word"}, {1, "heard"}}},
      {'m', {{1, "Mood.calm"}, {1, "Mood.wild"}, {2, "stance"}, {2, "temper"}}},
      {'e', {{1, "self"}, {3, "(foe ?? self)"}, {1, "(friend ?? self)"}}},
      {'o', {{4, "foe"}, {3, "friend"}, {1, "leader"}, {1, "hero"}, {1, "(match $m { .calm: $o; _: none })", nests}, {1, "pair.who"}, {1, "crowd.pick()", draws}, {1, "nearest()", calls}}},
      {'n', {{3, "spare"}, {1, "$k[$i]", nests}, {1, "$l.pick()", nests | draws},
             {1, "$l.pick(appeal)", nests | draws | calls}}},
      {'p', {{2, "pair"}, {1, "Pair(a: $i, b: $f, who: $o)", nests}, {1, "Pair(a: 2)"},
             {1, "(if $b then $p else $p)", nests}}},
      {'l', {{4, "items"}, {1, "grid[0]"}}},
      {'c', {{1, "crowd"}}},
      {'k', {{1, "table"}}},
      {'g', {{1, "grudges"}}},
  };
  return forms.at(type);
}

std::span<const Form> place_forms(char type) {
  static const std::map<char, std::vector<Form>> forms = {
      {'b', {{2, "flag"}, {1, "alarm"}}},
      {'i', {{4, "tally"}, {2, "score"}, {1, "@p.a"}}},
      {'f', {{4, "heat"}, {1, "@p.b"}, {1, "@v.y"}, {1, "@v.z"}}},
      {'t', {{1, "pause"}}},
      {'v', {{1, "spot"}}},
      {'s', {{1, "word"}}},
      {'m', {{1, "temper"}}},
      {'o', {{3, "friend"}, {1, "leader"}, {1, "@p.who"}}},
      {'n', {{1, "spare"}}},
      {'p', {{1, "pair"}}},
      {'l', {{1, "items"}}},
      {'c', {{1, "crowd"}}},
      {'k', {{1, "table"}}},
      {'g', {{1, "grudges"}}},
  };
  return forms.at(type);
}

std::string_view type_name(char type) {
  static const std::map<char, std::string_view> names = {
      {'b', "bool"}, {'i', "int"}, {'f', "float"}, {'t', "time"}, {'v', "vec3"}, {'s', "string"}, {'m', "Mood"},
      {'e', "entity"}, {'o', "entity?"}, {'n', "int?"}, {'p', "Pair"}, {'l', "list<int, 3>"}, {'c', "list<entity, 3>"}};
  return names.at(type);
}
// clang-format on

}  // namespace ruse::fuzz
