#!/usr/bin/env bash
# fuzz.sh [SECONDS [TARGET...]]: builds the libFuzzer targets under ASan and UBSan, and runs each for so much CPU time.
# It needs clang-19 and libclang-rt-19-dev. Corpora, logs and the inputs that fail are kept in build-fuzz/fuzz.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"

seconds=${1:-600}
targets=("${@:2}")
if [[ ${#targets[@]} -eq 0 ]]; then targets=(source bytecode save recording link scene relink); fi
build=$build_dir-fuzz
fuzzer=$build/tests/fuzz/targets/ruse-fuzz
longest_source=1500

# Without NDEBUG, the compiler validates its IR after each stage. Instrumented, threaded dispatch takes minutes to build.
flags="-O1 -gline-tables-only -fsanitize=fuzzer-no-link -D_GLIBCXX_ASSERTIONS -DRUSE_PORTABLE_DISPATCH"
configure "$build" -DCMAKE_C_COMPILER=clang-19 -DCMAKE_CXX_COMPILER=clang++-19 -DCMAKE_BUILD_TYPE=Debug \
  -DCMAKE_CXX_FLAGS_DEBUG="$flags" -DRUSE_SANITIZE=address,undefined -DRUSE_TESTS=ON -DRUSE_NATIVE=OFF
cmake --build "$build" --parallel "$jobs" --target ruse-fuzz

write_relink_seeds() {
  PYTHONPATH=$root/tests/command RUSE=unused python3 -B - "$1" <<'PYTHON'
import sys
from relink_files import ENCODINGS, edge, flag, layer, node, part, timer

fsm = (layer(0), node(1), node(2, 1), node(3), layer(1), node(4), node(5), edge(1, 2), edge(4, 5), edge(5, "end"),
       edge(2, 3, 20, 21, ops=[("or", 0)]), edge(3, "fail", 21), flag(20, "seen"), flag(21, "hurt", True),
       timer(30, 3, 1.5, 0.5), part("MoveAction", 31, 5, speed_=2.5, name_="walk"))
for number, encode in enumerate(ENCODINGS.values()):
    with open(f"{sys.argv[1]}/seed-{number}", "wb") as file:
        file.write(encode(fsm))
PYTHON
}

# Every keyword and operator that the grammar spells out.
write_source_dictionary() {
  sed -nE 's/^([a-z_]+) .*/"\1"/p' "$root/grammar/keywords.txt"
  grep -ohE '"[^"\\ ]{2,12}"' "$root/grammar/lexer.re" "$root/grammar/parser.y" "$root/compiler/check/names/built_ins.cpp"
}

# write_seeds TARGET FOLDER
write_seeds() {
  mkdir -p "$2"
  RUSE_FUZZ=$1 RUSE_FUZZ_SEEDS=$2 "$fuzzer"
  case $1 in
    source) find "$root/tests" -name '*.ruse' -size -"$longest_source"c -exec cp --backup=numbered {} "$2" \; ;;
    scene) cp "$root"/examples/scenes/*.json "$2" ;;
    relink) write_relink_seeds "$2" ;;
  esac
}

# fuzz TARGET FOLDER. libFuzzer's own limit is on the wall clock, which says little on a busy machine.
fuzz() {
  local options=(-timeout=60 -rss_limit_mb=3000 -len_control=0 -print_final_stats=1 -artifact_prefix="$2/") used=0 so_far
  if [[ $1 == source ]]; then
    write_source_dictionary | sort -u >"$2/dictionary"
    options+=(-dict="$2/dictionary" -max_len="$longest_source")
  fi
  # From a copy, so that the program can be built again meanwhile.
  cp "$fuzzer" "$2/ruse-fuzz"
  RUSE_FUZZ=$1 "$2/ruse-fuzz" "${options[@]}" "$2/corpus" >"$2/log" 2>&1 &
  running=$!
  while ((used < seconds)) && sleep 1 && so_far=$(ps -o cputimes= -p "$running"); do used=$so_far; done
  if ((used >= seconds)); then kill -USR1 "$running"; fi
  wait "$running" || return
  echo "$((used)) CPU seconds, $(sed -n 's/^stat::number_of_executed_units: *//p' "$2/log") executions"
  grep -E '^#[0-9]+\s+\w+\s+cov:' "$2/log" | sed -n '1p;$p'
}

status=0
trap 'kill "${running:-}" 2>/dev/null || true' EXIT
for target in "${targets[@]}"; do
  folder=$build/fuzz/$target
  if [[ -z $(ls "$folder/corpus" 2>/dev/null) ]]; then write_seeds "$target" "$folder/corpus"; fi
  echo "==== $target"
  if ! fuzz "$target" "$folder"; then
    status=1
    tail -n 60 "$folder/log"
  fi
done
exit $status
