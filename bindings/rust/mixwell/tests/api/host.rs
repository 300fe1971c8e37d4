//! The library as a guest in a Rust process, and beside the `mixwell` command.

use std::ffi::CStr;
use std::hint::black_box;
use std::process::Command;
use std::{env, io};

use mixwell::*;

use crate::{Scratch, assert_same, on_threads, seeded, standard_normal};

const TEXT: &str = "data { int N; vector[N] y; }
    parameters { real mu; real<lower=0.5> sigma; }
    model { y ~ student_t(3.5, mu, sigma); }
    generated quantities { real y_new = normal_rng(mu, sigma); }";
const JSON: &str = r#"{"y": [1.25, -0.3, 2.7, 0.1, 1.9e0, 3.3]}"#;

/// Runs a tool, or returns false where it is not installed. Under check.sh, that fails the test.
fn run_if_installed(command: &mut Command) -> bool {
    match command.output() {
        Err(error)
            if error.kind() == io::ErrorKind::NotFound
                && env::var_os("MIXWELL_NO_SKIPS").is_none() =>
        {
            eprintln!("Skipped, because {:?} is not installed.", command.get_program());
            false
        }
        output => {
            assert!(
                output.as_ref().is_ok_and(|output| output.status.success()),
                "{command:?}: {output:?}"
            );
            true
        }
    }
}

#[test]
fn the_command_makes_the_same_bits() -> Result<()> {
    let scratch = Scratch::new("command");
    scratch.write("m.stan", TEXT);
    scratch.write("m.json", JSON);
    let arguments = "sample m.stan --data m.json --seed 1 --output m".split(' ');
    if run_if_installed(Command::new("mixwell").args(arguments).current_dir(&scratch.0)) {
        let files = [1, 2, 3, 4].map(|chain| scratch.0.join(format!("m_{chain}.csv")));
        let data = Data::new().set("y", [1.25, -0.3, 2.7, 0.1, 1.9, 3.3])?;
        assert_same(
            &Model::from_text(TEXT, &data)?.sample(&seeded())?,
            &Draws::from_csv_files(&files)?,
        );
    }
    Ok(())
}

/// Everything that the library reads and writes in one small run.
fn transcript() -> Result<String> {
    let data = Data::new().read_json(JSON)?.read_csv("z\n0.75\n")?;
    let mut sampler = Model::from_text(TEXT, &data)?.sampler(&seeded())?;
    let draws = sampler.pull(20)?;
    let csv = sampler.csv(&draws, 0, CsvParts::ALL, 20, None)?;
    let error = Options::new().set("target_accept", 1.5).unwrap_err();
    Ok(format!("{csv}{draws}{error}{:?}{:?}", data.get("z")?, Draws::from_csv(&csv)?.all()))
}

/// A locale belongs to the whole process, so this test starts itself again in one of its own.
#[test]
fn a_decimal_comma_in_the_host_changes_nothing() -> Result<()> {
    const CHILD: &str = "MIXWELL_TEST_IN_LOCALE";
    if env::var_os(CHILD).is_some() {
        let expected = transcript()?;
        // SAFETY: this process runs no other test, and the locale's strings end in NUL.
        let point = unsafe {
            libc::setlocale(libc::LC_NUMERIC, c"de_DE.UTF-8".as_ptr());
            CStr::from_ptr((*libc::localeconv()).decimal_point)
        };
        assert_eq!(point, c",");
        assert_eq!(transcript()?, expected);
        return Ok(());
    }
    let scratch = Scratch::new("locale");
    if run_if_installed(
        Command::new("localedef")
            .args(["-i", "de_DE", "-f", "UTF-8"])
            .arg(scratch.0.join("de_DE.UTF-8")),
    ) {
        let output = Command::new(env::current_exe().unwrap())
            .arg("a_decimal_comma_in_the_host_changes_nothing")
            .env(CHILD, "1")
            .env("LOCPATH", &scratch.0)
            .output()
            .unwrap();
        let report = String::from_utf8_lossy(&output.stdout);
        assert!(report.contains("ok. 1 passed"), "{report}");
    }
    Ok(())
}

#[test]
fn subnormal_numbers_survive_loading_and_sampling() -> Result<()> {
    // The library is loaded before `main`, so the compiler's answer stands for the time before.
    const BEFORE_LOADING: u64 = (1e-308f64 / 4.0).to_bits();
    let check = || assert_eq!((black_box(1e-308f64) / black_box(4.0)).to_bits(), BEFORE_LOADING);
    assert!(BEFORE_LOADING.abs_diff(2.5e-309f64.to_bits()) <= 1); // 1e-308 is itself rounded
    check();
    Model::from_text(TEXT, &Data::new().read_json(JSON)?)?.sample(&seeded())?;
    check();
    let model = Model::new("real x;", |x| {
        check();
        standard_normal(x)
    })?;
    model.sample(&on_threads(4))?;
    check();
    Ok(())
}
