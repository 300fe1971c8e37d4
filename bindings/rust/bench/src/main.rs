//! Times whole runs from Rust against their twins in C: `cargo run --release -p mixwell-bench`.
//!
//! The models cost next to nothing, so that any overhead shows. The two sides take turns, must make
//! the same draws, and are compared by the median of the pairs' ratios.

use std::ffi::{CString, c_char};
use std::hint::black_box;
use std::mem::MaybeUninit;
use std::time::Instant;

use mixwell::{Data, Likelihood, Model, Options, Result};

const PAIRS: usize = 41;

// Coaching effects and their standard errors, from Rubin (1981).
const Y: [f64; 8] = [28.0, 8.0, -3.0, 7.0, -1.0, 1.0, 18.0, 12.0];
const SIGMA: [f64; 8] = [15.0, 10.0, 16.0, 11.0, 9.0, 11.0, 10.0, 18.0];

const NORMAL: &str = "real mu; real<lower=0> sigma;";
const SCHOOLS: &str = "real mu; real<lower=0> tau; vector[8] eta;";
const TEXT: &str = "data { vector[8] y; vector[8] sigma; }
    parameters { real mu; real<lower=0> tau; vector[8] eta; }
    model { mu ~ normal(0, 5); tau ~ normal(0, 5); eta ~ normal(0, 1);
            y ~ normal(mu + tau * eta, sigma); }";

#[repr(C)]
struct Run {
    declarations: *const c_char,
    y: *const f64,
    sigma: *const f64,
    threads: usize,
    draws: usize,
}

type Twin = unsafe extern "C" fn(&Run) -> f64;

unsafe extern "C" {
    fn twin_text(run: &Run) -> f64;
    fn twin_normal(run: &Run) -> f64;
    fn twin_schools(run: &Run) -> f64;
    fn twin_prepared(run: &Run) -> f64;
}

#[inline(always)]
fn normal(mu: f64, sigma: f64) -> f64 {
    let z = (mu - 1.0) / sigma;
    -0.5 * z * z - sigma
}

/// Returns the log density, and its derivatives by mu and by tau.
#[inline(always)]
fn schools(data: &[[f64; 8]; 2], mu: f64, tau: f64, eta: &[f64], by_eta: &mut [f64]) -> [f64; 3] {
    let [y, sigma] = data;
    let (mut sum, mut by_mu, mut by_tau) = (-(mu * mu + tau * tau) / 50.0, -mu / 25.0, -tau / 25.0);
    for j in 0..8 {
        let z = (y[j] - mu - tau * eta[j]) / sigma[j];
        let pull = z / sigma[j];
        sum -= 0.5 * (z * z + eta[j] * eta[j]);
        by_mu += pull;
        by_tau += pull * eta[j];
        by_eta[j] = pull * tau - eta[j];
    }
    [sum, by_mu, by_tau]
}

fn processor_seconds() -> f64 {
    let mut time = MaybeUninit::uninit();
    // SAFETY: the call fills `time` whenever it returns 0.
    let time = unsafe {
        assert_eq!(libc::clock_gettime(libc::CLOCK_PROCESS_CPUTIME_ID, time.as_mut_ptr()), 0);
        time.assume_init()
    };
    time.tv_sec as f64 + 1e-9 * time.tv_nsec as f64
}

/// The result, and the seconds of processor time and of the clock.
fn timed(work: &dyn Fn() -> Result<f64>) -> Result<(f64, [f64; 2])> {
    let (processor, clock) = (processor_seconds(), Instant::now());
    let result = work()?;
    Ok((result, [processor_seconds() - processor, clock.elapsed().as_secs_f64()]))
}

fn compare<'a>(
    title: &str,
    (twin, declarations, draws): (Twin, &str, usize),
    model: impl Fn() -> Result<Model<'a>>,
) -> Result<()> {
    let declarations = CString::new(declarations).expect("no NUL");
    print!("{title:32}");
    for threads in [1, 2] {
        let run = Run {
            declarations: declarations.as_ptr(),
            y: Y.as_ptr(),
            sigma: SIGMA.as_ptr(),
            threads,
            draws,
        };
        // SAFETY: `Run` has the layout of the twin's struct, and its pointers are live.
        let in_c = || Ok(unsafe { twin(&run) });
        let in_rust = || {
            let options = Options::new().set("seed", 1)?.set("threads", threads)?;
            Ok(*model()?.sampler(&options)?.pull(draws)?.all().last().expect("some draws"))
        };
        let mut ratios = [Vec::new(), Vec::new()];
        for pair in 0..PAIRS {
            let (rust, c) = if pair % 2 == 0 {
                (timed(&in_rust)?, timed(&in_c)?)
            } else {
                let c = timed(&in_c)?;
                (timed(&in_rust)?, c)
            };
            assert_eq!(rust.0, c.0, "the twins made different draws");
            (0..2).for_each(|kind| ratios[kind].push(rust.1[kind] / c.1[kind]));
        }
        for mut ratios in ratios {
            print!("{:10.3}", ratios.select_nth_unstable_by(PAIRS / 2, f64::total_cmp).1);
        }
    }
    println!();
    Ok(())
}

fn main() -> Result<()> {
    println!("{:32}{:>20}{:>20}", "Rust's time over C's", "1 thread", "2 threads");
    println!("{:32}{}", "", format!("{:>10}{:>10}", "processor", "clock").repeat(2));
    let data = black_box([Y, SIGMA]); // the twins cannot fold their data in either

    compare("text", (twin_text, TEXT, 1000), || {
        Model::from_text(TEXT, &Data::new().set("y", Y)?.set("sigma", SIGMA)?)
    })?;

    let twin = (twin_normal as Twin, NORMAL, 20_000);
    compare("Metropolis, flat", twin, || Model::new(NORMAL, |x| normal(x[0], x[1])))?;
    compare("Metropolis, by name", twin, || Model::new(NORMAL, |x| normal(x["mu"], x["sigma"])))?;

    let twin = (twin_schools as Twin, SCHOOLS, 1000);
    compare("NUTS, flat", twin, || {
        Model::with_gradient(SCHOOLS, |x, gradient| {
            let lp;
            [lp, gradient[0], gradient[1]] =
                schools(&data, x[0], x[1], &x.as_slice()[2..], &mut gradient.as_mut_slice()[2..]);
            lp
        })
    })?;
    compare("NUTS, by name", twin, || {
        Model::with_gradient(SCHOOLS, |x, gradient| {
            let lp;
            [lp, gradient["mu"], gradient["tau"]] =
                schools(&data, x["mu"], x["tau"], &x.array("eta"), &mut gradient.array_mut("eta"));
            lp
        })
    })?;

    compare("NUTS, prepared likelihood", (twin_prepared, NORMAL, 2000), || {
        let likelihood = Likelihood::new("normal", &Y)?;
        Model::with_gradient(NORMAL, move |x, gradient| {
            likelihood.evaluate_with_partials(x.as_slice(), gradient.as_mut_slice())
        })
    })
}
