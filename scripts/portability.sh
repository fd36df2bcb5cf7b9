#!/usr/bin/env bash
# Compiles the sources with other compilers and libraries, as far as checking syntax, types and warnings. It reads the
# build that test.sh leaves. portability.sh CHECK... runs only those of: gcc11 libcxx
# RUSE_FMT_HEADERS names the `include` folder of another version of fmt.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# compile_with WITH_TESTS COMMAND...: runs each C++ command of the build with another compiler, and writes no file.
# CMake chose -Oz because the build's own compiler has it, and g++ 11 does not.
compile_with() {
  local with_tests=$1 compiler
  shift
  compiler=$(printf '%q ' "$@" -fsyntax-only ${RUSE_FMT_HEADERS:+-isystem "$RUSE_FMT_HEADERS"})
  jq -j --arg compiler "$compiler" --argjson with_tests "$with_tests" '
    .[] | select(.file | test("\\.(cpp|cxx)$"))
        | select($with_tests or (.command | test(" -o tests/") | not))
        | "cd \(.directory | @sh) && \($compiler) \(.command | sub("^(\"[^\"]*\"|[^ ]*)"; "") | sub(" -Oz"; " -Os"))\u0000"
  ' "$build_dir/compile_commands.json" | xargs -0 -n 1 -P "$jobs" sh -c
}

check_gcc11() { compile_with true g++-11; }

# The commands may be those of g++. The tests are left out, for CI's time.
check_libcxx() {
  compile_with false clang++-19 -stdlib=libc++ -Wno-unknown-warning-option -Wno-unused-command-line-argument \
    -Wno-ignored-optimization-argument
}

"$root/scripts/install.sh" build test portability
if [[ $# -eq 0 ]]; then set -- gcc11 libcxx; fi
for check in "$@"; do
  echo "Checking: $check"
  "check_$check"
done
