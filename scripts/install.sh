#!/usr/bin/env bash
# install.sh JOB...: installs the packages that packages.txt lists for those jobs, if any is missing.
set -euo pipefail

wanted() {
  local job
  for job in "$@"; do
    awk -v job="$job" '$1 == job { for (i = 2; i <= NF; i++) print $i }' "$(dirname "$0")/packages.txt"
  done
}

is_installed() { dpkg-query -W -f='${db:Status-Status}\n' "$1" 2>/dev/null | grep -qx installed; }

# apt also lists a package that others merely mention, without a candidate, and takes an unknown name for a pattern.
is_available() {
  LC_ALL=C apt-cache policy "$1" 2>/dev/null |
    awk -v name="$1:" '/^[^ ]/ { package = $1 } package == name && /^  Candidate: [^(]/ { found = 1 } END { exit !found }'
}

as_root() {
  if [[ $EUID -eq 0 ]]; then "$@"; else sudo "$@"; fi
}

if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu, so nothing is installed. scripts/packages.txt lists what is needed." >&2
  exit 0
fi

missing=()
has_work=false
mapfile -t packages < <(wanted "$@")
for package in "${packages[@]}"; do
  name=${package%\?}
  if is_installed "$name"; then continue; fi
  missing+=("$package")
  # An optional package that apt cannot install is no reason to update its lists at every run.
  if [[ $name == "$package" ]] || is_available "$name"; then has_work=true; fi
done
$has_work || exit 0

echo "Installing with apt-get: ${missing[*]%\?}" >&2
if [[ $EUID -ne 0 ]] && ! command -v sudo >/dev/null; then
  echo "That needs root, and there is no sudo. Install them as root, then run this again." >&2
  exit 1
fi
apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=600)
as_root "${apt[@]}" update >&2

available=()
for package in "${missing[@]}"; do
  if [[ $package == *\? ]] && ! is_available "${package%\?}"; then
    echo "This distribution has no ${package%\?}; going on without it." >&2
  else
    available+=("${package%\?}")
  fi
done
as_root "${apt[@]}" install -y --no-install-recommends "${available[@]}" </dev/null >&2
