//! What the examples share.

use mixwell::{Data, Draws, Random, Result};

/// `y` from the data source on the command line, such as `y=FILE.csv:4`, or else simulated.
pub fn observations(count: usize, simulate: impl Fn(&Random) -> Result<f64>) -> Result<Vec<f64>> {
    if let Some(source) = std::env::args_os().nth(1) {
        return Ok(Data::new().read_file(source)?.get("y")?.to_vec());
    }
    println!("{count} simulated observations");
    let random = Random::new(1, 0);
    (0..count).map(|_| simulate(&random)).collect()
}

pub fn print_summary(title: &str, draws: &Draws) -> Result<()> {
    println!("\n{title}\n{draws}");
    println!("acceptance rate {:.2}", draws.diagnostic(None, "acceptance_rate")?);
    Ok(())
}
