# shellcheck shell=bash
# SPDX-License-Identifier: MIT
#
# Installs what packages.txt lists on Debian 12 and 13; elsewhere, lists what is missing.

# Empty on any other system.
DEBIAN_SUITE=$(
   sed -nE 's/^VERSION_CODENAME=(bookworm|trixie)$/\1/p' "${POPS_OS_RELEASE:-/etc/os-release}" || :
)

# The newest for which Debian has a SPIR-V translator.
CLC_LLVM_VERSION=$([[ $DEBIAN_SUITE == bookworm ]] && echo 15 || echo 19)

as_root() {
   if ((EUID == 0)); then
      "$@"
   elif command -v sudo >/dev/null; then
      sudo "$@"
   else
      die "this needs root, and there is no sudo: $*"
   fi
}

# apt_sources FIELD_FILTER...: the addresses of the matching sources that apt has indexed.
apt_sources() {
   # shellcheck disable=SC2016 # apt expands it
   apt-get indextargets --format '$(REPO_URI)' "$@" 'Identifier: Packages'
}

# Prints the mirror that this machine already uses, or nothing.
debian_mirror() {
   {
      apt_sources 'Origin: Debian' 'Label: Debian'
      apt_sources --no-release-info "Release: ${DEBIAN_SUITE:-stable}" 'Component: main'
   } | sed -n 1p
}

# packages_of GROUP...: prints "package kind name" for each.
packages_of() {
   local t64=
   [[ $DEBIAN_SUITE != trixie ]] || t64=t64
   sed "s/@LLVM@/$LLVM_VERSION/g; s/@TEST_LLVM@/$TEST_LLVM_VERSION/g; s/@T64@/$t64/
      s/@CLC_LLVM@/$CLC_LLVM_VERSION/" "$ROOT/scripts/lib/packages.txt" |
      awk -v groups=" $* " 'NF && index(groups, " " $1 " ") && !seen[$2]++ { print $2, $3, $4 }'
}

debian_has() {
   local state version name=${1%>=*} wanted
   [[ $name == *:* ]] || wanted="$(dpkg --print-architecture)|all"
   read -r _ state version < <(
      dpkg-query -W -f '${Architecture} ${db:Status-Status} ${Version}\n' "$name" 2>/dev/null |
         grep -E "^(${wanted:-${name#*:}}) "
   ) || return 1
   [[ $state == installed ]] || return 1
   [[ $1 != *'>='* ]] || dpkg --compare-versions "$version" ge "${1#*>=}"
}

# version_of KIND NAME: fails if it is not there. Not all can tell their version.
version_of() {
   case $1 in
   command) command -v "$2" >/dev/null && { "$2" --version </dev/null || :; } ;;
   python) python3 -c "import $2" ;;
   pkg-config) pkg-config --modversion "$2" ;;
   library) [[ $(PATH=$PATH:/sbin:/usr/sbin ldconfig -p) == *"$2"* ]] ;;
   piglit) [[ -x ${PIGLIT_DIR:-/usr/lib/$(gcc -print-multiarch)/piglit}/bin/$2 ]] ;;
   esac 2>/dev/null
}

# shortfall KIND NAME[>=VERSION]: prints what is needed, unless the machine has it.
shortfall() {
   local name=${2%>=*} least=${2#*>=} found
   if [[ $2 != *'>='* ]]; then
      if [[ $1 == command ]]; then command -v "$name"; else version_of "$@"; fi >/dev/null ||
         echo "$name"
   elif ! found=$(version_of "$1" "$name"); then
      echo "$name $least or later"
   elif ! [[ $found =~ [0-9]+(\.[0-9]+)+ ]] || ! sort -CV <<<"$least"$'\n'"${BASH_REMATCH[0]}"; then
      echo "$name $least or later, not ${BASH_REMATCH[0]:-this one}"
   fi
}

enable_backports() {
   [[ -z $(apt_sources 'Codename: bookworm-backports') ]] || return 0

   local mirror list=/etc/apt/sources.list.d/bookworm-backports.list
   mirror=$(debian_mirror)
   [[ -n $mirror ]] || die "apt knows no Debian mirror from which to take bookworm-backports"
   say "adding bookworm-backports to apt, in $list"
   echo "deb $mirror bookworm-backports main" | as_root tee "$list" >/dev/null
   apt_update
}

# A broken third-party source is no reason to stop: the installation says if Debian's is.
apt_update() {
   as_root apt-get -qq update >&2 || say "apt-get update failed for some source; going on"
}

apt_install() {
   as_root env DEBIAN_FRONTEND=noninteractive \
      apt-get -q -y --no-install-recommends install "$@" >&2 ||
      die "apt failed. If it found no LLVM 22, add bookworm-security to its sources"
}

install_debian_packages() {
   local package main=() backports=() foreign=false
   while read -r package _; do
      if debian_has "$package"; then
         continue
      elif [[ $package == *'>='* && $DEBIAN_SUITE == bookworm ]]; then
         backports+=("${package%>=*}")
      else
         main+=("${package%>=*}")
      fi
      [[ $package != *:i386* ]] || foreign=true
   done < <(packages_of "$@")
   ((${#main[@]} + ${#backports[@]})) || return 0

   ((${#main[@]} == 0)) || say "will install with apt: ${main[*]}"
   ((${#backports[@]} == 0)) || say "will install from bookworm-backports: ${backports[*]}"
   as_root dpkg --configure --pending >&2 # finishes an interrupted installation
   ! $foreign || as_root dpkg --add-architecture i386
   apt_update

   # Backports go last, so that they bring no others, but an i386 package must match its twin.
   $foreign || ((${#main[@]} == 0)) || apt_install "${main[@]}"
   if ((${#backports[@]})); then
      enable_backports
      apt_install -t bookworm-backports "${backports[@]}"
   fi
   ! $foreign || ((${#main[@]} == 0)) || apt_install "${main[@]}"
}

list_missing_packages() {
   local package kind name need missing=""
   while read -r package kind name; do
      need=$(shortfall "$kind" "$name")
      [[ -z $need ]] || missing+=$'\n'"   $need ($kind; Debian's ${package%>=*})"
   done < <(packages_of "$@")
   [[ -z $missing ]] || die "only Debian 12 and 13 are set up automatically. Please install:$missing"
}

# need_packages GROUP...
need_packages() {
   if [[ $DEBIAN_SUITE ]]; then
      install_debian_packages "$@"
   else
      list_missing_packages "$@"
   fi
}

# need_conda_tool PACKAGE=VERSION PROGRAM: puts on the PATH a program that Debian lacks or has
# too old. Without micromamba, one that the user has installed will do.
need_conda_tool() {
   local prefix=$ROOT/subprojects/tools/${1/=/-}
   if [[ ! -x $prefix/path/$2 ]]; then
      if ! command -v micromamba >/dev/null; then
         command -v "$2" >/dev/null || die "please install ${1/=/ }, or micromamba to fetch it"
         return
      fi
      say "will install $1 from conda-forge, in $prefix"
      rm -rf "$prefix"
      micromamba create -q -y -p "$prefix" -c conda-forge "$1" >&2
      mkdir "$prefix/path" # for this one program: bin/ may hold a Python too
      ln -s "../bin/$2" "$prefix/path/$2"
   fi
   PATH=$prefix/path:$PATH
}
