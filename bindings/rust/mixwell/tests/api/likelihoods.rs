//! Prepared likelihoods, families and random streams.

use mixwell::*;

use crate::{assert_fails, assert_near};

fn log_normal(y: f64, mean: f64, sd: f64) -> f64 {
    -0.5 * ((y - mean) / sd).powi(2) - (sd * std::f64::consts::TAU.sqrt()).ln()
}

#[test]
fn values_and_partials_match_closed_forms() -> Result<()> {
    let normal = Likelihood::new("normal", &[1.0, 4.0])?;
    let arguments = [&[0.0, 2.0][..], &[2.0]];
    let terms = [log_normal(1.0, 0.0, 2.0), log_normal(4.0, 2.0, 2.0)];
    let (mut by_means, mut pointwise) = ([0.0; 2], [0.0; 2]);
    let lp = normal.evaluate_with_partials(&arguments, &mut [Some(&mut by_means), None])?;
    assert_near(lp, terms[0] + terms[1], 1e-12);
    assert_eq!(by_means, [0.25, 0.5]);
    normal.pointwise(&arguments, &mut pointwise)?;
    assert_near(pointwise[1], terms[1], 1e-12);
    assert_eq!(normal.evaluate(&[0.0, -1.0])?, f64::NEG_INFINITY);

    let hits = Likelihood::with_fixed("binomial", "hits", &[1.0, 3.0], &[Some(&[2.0, 3.0]), None])?;
    assert_eq!((hits.size(), hits.arguments()), (2, 1));
    assert_near(hits.evaluate(&[0.5])?, (0.5f64 * 0.125).ln(), 1e-12);
    hits.simulate(&Random::new(1, 0), &[1.0], &mut pointwise)?;
    assert_eq!(pointwise, [2.0, 3.0]);

    let (family, mut partials) = (Family::named("normal")?, [0.0; 3]);
    assert_eq!(family.arguments().collect::<Vec<_>>(), ["mu", "sigma"]);
    assert_near(
        family.log_density_with_partials(&[4.0, 2.0, 2.0], &mut partials)?,
        terms[1],
        1e-12,
    );
    assert_eq!(partials, [-0.5, 0.5, 0.0]);
    Ok(())
}

#[test]
fn a_large_mixture_outlives_its_components() -> Result<()> {
    let mixture = Likelihood::mixture([&Likelihood::new("normal", &[0.0, 700.0])?; 8])?;
    let components = (0..8).flat_map(|k| [f64::from(100 * k), 1.0]);
    let arguments: Vec<_> = [0.125; 8].into_iter().chain(components).collect();
    assert_near(
        mixture.evaluate(&arguments)?,
        2.0 * (log_normal(0.0, 0.0, 1.0) - 8f64.ln()),
        1e-12,
    );
    let mut membership = [0.0; 16];
    mixture.membership(&arguments, &mut membership)?;
    assert_eq!(membership[..2], [1.0, 0.0]);
    assert_eq!(membership[14..], [0.0, 1.0]);
    assert_fails(mixture.membership(&arguments, &mut [0.0; 2]), ErrorKind::Argument, "must be 16");
    Ok(())
}

#[test]
fn wrong_counts_are_refused() -> Result<()> {
    let (normal, family) = (Likelihood::new("normal", &[1.0, 4.0])?, Family::named("normal")?);
    let (argument, random) = (ErrorKind::Argument, Random::new(1, 0));
    assert_fails(normal.evaluate(&[0.0]), argument, "\"arguments\" is 1, but it must be 2");
    assert_fails(normal.evaluate(&[&[0.0; 3][..], &[1.0]]), argument, "3 values of mu");
    assert_fails(normal.evaluate_with_partials(&[0.0, 1.0], &mut [0.0]), argument, "partials");
    assert_fails(
        normal.evaluate_with_partials(&[[1.0; 2]; 2], &mut [0.0; 2]),
        argument,
        "partials[i]",
    );
    assert_fails(normal.pointwise(&[0.0, 1.0], &mut [0.0]), argument, "out");
    assert_fails(normal.simulate(&random, &[0.0, 1.0], &mut [0.0]), argument, "out");
    assert_fails(normal.membership(&[0.0, 1.0], &mut [0.0; 2]), argument, "mixture");
    assert_fails(family.log_density(&[0.0, 1.0]), argument, "must be 3");
    assert_fails(random.draw(family, &[0.0]), argument, "must be 2");
    assert_fails(Likelihood::with_fixed("normal", "y", &[], &[None]), argument, "fixed");
    assert_fails(Family::named("norml"), argument, "\"normal\"");
    assert_fails(
        Likelihood::with_fixed("gamma", "spots", &[1.0, 0.0], &[None; 2]),
        ErrorKind::Data,
        "spots[2]",
    );
    Ok(())
}

#[test]
fn streams_repeat_and_draw_from_families() -> Result<()> {
    let first = |stream| Random::new(1, stream).uniform();
    assert!(first(0) == first(0) && first(0) != first(1));
    let mut draws = [0.0; 10_000];
    Random::new(1, 0).fill(Family::named("gamma")?, &[4.0, 2.0], &mut draws)?;
    assert_near(draws.iter().sum::<f64>() / 1e4, 2.0, 0.04);
    Ok(())
}

#[cfg(feature = "rand_core")]
#[test]
fn a_callbacks_stream_is_a_generator_of_uniform_bits() -> Result<()> {
    use rand_core::Rng;

    let model = crate::normal_model().derived("vector[64] bits;", |x, out| {
        let word = x.random().next_u64();
        (0..64).for_each(|bit| out[bit] = (word >> bit & 1) as f64);
    })?;
    let draws = model.sample(&crate::on_threads(4))?;
    crate::assert_same(&draws, &model.sample(&crate::on_threads(1))?);
    for bit in draws["bits"].chunks(4000) {
        assert_near(bit.iter().sum::<f64>() / 4000.0, 0.5, 0.035);
    }
    let mut bytes = [0; 7];
    Random::new(1, 0).fill_bytes(&mut bytes);
    assert_eq!(bytes, Random::new(1, 0).next_u64().to_le_bytes()[..7]);
    Ok(())
}
