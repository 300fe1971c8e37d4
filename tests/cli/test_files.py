"""Nothing is lost, mixed or overwritten, however a run ends."""

import json
import resource
import signal
import subprocess
import time
from collections.abc import Callable

import arviz
import pytest
from conftest import DATA, MODEL, Command

ENDLESS = "--seed 1 --draws 1e9 --thin 20 --checkpoint-interval 0"


def stop_after_checkpoint(mixwell: Command, flags: str, stop: signal.Signals) -> tuple[int, str]:
    process = mixwell.start(f"sample m.stan --data y.csv {flags}")
    while not (mixwell.folder / "m.checkpoint").exists():
        assert process.poll() is None, process.communicate()
        time.sleep(0.005)
    process.send_signal(stop)
    out, _ = process.communicate()
    return process.returncode, out


def file_size_limit(size: int) -> Callable[[], None]:
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def draws_so_far(mixwell: Command) -> int:
    """By asking for none, which the command refuses if the checkpoint has some."""
    process = mixwell.start("sample m.stan --data y.csv --resume --draws 0")
    _, err = process.communicate()
    return int(err.split("already has ")[1].split()[0]) if process.returncode == 2 else 0


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("flags", ["--keep-warmup", "--sampler metropolis"])
def test_resuming_gives_the_same_bytes(mixwell: Command, flags: str, stop: signal.Signals) -> None:
    status, out = stop_after_checkpoint(mixwell, f"{ENDLESS} {flags} --json", stop)
    if stop == signal.SIGKILL:
        assert mixwell.files("*.csv") == {}
    else:
        assert status == 128 + stop
        assert "--resume" in json.loads(out)["warnings"][0]
        assert "stopped early" in mixwell.run("summary m_1.csv m_2.csv m_3.csv m_4.csv").stdout
    draws = draws_so_far(mixwell) + 50
    resumed = json.loads(mixwell.sample(f"--resume --draws {draws} --threads 1 --json").stdout)
    files = mixwell.files("*.csv")
    assert mixwell.files("*.checkpoint") == {}
    unbroken = json.loads(
        mixwell.sample(f"--seed 1 --thin 20 {flags} --draws {draws} --json").stdout
    )
    assert mixwell.files("*.csv") == files
    assert resumed["variables"] == unbroken["variables"]


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_a_run_with_targets_resumes_to_the_same_bytes(
    mixwell: Command, stop: signal.Signals
) -> None:
    targets = "--seed 1 --thin 30 --until-ess 20000 --progress-interval 0.01"
    mixwell.sample(f"{targets} --no-summary")
    unbroken = mixwell.files()
    status, out = stop_after_checkpoint(mixwell, f"{targets} --checkpoint-interval 0 --json", stop)
    if stop == signal.SIGINT:
        assert (status, json.loads(out)["stop_reason"]) == (130, "cancelled")
        assert "stopped early" in mixwell.run("summary m_1.csv m_2.csv m_3.csv m_4.csv").stdout
    assert "on target" in mixwell.sample("--resume --checkpoint-interval 0").stdout
    assert mixwell.files("*.csv") == unbroken


def test_a_time_limit_keeps_the_draws_from_before_a_resume(mixwell: Command) -> None:
    mixwell.write("m.stan", MODEL.replace("sigma); }\n", 'sigma); print("draw"); }\n'))
    process = mixwell.start("sample m.stan --data y.csv --chains 1 --until-ess 1e9 --draws 1e9")
    for _ in range(5000):
        process.stderr.readline()
    process.send_signal(signal.SIGINT)
    made = int(process.communicate()[1].split("Stopped at ")[1].split()[0])
    assert made > 4000
    out = mixwell.sample("--resume --max-seconds 1e-6").stdout
    assert "limit on time" in out
    assert f"1 chain of {made} draws" in out


