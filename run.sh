#!/usr/bin/env bash
# Installs what building needs, builds build/ruse, and runs the example boss, or else `ruse` with these arguments.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/scripts/common.sh"

"$root/scripts/install.sh" build
# Standard output is left to `ruse`, so that it can be piped.
if [[ ! -f $build_dir/build.ninja && ! -f $build_dir/Makefile ]]; then configure "$build_dir" -DRUSE_TESTS=OFF >&2; fi
cmake --build "$build_dir" --parallel "$jobs" --target ruse </dev/null | sed -u '/no work to do/d' >&2

if [[ $# -eq 0 ]]; then set -- run "$root/examples/boss.ruse"; fi
exec "$build_dir/ruse" "$@"
