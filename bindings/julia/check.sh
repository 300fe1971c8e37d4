#!/usr/bin/env bash
# Installs the package outside the checkout, from a packed copy and from a git URL, and runs its
# tests and examples. It needs julia, git and the mixwell command on PATH, and an installed library
# that the loader or pkg-config finds.
set -euo pipefail
package=$(cd "$(dirname "$0")" && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
cd "$scratch"

# The empty entry adds Julia's own depots, which hold the compiled standard library. With a registry
# in place, even an empty one, Pkg does not try to download one.
export JULIA_DEPOT_PATH="$scratch/depot:" JULIA_PKG_OFFLINE=true JULIA_PKG_SERVER=
export JULIA_LOAD_PATH=@:@stdlib MIXWELL_TEST_STRICT=1
mkdir -p depot/registries/Empty
printf '%s\n' 'name = "Empty"' 'uuid = "5b1c2f6e-8a47-4d39-9c60-3e7d1a84f0b2"' '[packages]' \
  >depot/registries/Empty/Registry.toml

if ! locale -a | grep -qi '^de_DE.utf-\?8$'; then
  mkdir locales
  localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8
  export LOCPATH="$scratch/locales"
fi

# A deadlock ends as a failure with every thread's backtrace.
run_julia() { timeout --kill-after=10 600 julia --startup-file=no "$@"; }

# install PROJECT STATEMENT, then run the examples as they were installed.
install_and_run_examples() {
  run_julia --project="$1" -e "using Pkg; $2"
  run_julia --project="$1" --threads=2 -e '
    using Mixwell
    for name in ("normal_scale", "sunspots", "mixture")
        Base.include(Module(), pkgdir(Mixwell, "examples", name * ".jl"))
    end' >"$1.txt"
}

# The files as they are now, committed or not, in the layout of Mixwell's repository.
tar -czf Mixwell.tar.gz --exclude=Manifest.toml -C "$package/../.." bindings/julia
mkdir unpacked repository
tar -xzf Mixwell.tar.gz -C unpacked
tar -xzf Mixwell.tar.gz -C repository
git -C repository init --quiet
git -C repository add .
git -C repository -c user.name=check -c user.email=check@localhost -c commit.gpgsign=false \
  commit --quiet --message 'Add the package'

url=file://$scratch/repository
install_and_run_examples from_git "Pkg.add(url=\"$url\", subdir=\"bindings/julia\")"
install_and_run_examples from_copy 'Pkg.develop(path="unpacked/bindings/julia")'
cat from_copy.txt
cmp from_git.txt from_copy.txt

tests=unpacked/bindings/julia/test/runtests.jl
run_julia --project=from_copy --threads=4 "$tests"
run_julia --project=from_copy --threads=1 "$tests" hosts interrupts
