#!/usr/bin/env bash
# Counts the instructions of the timed part alone, under callgrind. Unlike times, counts do not vary.
#   bench/count.sh RUSE_BENCH WORKLOAD IMPLEMENTATION [AGENTS]    per agent per tick
#   bench/count.sh RUSE_BENCH functions|compiler IMPLEMENTATION   in all, with small inputs
# The profile is left beside RUSE_BENCH, for callgrind_annotate.
set -euo pipefail
if [[ $# -lt 3 ]]; then
  sed -n '2,5s/^# //p' "$0" >&2
  exit 2
fi
program=$1 subject=$2 implementation=$3 agents=${4:-2000}
profile=$(dirname "$program")/callgrind.$subject.$implementation

if [[ $subject == functions || $subject == compiler ]]; then
  timed='ruse::bench::*::play_*' selection=(--suite "$subject") divisor=1
else
  timed='ruse::bench::Game::play(*' selection=(--workload "$subject" --agents "$agents") divisor=$((agents * 600))
fi
valgrind --quiet --tool=callgrind --callgrind-out-file="$profile" --dump-instr=yes --toggle-collect="$timed" \
  "$program" --brief --implementation "$implementation" "${selection[@]}" >/dev/null
awk -v name="$subject $implementation" -v divisor="$divisor" \
  '/^totals:/ { total = $2 }
  END {
    if (total == 0) { print name ": nothing was counted" > "/dev/stderr"; exit 1 }
    printf "%s: %.1f instructions (%s)\n", name, total / divisor, FILENAME
  }' "$profile"
