#!/usr/bin/env bash
# Usage: lint.sh [--fix]
# Runs lintr and the compiler's warnings, and checks that the help pages are up to date and that the
# package covers mixwell.h. --fix rewrites the help pages and NAMESPACE. It needs no built library.
set -euo pipefail
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export LC_ALL=C.UTF-8
header=../../include/mixwell.h

# shellcheck disable=SC2046 # the flags are separate words
cc -std=c11 -fsyntax-only -Wall -Wextra -Wpedantic -Wshadow -Werror -I../../include -Iinst/include \
  $(R CMD config --cppflags | sed 's/-I/-isystem /g') src/*.c bench/*.c tests/testthat/client/src/*.c

declared() { grep '^MW_API' "$header" | grep -oE 'mw_[a-z_]+\(' | tr -d '('; }
used() {
  grep -ohE '\bmw_[a-z_]+' src/*.c
  sed -n 's/^  X(\([a-z_]*\)).*/mw_\1/p' inst/include/mixwell_r.h
}
diff <(comm -23 <(declared | sort -u) <(used | sort -u)) \
  <(grep -oE '^mw_[a-z_]+' unused_functions.txt | sort) ||
  { echo "Bind each function of mixwell.h (<), or list it in unused_functions.txt (>)." && exit 1; }

# The R code alone, with stand-ins for the entry points, is enough for roxygen2 and for lintr.
mkdir "$work/mixwell" "$work/library"
cp -R DESCRIPTION NAMESPACE R "$work/mixwell"
Rscript -e 'options(warn = 2); roxygen2::roxygenise(commandArgs(TRUE), load_code = "source")' \
  "$work/mixwell" >"$work/log" 2>&1 || { cat "$work/log" && exit 1; }
if [[ ${1:-} == --fix ]]; then
  rm -rf man
  cp -R "$work/mixwell/man" "$work/mixwell/NAMESPACE" .
fi
for generated in man NAMESPACE; do
  diff -r "$generated" "$work/mixwell/$generated" || { echo "Run lint.sh --fix." && exit 1; }
done

sed -i '/^useDynLib/d' "$work/mixwell/NAMESPACE"
sed -n 's/^  X(\([a-z_]*\),.*/C_\1 <- NULL/p' src/entries.h >"$work/mixwell/R/entries.R"
R CMD INSTALL --no-docs --no-byte-compile -l "$work/library" "$work/mixwell" >"$work/log" 2>&1 ||
  { cat "$work/log" && exit 1; }
R_LIBS=$work/library Rscript -e '
  files <- list.files(c("R", "bench", "tests", "vignettes"), "[.]R(md)?$", full.names = TRUE, recursive = TRUE)
  library(mixwell)
  lints <- lapply(files, lintr::lint)
  for (found in lints) print(found)
  quit(status = sum(lengths(lints)) > 0)'
