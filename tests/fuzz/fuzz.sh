#!/usr/bin/env bash
# fuzz.sh [SECONDS [TARGET...]]: builds the libFuzzer targets under ASan and UBSan, and runs each for so long.
# It needs clang-19 and libclang-rt-19-dev. Corpora, logs and the inputs that fail are kept in build-fuzz/fuzz.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/../../scripts/common.sh"

seconds=${1:-600}
targets=("${@:2}")
if [[ ${#targets[@]} -eq 0 ]]; then targets=(source bytecode save recording scene relink); fi
build=$build_dir-fuzz
fuzzer=$build/tests/fuzz/targets/ruse-fuzz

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

# write_seeds TARGET FOLDER
write_seeds() {
  mkdir -p "$2"
  RUSE_FUZZ=$1 RUSE_FUZZ_SEEDS=$2 "$fuzzer"
  case $1 in
    source) find "$root"/{tests,examples,stdlib} -name '*.ruse' -size -8 -exec cp --backup=numbered {} "$2" \; ;;
    scene) cp "$root"/examples/scenes/*.json "$2" ;;
    relink) write_relink_seeds "$2" ;;
  esac
}

status=0
TIMEFORMAT='CPU seconds: %U in the program, %S in the system'
for target in "${targets[@]}"; do
  folder=$build/fuzz/$target
  if [[ ! -d $folder/corpus ]]; then write_seeds "$target" "$folder/corpus"; fi
  echo "==== $target"
  if ! time RUSE_FUZZ=$target "$fuzzer" -max_total_time="$seconds" -timeout=25 -rss_limit_mb=3000 -len_control=0 \
    -print_final_stats=1 -artifact_prefix="$folder/" "$folder/corpus" >"$folder/log" 2>&1; then
    status=1
    tail -n 60 "$folder/log"
  fi
  grep -E '^(#[0-9]+\s+DONE|stat::number_of_executed_units)' "$folder/log" || true
done
exit $status
