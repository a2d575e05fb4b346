# shellcheck shell=bash
# SPDX-License-Identifier: MIT
#
# The Mesa release that we build, and how to get it.

MESA_VERSION=26.1.6
MESA_SHA256=5296b88a0f1e012e2cb9ada150a2bbadf728ca81e5a4fb2ab43c83a4d2158606
MESA_DEBIAN_SUITE=trixie-backports
MESA_DEBIAN_VERSION=$MESA_VERSION-1~bpo13+1

MESA_URL=${POPS_MESA_URL:-https://archive.mesa3d.org/mesa-$MESA_VERSION.tar.xz}
MESA_TARBALL=$ROOT/subprojects/packagecache/mesa-$MESA_VERSION.tar.xz

is_pinned_mesa() {
   [[ -f $1 && $(sha256sum <"$1") == "$MESA_SHA256 "* ]]
}

# Each of these leaves a tarball in the empty folder $1.

mesa_from_its_site() {
   say "fetching $MESA_URL"
   curl -fsSL --connect-timeout 15 --speed-limit 1000 --speed-time 30 -o "$1/mesa.tar.xz" "$MESA_URL"
}

# With private lists, so that it needs no root and leaves the machine's apt as it is.
mesa_from_debian() {
   command -v apt-get >/dev/null || return 1
   local mirror
   mirror=$(debian_mirror)
   [[ -n $mirror ]] || return 1

   say "fetching Debian's source package mesa $MESA_DEBIAN_VERSION"
   mkdir -p "$1/lists/partial" "$1/cache"
   echo "deb-src $mirror $MESA_DEBIAN_SUITE main" >"$1/sources.list"
   local apt=(apt-get -qq -o "Dir::Etc::SourceList=$1/sources.list" -o Dir::Etc::SourceParts=-
      -o "Dir::State::Lists=$1/lists" -o "Dir::Cache=$1/cache")
   (cd "$1" && "${apt[@]}" update && "${apt[@]}" source --download-only "mesa=$MESA_DEBIAN_VERSION") >&2 &&
      mv "$1/mesa_$MESA_VERSION.orig.tar.xz" "$1/mesa.tar.xz"
}

mesa_from_user() {
   cp "$POPS_MESA_TARBALL" "$1/mesa.tar.xz"
}

fetch_mesa() {
   is_pinned_mesa "$MESA_TARBALL" && return

   local source sources=(mesa_from_its_site mesa_from_debian) work=$MESA_TARBALL.part
   [[ -z ${POPS_MESA_TARBALL:-} ]] || sources=(mesa_from_user)
   for source in "${sources[@]}"; do
      rm -rf "$work"
      mkdir -p "$work"
      "$source" "$work" || continue
      if is_pinned_mesa "$work/mesa.tar.xz"; then
         mv "$work/mesa.tar.xz" "$MESA_TARBALL"
         break
      fi
      say "that file is not Mesa $MESA_VERSION: its SHA-256 is not $MESA_SHA256"
   done
   rm -rf "$work"
   is_pinned_mesa "$MESA_TARBALL" ||
      die "cannot get Mesa; download mesa-$MESA_VERSION.tar.xz and set POPS_MESA_TARBALL to its path"
}

# unpack_mesa DIR: a pristine tree, unless DIR is there already.
unpack_mesa() {
   [[ ! -d $1 ]] || return 0
   fetch_mesa
   rm -rf "$1.part"
   mkdir -p "$1.part"
   tar -xf "$MESA_TARBALL" -C "$1.part" --strip-components=1 --no-same-owner
   mv "$1.part" "$1"
}

# Brings subprojects/mesa in line with patches/.
prepare_mesa() {
   local tree=$ROOT/subprojects/mesa
   fetch_mesa
   unpack_mesa "$tree"
   [[ $(<"$tree/VERSION") == "$MESA_VERSION" ]] ||
      die "$tree is not Mesa $MESA_VERSION; move it away and run this again"
   python3 "$ROOT/scripts/lib/mesa_tree.py" "$ROOT" "$MESA_TARBALL"
}

# The terms of a package that holds the driver.
print_licence() {
   cat "$ROOT/LICENSE"
   printf '\nThis package includes Mesa %s, whose terms follow.\n\n' "$MESA_VERSION"
   cat "$ROOT/subprojects/mesa/docs/license.rst"
   find "$ROOT/subprojects/mesa/licenses" -type f -print0 | sort -z | xargs -0 cat
}
