#!/usr/bin/env bash
# Builds with AddressSanitizer and UndefinedBehaviorSanitizer, and runs all but the heavy tests. Arguments go to CTest.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

"$root/scripts/install.sh" build test
# At -O0, the sanitized compiler and runtime make the tests take twice as long.
flags="-O1 -g1 -fno-omit-frame-pointer"
# Without -no-pie, each start of the command spends half its time relocating the sanitizers' tables.
configure "$build_dir-sanitize" -DRUSE_TESTS=ON ${CI:+-DRUSE_WERROR=ON} -DRUSE_SANITIZE=address,undefined \
  -DCMAKE_BUILD_TYPE=Debug -DCMAKE_EXE_LINKER_FLAGS_DEBUG=-no-pie \
  -DCMAKE_C_FLAGS_DEBUG="$flags" -DCMAKE_CXX_FLAGS_DEBUG="$flags -D_GLIBCXX_ASSERTIONS"
# The sanitizers' usual status of 1 would pass for that of an error in a script.
# The leak check of g++ 12 crashes on the thread-local storage of a library that is loaded late, as LLVM is.
export ASAN_OPTIONS=exitcode=70:intercept_tls_get_addr=0 UBSAN_OPTIONS=print_stacktrace=1:exitcode=70
build_and_test "$build_dir-sanitize" --label-exclude heavy "$@"
