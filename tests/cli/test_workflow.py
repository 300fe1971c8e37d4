"""Approximations, direct sampling, model comparison and reports, against known answers."""

import html
import math
import signal

import pytest
from conftest import DATA, Command

Y = [float(line) for line in DATA.split()[1:]]
N = len(Y)
MEAN = sum(Y) / N
SQUARES = sum((y - MEAN) ** 2 for y in Y)

# With a flat prior, mu is normal(MEAN, sd / sqrt(N)).
KNOWN_SD = """
data { int N; vector[N] y; }
parameters { real mu; }
model { y ~ normal(mu, SD); }
generated quantities {
  vector[N] log_lik, y_rep;
  for (n in 1:N) {
    log_lik[n] = normal_lpdf(y[n] | mu, SD);
    y_rep[n] = normal_rng(mu, SD);
  }
}
"""

# The posterior is beta(3, 2), and the density with its constants is 3 p^2 (1 - p).
COIN = """
parameters { real<lower=0, upper=1> p; }
model { 2 ~ binomial(3, p); }
generated quantities { int next = bernoulli_rng(p); }
"""


def with_sd(mixwell: Command, name: str, sd: float) -> str:
    mixwell.write(f"{name}.stan", KNOWN_SD.replace("SD", str(sd)))
    return f"{name}.stan --data y.csv --seed 1"


def test_optimize_finds_the_mode_without_the_jacobian(mixwell: Command) -> None:
    result = mixwell.json("optimize m.stan --data y.csv --seed 1")
    sigma = result["variables"]["sigma"]["mode"]
    assert result["variables"]["mu"] == {"mode": pytest.approx(MEAN, abs=1e-6)}
    assert sigma**3 + N * sigma**2 == pytest.approx(SQUARES, rel=1e-6)
    assert result["warnings"] == []
    assert mixwell.files() == {}
    table = mixwell.run("optimize m.stan --data y.csv --output mode").stdout
    row = next(line for line in table.splitlines() if line.startswith("mu "))
    assert float(row.split()[1]) == pytest.approx(MEAN, abs=1e-5)
    assert list(mixwell.files()) == ["mode_1.csv"]


@pytest.mark.parametrize("side", [-1, 1])
def test_optimize_starts_where_it_is_told(mixwell: Command, side: int) -> None:
    mixwell.write("m.stan", "parameters { real x; } model { target += -(x^2 - 4)^2; }")
    mixwell.write("init.json", f'{{"x": {2.1 * side}}}')
    result = mixwell.json("optimize m.stan --init init.json --paths 1 --seed 1")
    assert result["variables"]["x"]["mode"] == pytest.approx(2 * side)
    mixwell.write("init.json", '{"z": 1}')
    assert '"z"' in mixwell.run("optimize m.stan --init init.json", status=1).stderr


@pytest.mark.parametrize("method", ["laplace", "pathfinder"])
def test_approximations_are_right_for_a_normal(mixwell: Command, method: str) -> None:
    model = with_sd(mixwell, "m", 1)
    mixwell.run(f"sample {model} --draws 10")
    sampled = mixwell.files()
    result = mixwell.json(f"{method} {model} --draws 4000")
    assert result["variables"]["mu"]["mean"] == pytest.approx(MEAN, abs=0.02)
    assert result["variables"]["mu"]["sd"] == pytest.approx(N**-0.5, rel=0.04)
    assert result["pareto_k"] < 0.5
    assert result["warnings"] == []
    if method == "laplace":
        exact = -(SQUARES + (N - 1) * math.log(2 * math.pi) + math.log(N)) / 2
        assert result["log_evidence"] == pytest.approx(exact, abs=1e-6)
    assert mixwell.json(f"summary m-{method}_1.csv")["variables"] == result["variables"]
    assert mixwell.files("m_*") == sampled


def test_a_poor_approximation_warns_in_its_file_too(mixwell: Command) -> None:
    mixwell.write("m.stan", "parameters { vector[8] x; } model { x ~ cauchy(0, 1); }")
    result = mixwell.json("laplace m.stan --seed 1 --draws 4000")
    assert result["pareto_k"] > 0.7
    assert "Pareto k" in result["warnings"][-1]
    assert mixwell.json("summary m-laplace_1.csv")["warnings"] == result["warnings"]


@pytest.mark.parametrize("flags", ["", "--envelope beta(2,2) --scale 0.5"])
def test_direct_sampling(mixwell: Command, flags: str) -> None:
    mixwell.write("m.stan", COIN)
    result = mixwell.json(f"direct m.stan --seed 1 --draws 40000 {flags}")
    assert result["variables"]["p"]["mean"] == pytest.approx(0.6, abs=0.004)
    assert result["variables"]["p"]["sd"] == pytest.approx(0.2, abs=0.003)
    assert result["variables"]["next"]["mean"] == pytest.approx(0.6, abs=0.01)
    assert result.get("acceptance_rate") == (pytest.approx(0.5, abs=0.007) if flags else None)
    assert result["warnings"] == []
    assert mixwell.json("summary m-direct_1.csv")["variables"] == result["variables"]


