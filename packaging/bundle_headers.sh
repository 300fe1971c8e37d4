#!/usr/bin/env bash
# Usage: bundle_headers.sh OUT.tar.xz
# Packs the third-party headers that the library includes, and their licences, from Debian's
# packages. Named third_party.tar.xz and put beside CMakeLists.txt, the archive stands in for them.
set -euo pipefail
out=$(realpath "$1")
root=$(cd "$(dirname "$0")/.." && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
mkdir -p "$work/include/unsupported/Eigen/src" "$work/licences"

# Boost is too large to take whole. bcp cannot follow includes through macros, and says so; the one
# such header that the library reaches is named here.
mapfile -t boost < <(grep -rhoE 'boost/[a-z_/]+\.hpp' "$root/src" | sort -u)
bcp --boost=/usr/include "${boost[@]}" boost/graph/detail/empty_header.hpp "$work/include" \
  >/dev/null 2> >(grep -v ^CAUTION >&2)

cd /usr/include
cp -rL eigen3/Eigen cereal fast_float Random123 rapidjson xsimd xxhash.h "$work/include"
cp -L eigen3/unsupported/Eigen/FFT "$work/include/unsupported/Eigen"
cp -rL eigen3/unsupported/Eigen/src/FFT "$work/include/unsupported/Eigen/src"

for header in boost/version.hpp eigen3/Eigen/Core cereal/cereal.hpp fast_float/fast_float.h \
  Random123/philox.h rapidjson/reader.h xsimd/xsimd.hpp xxhash.h; do
  package=$(dpkg-query --search "/usr/include/$header" | cut -d: -f1)
  cp -L "/usr/share/doc/$package/copyright" "$work/licences/${header%%[/.]*}"
done

XZ_OPT=-3 tar -cJf "$out" -C "$work" --sort=name --owner=0 --group=0 --numeric-owner include licences
