"""What each subcommand prints, and its exit status."""

import contextlib
import json
import math
import os
import pty

import pytest
from conftest import Command


def test_sample_and_summary_agree(mixwell: Command) -> None:
    sampled = json.loads(mixwell.sample("--seed 1 --json").stdout)
    assert list(mixwell.files()) == ["m_1.csv", "m_2.csv", "m_3.csv", "m_4.csv"]
    assert sampled.pop("gradients") > 4000
    assert sampled.pop("seconds") > 0
    assert sampled.pop("stop_reason") == "done"
    assert sampled["variables"]["mu"]["mean"] == pytest.approx(1.5, abs=0.05)
    assert sampled["variables"]["B[2,3]"]["sd"] == pytest.approx(1, abs=0.1)
    summary = mixwell.run("summary m_1.csv m_2.csv m_3.csv m_4.csv --json")
    assert json.loads(summary.stdout) == sampled


def test_a_run_ends_on_target_or_says_which_limit_ended_it(mixwell: Command) -> None:
    command = "sample m.stan --data y.csv --seed 1"
    result = mixwell.json(f"{command} --until-ess 6000 --until-rhat 1.002")
    assert (result["stop_reason"], result["warnings"]) == ("done", [])
    rows = result["variables"].values()
    assert 6000 <= min(min(row["ess_bulk"], row["ess_tail"]) for row in rows) < 18000
    assert max(row["rhat"] for row in rows) <= 1.002
    assert "on target" in mixwell.run(f"{command} --until-converged").stdout

    for limit, reason in (("--draws 700", "draw_limit"), ("--max-seconds 0.3", "time_limit")):
        result = mixwell.json(f"{command} --until-ess 1e9 --thin 5 {limit}")
        assert result["stop_reason"] == reason
        assert limit.split()[0] in result["warnings"][0]
        summary = mixwell.json("summary m_1.csv m_2.csv m_3.csv m_4.csv")
        assert summary == {key: result[key] for key in ("variables", "warnings")}
        assert mixwell.files("*.checkpoint") == {}


def test_blocks_come_from_the_table_of_options(mixwell: Command) -> None:
    result = mixwell.json("sample m.stan --data y.csv --seed 1 --blocks sigma:slice")
    assert result["variables"]["mu"]["mean"] == pytest.approx(1.5, abs=0.05)
    assert "Sampled by blocks" in mixwell.sample("--blocks sigma:slice --draws 10").stdout


def test_warnings_outlast_the_run_and_name_flags(mixwell: Command) -> None:
    sampled = json.loads(mixwell.sample("--seed 1 --chains 1 --warmup 3 --draws 2 --json").stdout)
    assert sampled["variables"]["mu"]["rhat"] is None
    assert any("too short" in text and "--warmup" in text for text in sampled["warnings"])
    assert (
        json.loads(mixwell.run("summary m_1.csv --json").stdout)["warnings"] == sampled["warnings"]
    )


def test_the_table_shortens_large_variables(mixwell: Command) -> None:
    mixwell.write("m.stan", "parameters { vector[40] b; } model { b ~ normal(0, 1); }")
    table = mixwell.sample("--chains 1").stdout
    assert "█" in next(line for line in table.splitlines() if line.startswith("b[10] "))
    assert "b[11] " not in table.split("Warning")[0]
    assert "30 more of b" in table
    assert "\nb[40] " in mixwell.run("summary m_1.csv --all").stdout


def test_the_reported_seed_repeats_the_run(mixwell: Command) -> None:
    mixwell.write(
        "m.stan",
        "transformed data { real c = normal_rng(0, 1); }"
        "parameters { real x; } model { x ~ normal(c, 1); }",
    )
    seed = mixwell.sample("--draws 10").stdout.split("seed ")[1].split()[0]
    first = mixwell.files()
    mixwell.sample(f"--draws 10 --seed {seed} --threads 1")
    assert mixwell.files() == first


def test_names_that_differ_only_in_case_bind_exactly(mixwell: Command) -> None:
    declarations = "data { int N; array[N] int n; %s }"
    mixwell.write("m.stan", declarations % "" + "generated quantities { int all = N * sum(n); }")
    mixwell.write("n.csv", "n\n3\n4\n")
    command = "sample m.stan --data n.csv --json"
    assert json.loads(mixwell.run(command).stdout)["variables"]["all"]["mean"] == 14
    mixwell.write("m.stan", declarations % "vector[N] x, X;")
    mixwell.write("n.csv", "n,x\n3,1\n4,2\n")
    assert 'no "X"' in mixwell.run(command, status=1).stderr


def test_starting_values(mixwell: Command) -> None:
    mixwell.write("a.json", '{"mu": 7, "B": [[11, 12, 13], [21, 22, 23]], "y_new": 0}')
    mixwell.write("b.json", '{"mu": 9}')
    still = "--proposal-scales 1e-9 --warmup 0 --draws 1 --json"
    variables = json.loads(mixwell.sample(f"--init a.json {still}").stdout)["variables"]
    assert variables["mu"]["mean"] == pytest.approx(7)
    assert variables["B[2,1]"]["mean"] == pytest.approx(21)
    each = mixwell.sample(f"--init a.json --init b.json --chains 2 {still}")
    assert json.loads(each.stdout)["variables"]["mu"]["mean"] == pytest.approx(8)
    assert "once for each" in mixwell.sample("--init a.json --init b.json", status=2).stderr


@pytest.mark.parametrize(
    ("init", "cause"),
    [
        ('{"sigam": 1}', 'Did you mean "sigma"'),
        ('{"sigma": -1}', "sigma"),
        ('{"B": [[1, 2], [3, 4], [5, 6]]}', "2 x 3"),
    ],
)
def test_bad_starting_values(mixwell: Command, init: str, cause: str) -> None:
    mixwell.write("init.json", init)
    assert cause in mixwell.sample("--init init.json", status=1).stderr


