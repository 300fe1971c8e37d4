//! The order of indices, from Rust's arrays to the columns of draws and back.

use mixwell::*;

use crate::{assert_fails, seeded};

const ROWS: [[f64; 3]; 2] = [[11.0, 12.0, 13.0], [21.0, 22.0, 23.0]];

#[track_caller]
fn check_matrix(with_x: Result<Data>) -> Draws {
    let text = "data { matrix[2, 3] X; vector[3] beta; }
                generated quantities { real corner = X[2, 1]; vector[2] product = X * beta; matrix[2, 3] copy = X; }";
    let data = with_x.unwrap().set("beta", [1, 10, 100]).unwrap();
    let draws = Model::from_text(text, &data).unwrap().sampler(&seeded()).unwrap().pull(5).unwrap();
    let draw = draws.iter().last().unwrap();
    assert_eq!([draw["corner"], draw["product[1]"], draw["product[2]"]], [21.0, 1431.0, 2541.0]);
    for (i, j) in (0..6).map(|k| (k / 3, k % 3)) {
        assert_eq!(draw[format!("copy[{},{}]", i + 1, j + 1).as_str()], ROWS[i][j]);
        assert_eq!(draws.array("copy").unwrap()[[4, 3, i, j]], ROWS[i][j]);
    }
    draws
}

#[test]
fn a_matrix_is_a_list_of_rows() -> Result<()> {
    check_matrix(Data::new().set("X", ROWS));
    check_matrix(Data::new().set("X", vec![vec![11, 12, 13], vec![21, 22, 23]]));
    check_matrix(Data::new().set("X", [&ROWS[0][..], &ROWS[1][..]]));
    let json = || Data::new().read_json(r#"{"X": [[11, 12, 13], [21, 22, 23]]}"#);
    check_matrix(json());
    check_matrix(Data::new().set("X", json()?.get("X")?));
    Ok(())
}

#[test]
fn deeper_arrays_agree_with_json() -> Result<()> {
    let nested = [ROWS, ROWS.map(|row| row.map(|value| -value))];
    let data = Data::new().set("a", nested)?.read_json(format!("{{\"b\": {nested:?}}}"))?;
    assert_eq!(data.get("a")?, data.get("b")?);
    assert_eq!(data.get("a")?[[1, 0, 2]], -13.0);
    Ok(())
}

#[test]
fn a_ragged_array_is_an_error_with_its_index() {
    assert_fails(Data::new().set("X", [vec![1, 2], vec![3]]), ErrorKind::Data, "X[2] differs");
    assert_fails(Data::new().set("X", [vec![], vec![[3]]]), ErrorKind::Data, "X[2] differs");
    assert_fails(
        Data::new().set("Y", [[vec![1], vec![2]], [vec![3, 4], vec![5]]]),
        ErrorKind::Data,
        "Y[2,1]",
    );
}

#[cfg(feature = "ndarray")]
#[test]
fn ndarray_works_in_any_memory_order() -> Result<()> {
    use ndarray::{Array2, ShapeBuilder, arr2, s};

    let by_rows = arr2(&ROWS);
    let by_columns = Array2::from_shape_fn((2, 3).f(), |(i, j)| ROWS[i][j] as i32);
    let scattered = Array2::from_shape_fn((2, 6), |(i, j)| ROWS[1 - i][j / 2]);
    check_matrix(Data::new().set("X", by_columns));
    check_matrix(Data::new().set("X", scattered.slice(s![..;-1, ..;2])));
    check_matrix(Data::new().set("X", [by_rows.row(0), by_rows.row(1)]));
    let draws = check_matrix(Data::new().set("X", &by_rows));
    assert_eq!(draws.array("copy")?.into_ndarray().slice(s![4, 3, .., ..]), by_rows);
    assert_fails(Data::new().set("X", [by_rows.view(), by_rows.t()]), ErrorKind::Data, "X[2]");

    let model = Model::with_gradient("matrix[2, 3] m;", |x, gradient| {
        gradient.array_mut("m").into_ndarray_mut().assign(&by_rows);
        x.array("m").into_ndarray()[[1, 0]]
    })?;
    let (mut lp, mut gradient) = ([0.0], [0.0; 6]);
    model.evaluate(
        Evaluation::DECLARED,
        &[1.0, 2.0, 3.0, 4.0, 5.0, 6.0],
        &mut lp,
        Some(&mut gradient),
    )?;
    assert_eq!((lp, gradient), ([2.0], [11.0, 21.0, 12.0, 22.0, 13.0, 23.0]));
    Ok(())
}
