#!/usr/bin/env bash
# CI builds with g++ 11 under the sanitizers, and parses the sources against libc++ with clang-tidy. This checks the
# syntax, types and warnings of what each of those leaves out. It reads the build that test.sh leaves.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

# compile_with FOLDER COMMAND...: runs the build's C++ commands for a folder with another compiler, and writes no file.
compile_with() {
  local folder=$1 compiler
  shift
  compiler=$(printf '%q ' "$@" -fsyntax-only)
  jq -j --arg compiler "$compiler" --arg folder "/$folder/" '
    .[] | select(.file | test("\\.(cpp|cxx)$") and contains($folder))
        | "cd \(.directory | @sh) && \($compiler) \(.command | sub("^(\"[^\"]*\"|[^ ]*)"; ""))\u0000"
  ' "$build_dir/compile_commands.json" | xargs -0 -n 1 -P "$jobs" sh -c
}

"$root/scripts/install.sh" build test portability
compile_with bench g++-11
compile_with generated clang++-19 -stdlib=libc++ -Wno-unknown-warning-option -Wno-unused-command-line-argument \
  -Wno-ignored-optimization-argument
