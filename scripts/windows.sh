#!/usr/bin/env bash
# Builds ruse.exe with MinGW, and packs it as a zip in build-windows.
#   --quick  hardly optimises, and keeps the assertions. It builds in build-windows-quick.
#   --test   then unpacks the zip and tests it under Wine, against the `ruse` that run.sh or test.sh has built.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

dir=$build_dir-windows
options=(-DCMAKE_BUILD_TYPE=Release)
is_tested=false
for argument in "$@"; do
  case $argument in
    --quick)
      dir=$build_dir-windows-quick
      # This is quicker than -O0, which leaves the assembler and the linker six times as much to do.
      options=(-DCMAKE_BUILD_TYPE=Debug -DCMAKE_CXX_FLAGS_DEBUG=-Og)
      ;;
    --test) is_tested=true ;;
    *)
      echo "usage: $0 [--quick] [--test]" >&2
      exit 2
      ;;
  esac
done

libraries=$build_dir-windows-libraries
"$root/scripts/windows-libraries.sh" "$libraries"

# Nothing may be found among this machine's own libraries.
options+=(-DCMAKE_FIND_ROOT_PATH="$libraries;/usr/x86_64-w64-mingw32")
options+=(-DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}"=ONLY")
export PKG_CONFIG_LIBDIR=$libraries/lib/pkgconfig
configure "$dir" --toolchain "$root/tests/shipping/toolchains/x86_64-windows.cmake" "${options[@]}" -DRUSE_TESTS=OFF \
  -DRUSE_PRECOMPILE=ON -DZLIB_USE_STATIC_LIBS=ON -DRUSE_BUNDLE="$libraries/bundle" ${CI:+-DRUSE_WERROR=ON}
cmake --build "$dir" --parallel "$jobs"
rm -f "$dir"/ruse-*.zip
(cd "$dir" && cpack)

if $is_tested; then
  cd "$root/tests/windows"
  RUSE=$build_dir/ruse RUSE_ZIP=$(echo "$dir"/ruse-*.zip) RUSE_LIBRARIES=$libraries python3 -B -m unittest
fi