@pytest.mark.parametrize(
    ("declaration", "statement", "mean", "sd"),
    [
        ("real<lower=0, upper=1> x", "x ~ beta(0.05, 0.05)", 0.5, 0.477),
        ("real<upper=-3> x", "(-3 - x) ~ gamma(0.5, 1)", -3.5, 0.707),
        ("vector[1] x", "x ~ normal(1234567.8, 0.001)", 1234567.8, 0.001),
    ],
)
def test_inversion_finds_bounds_and_peaks(
    mixwell: Command, declaration: str, statement: str, mean: float, sd: float
) -> None:
    mixwell.write("m.stan", f"parameters {{ {declaration}; }} model {{ {statement}; }}")
    _, x = mixwell.json("direct m.stan --seed 1 --draws 40000")["variables"].values()
    assert x["mean"] == pytest.approx(mean, abs=0.02 * sd, rel=0)
    assert x["sd"] == pytest.approx(sd, rel=0.04)


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("uniform(0,1) --scale 0.4", "below the density at 0.66"),
        ("uniform(0,0.9)", "where it is zero"),
        ("uniform(0,1) --log-scale 40", "Only 0 of"),
    ],
)
def test_a_bad_envelope(mixwell: Command, flags: str, cause: str) -> None:
    mixwell.write("m.stan", COIN)
    assert cause in mixwell.run(f"direct m.stan --seed 1 --envelope {flags}", status=1).stderr
    assert mixwell.files() == {}


@pytest.mark.parametrize("command", ["direct", "laplace"])
def test_an_interrupt_leaves_no_file(mixwell: Command, command: str) -> None:
    mixwell.write("m.stan", 'parameters { real x; } model { print("here"); x ~ normal(0, 1); }')
    process = mixwell.start(f"{command} m.stan --draws 1e7")
    for _ in range(1000):
        process.stderr.readline()
    process.send_signal(signal.SIGINT)
    out, err = process.communicate()
    assert (process.returncode, out) == (130, "")
    assert "Nothing was written" in err
    assert mixwell.files() == {}


def exact_elpd(sd: float) -> list[float]:
    """The other observations predict each by a normal."""
    variance = sd**2 * N / (N - 1)
    residuals = [(y - MEAN) * N / (N - 1) for y in Y]
    return [-(r**2 / variance + math.log(2 * math.pi * variance)) / 2 for r in residuals]


def test_loo_compares_models(mixwell: Command) -> None:
    sds = {"wide": 3, "right": 1, "middle": 2}
    for name, sd in sds.items():
        mixwell.run(f"sample {with_sd(mixwell, name, sd)} --chains 2 --draws 5000")
    files = [f"{name}_1.csv {name}_2.csv" for name in sds]
    models = mixwell.json("loo " + " --against ".join(files))["models"]
    assert [model["name"] for model in models] == ["right", "middle", "wide"]
    for model in models:
        exact = exact_elpd(sds[model["name"]])
        assert model["pointwise"]["elpd_loo"] == pytest.approx(exact, abs=0.02)
        assert model["elpd_diff"] == pytest.approx(sum(exact) - sum(exact_elpd(1)), abs=0.06)
        assert model["warnings"] == []
    row = mixwell.run(f"loo {files[1]}").stdout.splitlines()[-1].split()
    assert row[:2] == ["right", f"{models[0]['elpd_loo']:.2f}"]
    assert "--against" in mixwell.run("loo " + " ".join(files), status=1).stderr
    assert "loglik" in mixwell.run(f"loo {files[0]} --variable loglik", status=1).stderr


def test_loo_warns_of_outliers_and_refuses_other_observations(mixwell: Command) -> None:
    mixwell.run(f"sample {with_sd(mixwell, 'a', 1)} --chains 1")
    mixwell.write("y.csv", DATA + "40\n")
    mixwell.run(f"sample {with_sd(mixwell, 'b', 1)} --chains 1")
    assert "log_lik[9]" in mixwell.run("loo b_1.csv").stdout
    assert "9 observations" in mixwell.run("loo a_1.csv --against b_1.csv", status=1).stderr


def test_report(mixwell: Command) -> None:
    flags = "--title <b>fit --variables mu --predictive y_rep"
    mixwell.run(f"sample {with_sd(mixwell, 'm', 1)} --chains 2 --report a.html {flags}")
    report = f"report m_1.csv m_2.csv --data y.csv {flags}"
    mixwell.run(f"{report} --output b.html")
    pages = mixwell.files("*.html")
    assert pages["a.html"] == pages["b.html"]
    assert b"<b>fit" not in pages["a.html"]
    assert "<h1><b>fit</h1>" in html.unescape(pages["a.html"].decode())
    assert b"Trace of mu" in pages["a.html"]

    mixwell.write("more.json", '{"z": [1, 2, 3, 4, 5, 6, 7, 8]}')
    assert "--observed" in mixwell.run(f"{report} --data more.json --output b.html", 2).stderr
    mixwell.run(f"{report} --data more.json --observed z --output b.html")
    assert mixwell.files("b.html")["b.html"] != pages["b.html"]

    mixwell.write("mine.html", "<!DOCTYPE html>\n<html lang='en'><title>Mine</title>")
    assert "not be replaced" in mixwell.run(f"{report} --output mine.html", 1).stderr
    assert '"nu"' in mixwell.run("report m_1.csv --variables nu --output c.html", 1).stderr
    assert mixwell.files("c.html*") == {}

    mixwell.write("old.html", "<html><head><meta name='generator' content='Mixwell'/></head>")
    mixwell.run(f"{report} --output old.html")
    assert mixwell.files("old.html")["old.html"] == pages["b.html"]


def test_a_reports_names_are_checked_before_sampling(mixwell: Command) -> None:
    for flags in ("--variables mux", "--predictive mux", "--variables mu,sigma --keep sigma"):
        assert '"mu' in mixwell.sample(f"--report r.html {flags}", 1).stderr
        assert mixwell.files() == {}
    mixwell.sample("--seed 1 --draws 20 --keep-warmup")
    plain = mixwell.files("*.csv")
    mixwell.sample("--seed 1 --draws 20 --keep-warmup --report r.html --variables B,energy__")
    assert mixwell.files("*.csv") == plain
