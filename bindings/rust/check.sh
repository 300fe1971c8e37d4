#!/usr/bin/env bash
# Tests both crates against an installed Mixwell: the library through PKG_CONFIG_PATH and
# LD_LIBRARY_PATH, and the command on PATH.
set -euo pipefail
cd "$(dirname "$0")"

export CARGO_INCREMENTAL=0 # quicker from clean, and far smaller

# Otherwise the build would quietly make a library of its own.
pkg-config --print-errors --exists mixwell

MIXWELL_NO_SKIPS=1 cargo test --quiet --locked --all-features --tests
# Only with that variable does rustdoc check that a compile_fail test fails for its stated reason.
RUSTC_BOOTSTRAP=1 cargo test --quiet --locked --all-features --doc
./check_install.sh package
./check_install.sh git
