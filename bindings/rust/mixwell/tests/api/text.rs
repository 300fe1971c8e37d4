//! Models as text, and their data.

use std::cell::RefCell;

use mixwell::*;

use crate::{Scratch, assert_fails, assert_mean, assert_near, on_threads, seeded};

#[test]
fn a_vector_function_in_rust_has_its_derivatives_used() -> Result<()> {
    let text = "functions { vector scaled(vector x, real by); }
                parameters { vector[2] x; }
                model { scaled(x, 3) ~ normal([6, 9], 1); }";
    let program = Program::new(text, None)?.function(
        "scaled",
        Some("size(x)"),
        Gradient::Given,
        |args, out, partials, _| {
            let (x, by) = (args[0], args[1][0]);
            out.copy_from_slice(&[by * x[0], by * (x[0] + x[1])]);
            assert!(partials[1].is_none());
            if let Some(by_x) = &mut partials[0] {
                by_x.copy_from_slice(&[by, by, 0.0, by]);
            }
        },
    )?;
    let draws = program.model(&Data::new())?.sample(&on_threads(4))?;
    assert_mean(&draws, "x[2]", 1.0);
    assert_eq!(draws.warnings().next(), None);
    Ok(())
}

#[test]
fn a_local_program_collects_what_is_printed() -> Result<()> {
    let lines = RefCell::new(Vec::new());
    let program = Program::local("data { int n; } transformed data { print(\"n = \", n); }", None)?
        .messages(|line| lines.borrow_mut().push(line.to_owned()))?;
    for n in [1, 2] {
        program.model(&Data::new().set("n", n)?)?;
    }
    assert_eq!(*lines.borrow(), ["n = 1", "n = 2"]);
    Ok(())
}

#[test]
fn the_seed_reaches_transformed_data() -> Result<()> {
    let program = Program::new(
        "transformed data { real z = normal_rng(0, 1); } model { target += z; }",
        None,
    )?;
    let z = |seed| {
        program.seeded_model(&Data::new(), &Options::new().set("seed", seed)?)?.log_density(&[])
    };
    assert_eq!(z(0)?, program.model(&Data::new())?.log_density(&[])?);
    assert_ne!(z(0)?, z(1)?);
    Ok(())
}

#[test]
fn points_map_between_the_two_spaces() -> Result<()> {
    let model = Model::from_text("parameters { real<lower=0> t; simplex[2] p; }", &Data::new())?;
    assert_eq!((model.size(), model.dimension()), (3, 2));
    let values = model.constrain(&[0.0, 0.0, 1.0, 0.0])?;
    assert_eq!(values[..3], [1.0, 0.5, 0.5]);
    assert_near(model.unconstrain(&values)?[2], 1.0, 1e-15);
    let mut lp = [1.0];
    model.evaluate(Evaluation::NO_JACOBIAN, &[3.0, 1.0], &mut lp, None)?;
    assert_eq!(lp, [0.0]);
    Ok(())
}

#[test]
fn data_come_from_text_and_files() -> Result<()> {
    let (scratch, table) = (Scratch::new("data"), "u,v\n1,2\n3,4\n");
    let data = Data::new()
        .read_csv(table)?
        .read_columns("both", "v,u", table)?
        .read_file(scratch.write("more.json", r#"{"w": [5, "Inf"]}"#))?;
    assert_eq!(data.names().collect::<Vec<_>>(), ["u", "v", "both", "w"]);
    assert_eq!(*data.get("both")?, [2.0, 4.0, 1.0, 3.0]);
    assert_eq!(*data.get("w")?, [5.0, f64::INFINITY]);
    assert_fails(data.get("x"), ErrorKind::Data, "x");
    Ok(())
}

#[test]
fn the_declaration_decides_how_numbers_are_read() -> Result<()> {
    let text = "data { int k; real big; array[2] int flags; matrix[0, 3] none; vector[1] one; }
                model { target += k + big + sum(flags) + one[1]; }";
    let model = |k: f64| {
        let data = Data::new()
            .set("k", k)?
            .set("big", 5_000_000_000u64)?
            .set("flags", [true, false])?
            .set("none", Vec::<[f64; 3]>::new())?
            .set("one", 0.5f32)?;
        Model::from_text(text, &data)
    };
    assert_eq!(model(4.0)?.sampler(&seeded())?.pull(1)?["lp__"][0], 5_000_000_005.5);
    assert_fails(model(2.5), ErrorKind::Data, "k");
    Ok(())
}
