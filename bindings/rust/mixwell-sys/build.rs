//! Links the system's Mixwell, or else builds the static library from the source in `vendor`.

use std::path::PathBuf;
use std::{env, fs};

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rerun-if-env-changed=DOCS_RS");
    // That site builds only documentation, and has little time for it.
    if env::var_os("DOCS_RS").is_some() {
        return;
    }
    let found =
        pkg_config::Config::new().atleast_version(env!("CARGO_PKG_VERSION")).probe("mixwell");
    let include = match found {
        Ok(library) => library.include_paths.into_iter().next(),
        Err(reason) => {
            eprintln!("Building Mixwell from source. {reason}");
            Some(build_from_source())
        }
    };
    if let Some(include) = include {
        println!("cargo::metadata=include={}", include.display());
    }
}

/// Returns the folder of the header.
fn build_from_source() -> PathBuf {
    let source = env::current_dir().expect("the crate's folder").join("vendor");
    println!("cargo::rerun-if-changed=vendor");
    // Always optimised: a debug build of a program should not sample many times more slowly.
    let build = cmake::Config::new(&source)
        .profile("Release")
        .define("BUILD_TESTING", "OFF")
        .define("MIXWELL_COMMAND", "OFF")
        .define("MIXWELL_EXAMPLES", "OFF")
        .build_target("mixwell_static")
        .build()
        .join("build");
    println!("cargo::rustc-link-search=native={}", build.display());
    println!("cargo::rustc-link-lib=static=mixwell");

    // CMake has worked out which C++ runtime the compiler uses.
    let description = fs::read_to_string(build.join("mixwell.pc")).expect("mixwell.pc");
    let private = description.lines().filter(|line| line.starts_with("Libs.private:"));
    for library in
        private.flat_map(str::split_whitespace).filter_map(|flag| flag.strip_prefix("-l"))
    {
        println!("cargo::rustc-link-lib={library}");
    }
    source.join("include")
}
