# shellcheck shell=bash
# What run.sh, test.sh and the CI share. RUSE_BUILD_DIR moves the build, and RUSE_JOBS sets how many cores it uses.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
# shellcheck disable=SC2034  # read by the scripts that source this one
build_dir=${RUSE_BUILD_DIR:-$root/build}
jobs=${RUSE_JOBS:-$(getconf _NPROCESSORS_ONLN)}

# configure DIR CMAKE_OPTION...: a folder that plain CMake has set up keeps its generator.
configure() {
  local dir=$1 generator=()
  shift
  if [[ ! -f $dir/CMakeCache.txt ]] && command -v ninja >/dev/null; then generator=(-G Ninja); fi
  cmake -S "$root" -B "$dir" "${generator[@]}" --log-level=WARNING "$@"
}

# build_and_test DIR CTEST_OPTION...
build_and_test() {
  local dir=$1
  shift
  cmake --build "$dir" --parallel "$jobs"
  ctest --test-dir "$dir" --parallel "$jobs" --output-on-failure --no-tests=error --timeout 600 "$@"
}
