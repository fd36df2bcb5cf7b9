#!/usr/bin/env bash
# Compiles the sources with other compilers and libraries, as far as checking syntax, types and warnings. It reads the
# build that test.sh leaves. portability.sh CHECK... runs only those of: gcc11 libcxx
# RUSE_FMT_HEADERS names the `include` folder of another version of fmt.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# compile_with OBJECTS COMMAND...: runs the build's C++ commands with another compiler, and writes no file.
# OBJECTS is a regular expression for the start of their outputs' paths.
compile_with() {
  local objects=$1 compiler
  shift
  compiler=$(printf '%q ' "$@" -fsyntax-only ${RUSE_FMT_HEADERS:+-isystem "$RUSE_FMT_HEADERS"})
  jq -j --arg compiler "$compiler" --arg objects "$objects" '
    .[] | select(.file | test("\\.(cpp|cxx)$"))
        | select(.command | test(" -o " + $objects))
        | "cd \(.directory | @sh) && \($compiler) \(.command | sub("^(\"[^\"]*\"|[^ ]*)"; ""))\u0000"
  ' "$build_dir/compile_commands.json" | xargs -0 -n 1 -P "$jobs" sh -c
}

# CI builds the rest with g++ 11 under the sanitizers, where the benchmark is left out.
check_gcc11() { compile_with bench/ g++-11; }

# The commands may be those of g++. The tests are left out, for CI's time.
check_libcxx() {
  compile_with '(?!tests/)' clang++-19 -stdlib=libc++ -Wno-unknown-warning-option \
    -Wno-unused-command-line-argument -Wno-ignored-optimization-argument
}

"$root/scripts/install.sh" build test portability
if [[ $# -eq 0 ]]; then set -- gcc11 libcxx; fi
for check in "$@"; do
  echo "Checking: $check"
  "check_$check"
done
