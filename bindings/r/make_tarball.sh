#!/usr/bin/env bash
# Usage: make_tarball.sh [FOLDER]
# Makes the package's tarball, which installs with no network and no Mixwell library: it has the
# library's source and the third-party headers inside. Building the vignette installs the package,
# which is quick if pkg-config finds the library.
set -euo pipefail
out=$(realpath "${1:-.}")
here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

cp -RL "$here" "$work/mixwell"
"$here/../../packaging/bundle_headers.sh" "$work/mixwell/tools/mixwell/third_party.tar.xz"
cd "$out"
R CMD build "$work/mixwell"
