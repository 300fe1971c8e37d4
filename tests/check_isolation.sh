#!/usr/bin/env bash
# Usage: check_isolation.sh ISA OBJECT...
# Fails if code built for one instruction set could run on a processor without it: through a function
# that the linker may merge with another object's copy, or through a static initialiser.
set -euo pipefail
isa=$1
shift
shared=$(nm --defined-only "$@" | awk -v isa="$isa" '
  $2 ~ /^[TW]$/ && index(tolower($3), isa) == 0 && $3 != "__clang_call_terminate" { print $3 }
  $3 ~ /^_GLOBAL__sub_I/ { print $3 }')
if [ -n "$shared" ]; then
  echo "These functions are built for $isa but are not private to it:"
  c++filt <<<"$shared"
  exit 1
fi
