# shellcheck shell=bash
# SPDX-License-Identifier: MIT
#
# Sourced by every shell script. Each step does nothing if it is already done, and leaves nothing
# half-made under its final name, so a script can be interrupted and run again.

set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
TEST_LLVM_VERSION=22
LLVM_VERSION=${POPS_LLVM_VERSION:-$TEST_LLVM_VERSION}

say() {
   printf '%s: %s\n' "${0##*/}" "$*" >&2
}

die() {
   say "$@"
   exit 1
}

# The script's opening comment, without the licence line, is its help text.
usage() {
   sed -n '4,/^$/s/^# \{0,1\}//p' "$0"
}

reject_argument() {
   say "unknown argument '$1'"
   usage >&2
   exit 2
}

# shellcheck source=scripts/lib/packages.sh
source "$ROOT/scripts/lib/packages.sh"
# shellcheck source=scripts/lib/mesa.sh
source "$ROOT/scripts/lib/mesa.sh"

# Mesa tries every python3.N on the PATH, and stops at a version manager's shim that does not run.
PATH=$(tr : '\n' <<<"$PATH" | grep -v '/shims$' | paste -sd :)
[[ $LLVM_VERSION =~ ^[1-9][0-9]*$ ]] || die "POPS_LLVM_VERSION is '$LLVM_VERSION', not a major version"
[[ -z $DEBIAN_SUITE ]] || PATH=/usr/lib/llvm-$LLVM_VERSION/bin:/usr/bin:/bin:$PATH

# configure BUILD_DIR SOURCE_DIR [MESON_OPTION...]
configure() {
   if [[ ! -f $1/build.ninja ]]; then
      rm -rf "$1/meson-private"
      meson setup --wrap-mode=nodownload "$@" >&2
   fi
}

# Meson reads a subproject's options only once, so an older build folder is told of new ones.
update_mesa_options() {
   local options stamp=$1/meson-private/mesa-options
   mapfile -t options < <(
      sed -nE "/^mesa_options = /,/^}/s/^ *'([^']+)' : '?([^#]*[^#', ])'?,.*/-Dmesa:\1=\2/p" \
         "$ROOT/meson.build"
   )
   if [[ ! -f $stamp || $(<"$stamp") != "${options[*]}" ]]; then
      meson configure "$1" "${options[@]}" >&2
      echo "${options[*]}" >"$stamp"
   fi
}

build_project() {
   prepare_mesa
   [[ -f $ROOT/build/build.ninja ]] || say "the first build takes about 10 minutes on 2 cores"
   configure "$ROOT/build" "$ROOT"
   update_mesa_options "$ROOT/build"
   ninja -C "$ROOT/build" >&2
}

# For /usr, as the .deb needs it. `meson configure -Dprefix=...` later rebuilds only a few files.
build_release() {
   prepare_mesa
   configure "$ROOT/build-release" "$ROOT" --prefix=/usr --buildtype=release \
      -Drelease=true -Dstrict=false -Db_ndebug=true
   update_mesa_options "$ROOT/build-release"
   ninja -C "$ROOT/build-release" >&2
}
