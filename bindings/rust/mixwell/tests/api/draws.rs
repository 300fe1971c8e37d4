//! Reading, reshaping, storing and checking draws.

use std::iter;

use mixwell::*;

use crate::{Scratch, assert_fails, assert_near, assert_same, normal_model, panic_of, seeded};

/// Three draws of two chains, whose values count from 0.
fn counting() -> Draws {
    let values: Vec<_> = (0..18).map(f64::from).collect();
    Draws::from_values(&values, 3, 2, &["a", "b[1]", "b[2]"]).unwrap()
}

#[test]
fn values_come_by_column_by_variable_and_by_draw() -> Result<()> {
    let draws = counting();
    assert_eq!(draws.variables().collect::<Vec<_>>(), ["a", "b"]);
    assert_eq!(draws["b[2]"], [12.0, 13.0, 14.0, 15.0, 16.0, 17.0]);
    assert_eq!((draws.array("b")?[[2, 0, 1]], draws.all()[[0, 1, 1]]), (14.0, 9.0));
    let draw = draws.clone().into_iter().nth(4).unwrap();
    assert_eq!((draw.chain(), draw["a"], draw.values("b")?), (1, 4.0, vec![10.0, 16.0]));
    assert_eq!(format!("{draw:?}"), r#"{"a": 4.0, "b[1]": 10.0, "b[2]": 16.0}"#);
    assert_fails(draws.array("c"), ErrorKind::Argument, "\"c\"");
    assert!(panic_of::<String, _>(|| draw["b"]).contains("`values`"));
    Ok(())
}

#[test]
fn draws_are_cut_and_joined() -> Result<()> {
    let draws = counting();
    assert_eq!(draws.slice(.., 2)?["a"], [0.0, 2.0, 3.0, 5.0]);
    assert_same(&Draws::join([&draws.slice(..=0, 1)?, &draws.slice(1.., 1)?])?, &draws);
    assert_same(
        &Draws::join_chains(&[draws.select_chains(&[0])?, draws.select_chains(&[1])?])?,
        &draws,
    );
    assert_eq!(draws.select("b[2]")?.names().collect::<Vec<_>>(), ["b[2]"]);
    let none = draws.slice(0..0, 1)?;
    assert_eq!((none.iter().len(), none["b"].len()), (0, 0));
    Ok(())
}

#[test]
fn statistics_are_those_of_rs_posterior() -> Result<()> {
    let states = iter::successors(Some(1u32), |state| Some((75 * state + 74) % 65537));
    let mut values: Vec<_> =
        states.skip(1).take(160).map(|state| f64::from(state) / 65536.0 - 0.5).collect();
    values.extend([1.0; 160]);
    let draws = Draws::from_values(&values, 40, 4, &["x", "constant"])?;
    let summary = draws.summary(&["rhat", "ess_bulk", "mean"])?;
    assert_near(summary[0][0], 1.01893806326, 1e-9);
    assert_near(summary[1][0], 199.096722042, 1e-6);
    assert_eq!(summary[2][1], 1.0);
    assert_near(draws.statistic("x", "ess_tail")?, 175.927063464, 1e-6);
    assert_near(draws.autocorrelation("x", 3)?[0], 1.0, 1e-12);
    assert_eq!(draws.undefined_reason("x")?, None);
    assert!(draws.undefined_reason("constant")?.is_some());
    let warning = draws.warnings().find(|warning| warning.kind == WarningKind::Rhat).unwrap();
    assert_eq!((warning.variable, warning.kind.to_string().as_str()), (Some("x"), "rhat"));
    Ok(())
}

#[test]
fn display_is_the_table_and_then_the_warnings() -> Result<()> {
    let model = Model::from_text(
        "parameters { vector[100] z; } model { z ~ normal(0, 1); }",
        &Data::new(),
    )?;
    let draws = model.sampler(&seeded())?.pull(10)?;
    let (short, long) = (format!("{draws}"), format!("{draws:#}"));
    assert!(Draws::usual_statistics().all(|statistic| short.contains(statistic)));
    let lists = |table: &str| table.lines().any(|line| line.starts_with("z[77] "));
    assert!(lists(&long) && !lists(&short));
    assert_eq!(short.matches(draws.warnings().next().unwrap().message).count(), 1);
    Ok(())
}

#[test]
fn draws_survive_bytes_and_csv() -> Result<()> {
    let mut sampler = normal_model().sampler(&seeded().set("chains", 2)?)?;
    let (first, last) = (sampler.pull(5)?, sampler.pull(5)?);
    let draws = Draws::join([&first, &last])?;
    assert_same(&Draws::load(&draws.save()?)?, &draws);
    assert_eq!(
        draws.diagnostic(Some(1), "acceptance_rate")?,
        draws.select_chains(&[1])?.diagnostic(None, "acceptance_rate")?
    );

    let streamed = sampler.csv(&first, 0, CsvParts::HEAD | CsvParts::ROWS, 10, Some("tiny"))?
        + &sampler.csv(&last, 0, CsvParts::ROWS | CsvParts::END, 10, None)?;
    assert_eq!(streamed, sampler.csv(&draws, 0, CsvParts::ALL, 10, Some("tiny"))?);
    assert_same(&Draws::from_csv(streamed)?, &draws.select_chains(&[0])?);
    let scratch = Scratch::new("csv");
    let files =
        [scratch.write("1.csv", &draws.to_csv(0)?), scratch.write("2.csv", &draws.to_csv(1)?)];
    assert_same(&Draws::from_csv_files(&files)?, &draws);
    Ok(())
}
