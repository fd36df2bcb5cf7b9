#!/usr/bin/env bash
# Installs what building and testing need, builds everything, and runs the tests. Arguments go to CTest: -R docs
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/scripts/common.sh"

"$root/scripts/install.sh" build test
configure "$build_dir" -DRUSE_TESTS=ON ${CI:+-DRUSE_WERROR=ON}
build_and_test "$build_dir" "$@"
