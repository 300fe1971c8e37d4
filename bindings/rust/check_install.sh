#!/usr/bin/env bash
# Usage: check_install.sh package|git
# Installs the examples outside the checkout, as a program that depends on the packaged crates or on
# a git URL, and runs them. With MIXWELL_NO_PKG_CONFIG=1 that builds the library from source.
set -euo pipefail
cd "$(dirname "$0")"
root=$(cd ../.. && pwd)
export CARGO_TARGET_DIR=${CARGO_TARGET_DIR:-$root/build/rust}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

case "${1:-}" in
  package)
    ./package.sh
    version=$(cargo pkgid --package mixwell | sed 's/.*[#@]//')
    for crate in mixwell mixwell-sys; do
      tar -xzf "$CARGO_TARGET_DIR/package/$crate-$version.crate" -C "$work"
    done
    for file in LICENSE vendor/{CMakeLists.txt,third_party.tar.xz,src/api/model.cpp}; do
      test -s "$work/mixwell-sys-$version/$file"
    done
    examples=$work/mixwell-$version/examples
    dependency="mixwell = { path = '$work/mixwell-$version' }
[patch.crates-io]
mixwell-sys = { path = '$work/mixwell-sys-$version' }"
    ;;
  git)
    # A new repository, so that what is checked is the working tree.
    git init --quiet "$work/repository"
    tar -c -C "$root" CMakeLists.txt LICENSE bindings/rust cmake include src |
      tar -x -C "$work/repository"
    git -C "$work/repository" add .
    git -C "$work/repository" -c user.name=check -c user.email=check@example.org \
      -c commit.gpgsign=false commit --quiet --message check
    examples=$work/repository/bindings/rust/mixwell/examples
    dependency="mixwell = { git = 'file://$work/repository' }"
    ;;
  *)
    echo "Usage: $0 package|git" >&2
    exit 2
    ;;
esac

mkdir -p "$work/user/src"
cp -r "$examples" "$work/user/src/bin"
cp Cargo.lock "$work/user" # the same versions, which are built already
cat >"$work/user/Cargo.toml" <<END
[package]
name = "user"
edition = "2024"
[profile.dev]
debug = "line-tables-only"
[dependencies]
$dependency
END
cd "$work/user"
for example in normal_scale sunspots mixture; do
  cargo run --quiet --bin "$example" >"$example.txt"
  grep --quiet 'acceptance rate' "$example.txt"
done
echo "The examples run from $1."
