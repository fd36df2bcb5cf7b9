#!/usr/bin/env bash
# windows-libraries.sh PREFIX: puts the libraries that Ruse needs there, built for Windows from the distribution's
# packages. PREFIX/bundle gets what a zip must carry for them: libcsv's DLL and source, and each licence.
set -euo pipefail
# shellcheck source=scripts/common.sh
source "$(dirname "$0")/common.sh"

prefix=$(realpath -m "${1:?name a folder for the libraries}")
only_headers=(libcli11-dev nlohmann-json3-dev libfast-float-dev libutfcpp-dev libxxhash-dev)
from_source=(libfmt-dev libutf8proc-dev libcsv-dev libcpp-httplib-dev)
# These come with MinGW, or are packaged for it.
ready_made=(gcc-mingw-w64-base mingw-w64-common libz-mingw-w64)
licences=$prefix/bundle/share/doc/ruse/licences

"$root/scripts/install.sh" build windows
made_from=$(cksum <"$0" && dpkg-query -W "${only_headers[@]}" "${from_source[@]}" "${ready_made[@]}")
if [[ -f $prefix/made-from.txt && $(<"$prefix/made-from.txt") == "$made_from" ]]; then exit 0; fi

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/lists/partial" "$work/none" "$prefix"/{include,lib/pkgconfig,bundle/bin} "$licences/libcsv-source"
cd "$work"

# The sources come from wherever apt finds the binaries. It gets lists of its own, so the system's stay as they are.
apt-cache madison "${from_source[@]}" |
  awk '$NF == "Packages" { sub("/", " ", $6); print "deb-src", $5, $6 }' | sort -u >sources.list
if [[ ! -s sources.list ]]; then
  echo "apt has no lists of packages. Run apt-get update, and then this again." >&2
  exit 1
fi
apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/sources.list" -o "Dir::Etc::SourceParts=$work/none"
  -o "Dir::State::Lists=$work/lists" -o "Dir::Cache=$work" -o "APT::Sandbox::User=$(id -un)")
"${apt[@]}" update
"${apt[@]}" source "${from_source[@]}" >/dev/null

dpkg-query -L "${only_headers[@]}" | sed -nE 's,^/usr/((include|share/cmake|lib/cmake)/[^/]+)$,\1,p' |
  (cd /usr && xargs cp -RL --parents -t "$prefix")

# build_with_cmake SOURCE OPTION...
build_with_cmake() {
  cmake -S "$1" -B "$1/build" -G Ninja --toolchain "$root/tests/shipping/toolchains/x86_64-windows.cmake" \
    -DCMAKE_BUILD_TYPE=Release -DCMAKE_INSTALL_PREFIX="$prefix" -DBUILD_SHARED_LIBS=OFF -Wno-dev "${@:2}"
  cmake --build "$1/build" --parallel "$jobs" --target install
} >&2
build_with_cmake fmtlib-*/ -DFMT_DOC=OFF -DFMT_TEST=OFF
build_with_cmake utf8proc-*/

# libcsv is under the LGPL, so a user must be able to replace it. It is a DLL, and its source goes with it.
x86_64-w64-mingw32-gcc-posix -O2 -s -shared libcsv-*/libcsv.c -o "$prefix/bundle/bin/libcsv.dll" \
  -Wl,--out-implib,"$prefix/lib/libcsv.dll.a"
cp libcsv-*/csv.h "$prefix/include"
cp libcsv-*/{libcsv.c,csv.h,COPYING.LESSER} "$licences/libcsv-source"

# Debian's binary package has this header without its definitions.
cp cpp-httplib-*/httplib.h "$prefix/include"
cat >"$prefix/lib/pkgconfig/cpp-httplib.pc" <<END
Name: cpp-httplib
Description: HTTP in one header
Version: $(dpkg-query -W -f='${source:Upstream-Version}' libcpp-httplib-dev)
Cflags: -I\${pcfiledir}/../../include
Libs: -lws2_32
END

for package in "${only_headers[@]}" "${from_source[@]}" "${ready_made[@]}"; do
  cp "/usr/share/doc/$package/copyright" "$licences/${package%-dev}.txt"
done
# Those files only name the licences that are common.
cp /usr/share/common-licenses/{Apache-2.0,GPL-3} "$licences"
echo "$made_from" >"$prefix/made-from.txt"
