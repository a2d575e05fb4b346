#!/bin/bash
# SPDX-License-Identifier: MIT
#
# Usage: scripts/lib/list_symbols.sh PART
# Write for pops-fallback which symbols the files of PART use of each library in PART/fallback.

set -euo pipefail
export LC_ALL=C

used=$(
   find "$1"/{bin,lib,fallback} -type f ! -name symbols ! -name libpops_gpu.so -print0 |
      xargs -0 nm -D --undefined-only | awk '$1 == "U" { print $2 }' | sort -u
)

for folder in "$1"/fallback/*; do
   nm -D --defined-only "$folder/${folder##*/}" | awk '{ sub(/@@/, "@"); print $3 }' | sort -u |
      comm -12 - <(echo "$used") >"$folder/symbols"
done
