#!/usr/bin/env bash
# Runs rustfmt, clippy and rustdoc. It links nothing, so it needs no installed Mixwell.
set -euo pipefail
cd "$(dirname "$0")"

# As on docs.rs, the build script then neither looks for the library nor builds it.
export DOCS_RS=1 CARGO_TARGET_DIR=../../build/rust-lint
export CPATH=$PWD/../../include # for the benchmark's C

cargo fmt --all --check
cargo clippy --quiet --locked --workspace --all-targets --all-features -- -D warnings
cargo clippy --quiet --locked --all-targets -- -D warnings
RUSTDOCFLAGS='-D warnings' cargo doc --quiet --locked --all-features --no-deps
