#!/usr/bin/env bash
# Writes both crates to build/rust/package. mixwell-sys carries the library's source and the
# third-party headers, so that it builds where there is only CMake and a compiler.
set -euo pipefail
cd "$(dirname "$0")"

bundle=mixwell-sys/vendor/third_party.tar.xz
trap 'rm -f "$bundle"' EXIT
../../packaging/bundle_headers.sh "$bundle"
# Git does not hold the bundle, which cargo calls dirty. check.sh verifies the result.
cargo package --quiet --locked --allow-dirty --no-verify --package mixwell-sys --package mixwell
