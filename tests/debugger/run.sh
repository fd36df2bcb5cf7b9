#!/usr/bin/env bash
# run.sh BUILD_FOLDER bundles these tests with their client, and run.sh BUILD_FOLDER TOPIC runs TOPIC.test.ts.
set -euo pipefail
cd "$(dirname "$0")"
bundles=$1/tests/debugger/bundles

if [[ $# -eq 1 ]]; then
  command -v npm >/dev/null || ../../scripts/install.sh npm
  [[ node_modules/.package-lock.json -nt package-lock.json ]] || npm ci --no-audit --no-fund --loglevel=error
  exec npm run --silent bundle -- --outdir="$bundles"
fi
RUSE_ROOT=$PWD/../.. RUSE_BUILD_DIR=$1 XDG_CACHE_HOME=$1/cache exec node "$bundles/$2.test.js"
