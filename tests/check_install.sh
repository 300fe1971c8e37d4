#!/usr/bin/env bash
# Usage: check_install.sh BUILD_FOLDER
# Installs into a scratch folder, and uses the result as a stranger's program would.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
shared=$root/../shared
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

fail() {
  echo "$1" >&2
  exit 1
}

# expect_mean OUTPUT NAME VALUE TOLERANCE: the mean in every table of the output.
expect_mean() {
  awk -v name="$2" -v value="$3" -v tolerance="$4" '
    $1 == name { ++seen; if (!(($2 - value) ^ 2 < tolerance ^ 2)) ++wrong }
    END { exit !(seen && !wrong) }' <<<"$1" || fail "$2 should be near $3 in: $1"
  if grep -q warning <<<"$1"; then fail "There is a warning in: $1"; fi
}

cmake --install "$1" --prefix "$work/prefix" >/dev/null
library=$(find "$work/prefix" -name libmixwell.so.1)
export PKG_CONFIG_PATH=${library%/*}/pkgconfig

declared=$(grep -oE '\bmw_[a-z_]+\(' "$root/include/mixwell.h" | tr -d '(' | sort -u)
exported=$(nm -D --defined-only "$library" | awk '$2 != "A" { sub(/@.*/, ""); print $3 }' | sort -u)
diff <(echo "$declared") <(echo "$exported") || fail "The exports differ from the header."
if readelf -d "$library" | grep NEEDED | grep -vE 'lib(c|m|stdc\+\+|gcc_s)\.so|ld-linux'; then
  fail "The library needs more than libc, libm and the C++ runtime."
fi

read -ra dynamic <<<"$(pkg-config --cflags --libs mixwell) -Wl,-rpath,${library%/*}"
read -ra static <<<"$(pkg-config --static --cflags --libs mixwell)"
programs=("$root/examples/first.c")
[ ! -f "$shared/first_program.c" ] || programs+=("$shared/first_program.c")
for program in "${programs[@]}"; do
  cc -std=c99 -pedantic -Wall -Werror "$program" "${dynamic[@]}" -lm -o "$work/dynamic"
  cc -std=c99 -static "$program" "${static[@]}" -lm -o "$work/static"
  for linked in dynamic static; do
    output=$("$work/$linked")
    [[ $output =~ ^mu\ =\ 17[45]\.[0-9]\ from\ [0-9]{3,}\ effective\ draws$ ]] || fail "$output"
  done
done

cmake -S "$root/examples" -B "$work/examples" -DCMAKE_PREFIX_PATH="$work/prefix" >/dev/null
cmake --build "$work/examples" >/dev/null
cd "$work/examples"

# Simulated data: the truth, to within four posterior sds.
expect_mean "$(./normal_scale)" sigma 3 0.27
expect_mean "$(./sunspots)" b 83.7 9.5
expect_mean "$(./mixture)" 'centers[2]' 200 10
expect_mean "$(./change_point)" year 40 5.3
# These have closed forms: a gamma posterior's mean is (1 + the sum) / (n + the prior's rate).
./approximate | grep -E '^optimize +rate 4\.44 ' >/dev/null || fail "The mode should be 40 / 9."
output=$(./poisson_rates "$work/rates.svg")
grep -qE '^uniform +20 +1\.050 +3\.100$' <<<"$output" || fail "$output"
grep -qE '^exponential +20 +1\.000 +2\.952$' <<<"$output" || fail "$output"
[ "$(LD_LIBRARY_PATH=${library%/*} python3 "$root/examples/first.py" | cut -c1-7)" = 'p = 0.6' ] ||
  fail "first.py should print a mean near 2/3."
# shellcheck disable=SC2016 # the backquotes are Markdown's
sed -n '/^```python/,/^```$/{/^```/!p}' "$root/docs/other-languages.md" | diff - "$root/examples/first.py" ||
  fail "The manual should show first.py as it is."
if [ "$(uname -m)" = x86_64 ]; then
  expect_mean "$(env -u MIXWELL_ISA qemu-x86_64 -cpu qemu64 ./mixture)" 'centers[2]' 200 10
fi
"$work/prefix/bin/mixwell" sample "$root/examples/mixture.stan" --data "$root/examples/mixture.csv" \
  --seed 1 --output "$work/draws" | grep -F 'centers[2]' >/dev/null

# Real data: the reference posterior, to within a tenth of a posterior sd.
data=$shared/suite/data
[ -d "$data" ] || exit 0
expect_mean "$(./normal_scale "$data/normal_sigma.json")" y_new 9.9 0.3
for source in "$data/sunspots.json" "y=$data/sunspots_as_published.csv:4"; do
  output=$(./sunspots "$source")
  expect_mean "$output" a 0.98641 0.0022
  expect_mean "$output" b 83.739 0.24
done
for source in "$data/mixture.json" "y=$data/mixture_as_published.csv:1"; do
  output=$(./mixture "$source")
  expect_mean "$output" p 0.3752 0.005
  expect_mean "$output" 'centers[1]' 120.14 0.55
  expect_mean "$output" 'sds[2]' 22.88 0.2
done