def test_a_warm_start_shortens_warm_up(mixwell: Command) -> None:
    def gradients(flags: str) -> int:
        return int(
            json.loads(mixwell.sample(f"--seed 1 --draws 1 --json {flags}").stdout)["gradients"]
        )

    assert gradients("--save-warm-start w") > gradients("--warm-start w --save-warm-start w")
    assert "not a warm start" in mixwell.sample("--save-warm-start y.csv", status=1).stderr


def test_density(mixwell: Command) -> None:
    mixwell.write(
        "m.stan",
        'parameters { real x; real<lower=0> s; } model { print("x is ", x);'
        " target += -x^2 / 2 - s; }",
    )
    mixwell.write("at.json", '[[3, 0], [0.1, 1], ["inf", 0]]')
    result = mixwell.run("density m.stan --at at.json")
    first, second, third = json.loads(result.stdout)
    assert first == {"lp": -5.5, "gradient": [-3, 0]}
    assert second["gradient"] == pytest.approx([-0.1, 1 - math.e])
    assert third == {"lp": "-inf", "gradient": ["nan", "nan"]}
    assert "x is 3" in result.stderr
    mixwell.write("at.json", "[]")
    assert mixwell.run("density m.stan --at at.json").stdout == "[]\n"
    mixwell.write("at.json", "[[1, 2, 3]]")
    assert "2 unconstrained" in mixwell.run("density m.stan --at at.json", status=1).stderr


def test_help_and_version(mixwell: Command) -> None:
    assert mixwell.run("--version").stdout.startswith("mixwell ")
    assert "summary" in mixwell.run("--help").stdout


@pytest.mark.parametrize(
    ("command", "takes", "lacks"),
    [
        ("sample", "--first-chain N", "--paths"),
        ("optimize", "--paths N", "--draws"),
        ("laplace", "--max-iterations N", "--chains"),
        ("pathfinder", "--keep TEXT", "--warmup"),
        ("direct", "--seed N", "--init"),
    ],
)
def test_commands_list_only_their_own_options(
    mixwell: Command, command: str, takes: str, lacks: str
) -> None:
    assert takes in mixwell.run(f"{command} --help").stdout
    assert lacks not in mixwell.run(f"{command} --help").stdout
    assert lacks in mixwell.run(f"{command} m.stan {lacks} 1", status=2).stderr


@pytest.mark.parametrize(
    ("line", "status", "cause"),
    [
        ("", 2, "subcommand"),
        ("sample", 2, "MODEL"),
        ("sample m.stan --chians 2", 2, "--chians"),
        ("sample m.stan --chains 0", 2, "--chains takes int (1 to"),
        ("sample m.stan --thin two", 2, '"two"'),
        ("sample m.stan --draws -1", 2, "--draws"),
        ("sample m.stan --data y.csv --sampler hmc --max-depth 3", 2, "--max-depth"),
        ("density m.stan", 2, "--at"),
        ("sample absent.stan", 1, "absent.stan"),
        ("sample y.csv", 1, "y.csv"),
        ("sample m.stan", 1, '"N"'),
        ("sample m.stan --data absent.json", 1, "absent.json"),
        ("summary m.stan", 1, "m.stan"),
        ("sample m.stan --until-rhat 1", 2, "above 1"),
        ("sample m.stan --max-seconds soon", 2, '"soon"'),
        ("sample m.stan --until-converged --draws 0", 2, "--draws"),
        ("sample m.stan --title x", 2, "--report"),
        ("sample m.stan --data y.csv --report m.stan", 1, "will not be replaced"),
        ("optimize m.stan --data y.csv --paths 0", 2, "--paths"),
        ("laplace m.stan --data y.csv --output absent/x", 1, "absent/x_1.csv"),
        ("direct m.stan --data y.csv", 1, "8 values"),
        ("direct m.stan --scale 2", 2, "--envelope"),
        ("direct m.stan --envelope normal(0,1) --scale 0", 2, "above 0"),
        ("direct m.stan --envelope normal", 2, "cauchy(0, 2)"),
        ("direct m.stan --envelope normal(0)", 2, "normal(mu, sigma)"),
        ("direct m.stan --envelope normal(0,-1)", 2, "sigma"),
        ("direct m.stan --envelope nromal(0,1)", 2, "nromal"),
        ("direct m.stan --envelope poisson(3)", 2, "continuous"),
        ("report y.csv", 2, "--output"),
        ("report m.stan --output r.html", 1, "m.stan"),
        ("report y.csv --output r.html --predictive y_new", 2, "--data"),
        ("loo absent_1.csv", 1, "absent_1.csv"),
    ],
)
def test_failures(mixwell: Command, line: str, status: int, cause: str) -> None:
    result = mixwell.run(line, status)
    assert cause in result.stderr
    assert result.stdout == ""
    assert mixwell.files() == {}


def test_output_that_cannot_be_written_is_a_failure(mixwell: Command) -> None:
    with open(mixwell.folder / "y.csv") as read_only:
        assert "Cannot write" in mixwell.sample("--draws 5", status=1, stdout=read_only).stderr


def test_progress_shows_only_on_a_terminal(mixwell: Command) -> None:
    assert mixwell.sample().stderr == ""
    screen, terminal = pty.openpty()
    process = mixwell.start("sample m.stan --data y.csv", stderr=terminal)
    os.close(terminal)
    shown = b""
    with contextlib.suppress(OSError):  # how Linux reports the end
        while more := os.read(screen, 4096):
            shown += more
    process.communicate()
    assert b"] 100%" in shown
    assert shown.endswith(b"\r\033[K")
