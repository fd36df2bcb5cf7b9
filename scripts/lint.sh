#!/usr/bin/env bash
# Checks the format of the sources, and lints them. clang-tidy reads the build that test.sh leaves.
# lint.sh CHECK... runs only those of: format shell python node tidy
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"
cd "$root"

check_format() {
  git ls-files -z '*.cpp' '*.h' '*.hpp' '*.c' '*.cs' | xargs -0 clang-format-19 --dry-run --Werror
  # CI has no fmt 12 to find this.
  if git grep -n '#include <fmt/core.h>' -- '*.cpp' '*.h' '*.y' '*.re'; then
    echo "Include <fmt/format.h>: in fmt 12, <fmt/core.h> does not declare fmt::format." >&2
    return 1
  fi
}

check_shell() {
  git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources
}

# Folders are checked one by one, since their files import each other by name.
check_python() {
  local folder
  git ls-files -z '*.py' | xargs -0 black --check --quiet --diff
  git ls-files -z '*.py' | xargs -0 flake8
  git ls-files '*.py' | xargs -d '\n' dirname | sort -u | while read -r folder; do
    mypy --no-error-summary "$folder"/*.py
  done
}

# Each Node package has a `check` script for its types, format, lint and generated files.
check_node() {
  local manifest
  command -v npm >/dev/null || scripts/install.sh npm
  git ls-files '*/package.json' | while read -r manifest; do
    (cd "$(dirname "$manifest")" && npm ci --no-audit --no-fund --loglevel=error && npm run check) </dev/null
  done
}

# The units are whole folders, as they are compiled. CI parses them against libc++, which shows that Clang and libc++
# accept them in less time than a pass of its own would take. Earlier versions of clang-tidy also walk the system's
# headers, which takes half as long again.
check_tidy() {
  # Clang refuses these two options of GCC's, where it only warns of the others.
  mkdir -p "$build_dir/tidy"
  sed 's/ -fno-move-loop-invariants//; s/ -fno-shrink-wrap//' "$build_dir/compile_commands.json" \
    >"$build_dir/tidy/compile_commands.json"
  jq -r '.[].file' "$build_dir/compile_commands.json" | grep -vE '/generated/|/ruse_programs/.*\.c$' | sort -u |
    xargs -d '\n' -n 1 -P "$jobs" clang-tidy-22 -p "$build_dir/tidy" --quiet --config-file=.clang-tidy \
      ${RUSE_TIDY_STDLIB:+"--extra-arg=-stdlib++-isystem$RUSE_TIDY_STDLIB"} --extra-arg=-Wno-unused-command-line-argument \
      --extra-arg=-Wno-unknown-warning-option --extra-arg=-Wno-ignored-optimization-argument 2>&1 |
    sed '/^[0-9]* warnings* generated/d'
}

scripts/install.sh build test lint
if [[ $# -eq 0 ]]; then set -- format shell python node tidy; fi
for check in "$@"; do
  echo "Checking: $check"
  "check_$check"
done