def test_a_checkpoint_serves_only_its_own_run(mixwell: Command) -> None:
    stop_after_checkpoint(mixwell, ENDLESS, signal.SIGINT)
    assert "fixes --thin" in mixwell.sample("--resume --thin 3", status=2).stderr
    assert "fixed length" in mixwell.sample("--resume --until-ess 10", status=2).stderr
    for name, text, change in (("y.csv", DATA, ("0.5", "0.6")), ("m.stan", MODEL, ("(1)", "(2)"))):
        mixwell.write(name, text.replace(*change))
        assert "its text or data differ" in mixwell.sample("--resume", status=1).stderr
        mixwell.write(name, text)

    path = mixwell.folder / "m.checkpoint"
    whole = path.read_bytes()
    path.write_bytes(whole[:-1])
    assert "truncated" in mixwell.sample("--resume", status=1).stderr
    for at in (60, 200, len(whole) - 1):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 1]) + whole[at + 1 :])
        assert "altered" in mixwell.sample("--resume", status=1).stderr


def test_resuming_without_a_checkpoint_starts_afresh(mixwell: Command) -> None:
    assert "from the beginning" in mixwell.sample("--resume --draws 5").stderr


def test_a_full_disk_harms_nothing(mixwell: Command) -> None:
    stop_after_checkpoint(mixwell, ENDLESS, signal.SIGINT)
    draws = draws_so_far(mixwell) + 50
    before = mixwell.files()
    result = mixwell.sample(f"--resume --draws {draws}", status=1, preexec_fn=file_size_limit(2000))
    assert "Cannot write m_1.csv" in result.stderr
    assert mixwell.files() == before


@pytest.mark.parametrize("name", ["m_3.csv", "m.checkpoint"])
def test_other_files_are_not_replaced(mixwell: Command, name: str) -> None:
    mixwell.write(name, "mine\n")
    assert f"{name} exists" in mixwell.sample("--draws 1e12", status=1).stderr
    assert mixwell.files() == {name: b"mine\n"}


def test_an_unwritable_output_is_found_first(mixwell: Command) -> None:
    assert (
        "Cannot write absent/" in mixwell.sample("--draws 1e12 --output absent/a", status=1).stderr
    )


def test_a_run_is_replaced_whole(mixwell: Command) -> None:
    mixwell.sample("--draws 5 --chains 6")
    mixwell.write("m_9.csv", "mine\n")
    notes = mixwell.sample("--draws 5").stderr
    assert "Removed m_5.csv and 1 other file" in notes
    assert "also matches m_9.csv" in notes
    assert list(mixwell.files()) == ["m_1.csv", "m_2.csv", "m_3.csv", "m_4.csv", "m_9.csv"]


def test_jobs_share_a_prefix(mixwell: Command) -> None:
    def rows() -> list[bytes]:
        return [text.split(b"\nlp__")[1] for text in mixwell.files().values()]

    mixwell.sample("--seed 1 --draws 5 --chains 2")
    mixwell.sample("--seed 1 --draws 5 --chains 2 --first-chain 3")
    apart = rows()
    mixwell.sample("--seed 1 --draws 5")
    assert rows() == apart


def test_draws_beyond_memory_keep_their_order(mixwell: Command) -> None:
    mixwell.write(
        "m.stan",
        "generated quantities { real u = uniform_rng(0, 1); vector[999] unset; }",
    )

    def column_u(flags: str) -> list[str]:
        assert (
            mixwell.sample(f"--seed 1 --chains 1 --draws 10000 --no-summary {flags}").stdout == ""
        )
        with open(mixwell.folder / "m_1.csv") as lines:
            return [line.split(",", 2)[1].strip() for line in lines if line[0] != "#"]

    assert column_u("") == column_u("--keep u")


def test_r_reads_the_files(mixwell: Command) -> None:
    expected = json.loads(mixwell.sample("--chains 1 --json").stdout)["variables"]["mu"]
    script = """draws <- posterior::as_draws_df(read.csv("m_1.csv", comment.char = "#"))
                cat(format(posterior::ess_bulk(draws$mu), digits = 15))"""
    ess = subprocess.check_output(["Rscript", "-e", script], cwd=mixwell.folder)
    assert float(ess) == pytest.approx(expected["ess_bulk"])


def test_arviz_reads_the_files(mixwell: Command) -> None:
    expected = json.loads(mixwell.sample("--json").stdout)["variables"]
    fit = arviz.from_cmdstan(str(mixwell.folder / "m_*.csv"))
    assert float(arviz.ess(fit)["mu"]) == pytest.approx(expected["mu"]["ess_bulk"], rel=0.01)
    assert float(fit.posterior["B"][:, :, 1, 0].mean()) == pytest.approx(expected["B[2,1]"]["mean"])
    assert not fit.sample_stats["diverging"].any()
