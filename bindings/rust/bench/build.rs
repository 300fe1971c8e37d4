//! Compiles the C twins of the benchmark's callbacks.

fn main() {
    println!("cargo::rerun-if-changed=src/twin.c");
    cc::Build::new()
        .file("src/twin.c")
        .includes(std::env::var_os("DEP_MIXWELL_INCLUDE"))
        .flag("-ffp-contract=off") // as in Rust, so that both make the same draws
        .flag("-fno-math-errno")
        .compile("twin");
}
