#!/usr/bin/env bash
# Builds the package's tarball and checks it as CRAN would, with every test and none skipped.
# pkg-config must find the library, and PATH the command.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
  echo "check.sh: $1" >&2
  exit 1
}

pkg-config --exists mixwell || fail "pkg-config does not find the Mixwell library"
command -v mixwell >/dev/null || fail "the mixwell command is not on PATH"
export LC_ALL=C.UTF-8

"$here/make_tarball.sh" .

# The check reads its repositories' indices to look for dependency cycles. Give it an empty one.
mkdir -p repository/src/contrib
touch repository/src/contrib/PACKAGES
echo "options(repos = c(CRAN = 'file://$work/repository'))" >Rprofile

status=0
R_PROFILE_USER=$work/Rprofile NOT_CRAN=true MIXWELL_ALLOW_SKIPS=false \
  _R_CHECK_CRAN_INCOMING_REMOTE_=false _R_CHECK_SYSTEM_CLOCK_=false _R_CHECK_TESTS_NLINES_=0 \
  R CMD check --as-cran --no-manual mixwell_*.tar.gz || status=$?
log=mixwell.Rcheck/00check.log
[[ $status == 0 ]] || fail "R CMD check found an error"
! grep -E '^Status:.*WARNING' "$log" || fail "R CMD check gave a warning"
! grep -E '^\* checking .* NOTE$' "$log" | grep -v 'CRAN incoming feasibility' ||
  fail "R CMD check gave a note"
grep -h '^\[ FAIL' mixwell.Rcheck/tests/testthat.Rout | tail -n 1

echo 'CFLAGS = -ffast-math' >Makevars
mkdir library
! R_MAKEVARS_USER=$work/Makevars R CMD INSTALL -l library mixwell_*.tar.gz >refusal 2>&1 ||
  fail "a build with -ffast-math was not refused"
grep -q 'without -ffast-math' refusal || fail "a build with -ffast-math failed for another reason"
