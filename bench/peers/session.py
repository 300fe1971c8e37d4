"""Decides what to run and what to take from an earlier run, and keeps the rows."""

from collections.abc import Callable, Iterable, Sequence
from statistics import median

from . import rows, tools, worker
from .flags import Settings
from .job import Callback, Job, Problem_co, Program
from .rows import Row

MIXWELL = "mixwell"
Figure = Callable[[Row], float | None]


def median_of(runs: Iterable[Row], figure: Figure) -> float | None:
    figures = [value for run in runs if (value := figure(run)) is not None]
    return median(figures) if figures else None


def ess_per_1000(row: Row) -> float | None:
    return 1000 * row.ess / row.evaluations if row.ess is not None and row.evaluations else None


class Session:
    def __init__(self, settings: Settings, about: dict[str, str]) -> None:
        self.settings = settings
        self.about = about
        self.rows = rows.read(settings.against) if settings.against else {}
        self.seen: dict[rows.Key, Row] = {}  # the rows that this run's tables use
        self.installed = {MIXWELL: True}
        self.omissions: list[str] = []

    def chosen(self, problems: Iterable[Problem_co]) -> list[Problem_co]:
        return [problem for problem in problems if self.wants(problem.name)]

    def wants(self, name: str) -> bool:
        return self.settings.models is None or name in self.settings.models

    def omit(self, reason: str) -> None:
        tools.note(reason)
        self.omissions.append(reason)

    def counts_cpu(self, cores: int) -> bool:
        return self.settings.cpu_time and cores == 1

    def clock(self, cores: int) -> str:
        if self.counts_cpu(cores):
            return "one core, CPU time in place of wall time"
        return "one core, wall time" if cores == 1 else f"{cores} cores, wall time"

    def seconds(self, row: Row) -> float | None:
        return row.cpu_seconds if self.counts_cpu(row.cores) else row.wall_seconds

    def ess_per_second(self, row: Row) -> float | None:
        """A run that failed made no effective draws."""
        seconds = self.seconds(row)
        return row.ess / seconds if row.ess and seconds else 0

    def microseconds_per_evaluation(self, row: Row) -> float | None:
        seconds = self.seconds(row)
        return 1e6 * seconds / row.evaluations if seconds and row.evaluations else None

    def has(self, peer: str) -> bool:
        """Whether a peer is wanted and can be installed."""
        if peer not in self.installed:
            self.installed[peer] = peer in self.settings.peers and self._install(peer)
        return self.installed[peer]

    def runs(
        self, problem: Program | Callback, samplers: Sequence[str], cores: int
    ) -> dict[str, list[Row]]:
        """Each sampler's row for each seed. A sampler is a peer's name, then any variant."""
        found: dict[str, list[Row]] = {sampler: [] for sampler in samplers}
        # Samplers take turns, so that a slow spell of the machine falls on them alike.
        for seed in self.settings.seeds:
            for sampler in samplers:
                job = Job(problem, sampler, seed, cores, self.settings, self.counts_cpu(cores))
                if row := self._row(job):
                    found[sampler].append(row)
        return found

    def keep(self, row: Row) -> None:
        self.rows[row.key] = self.seen[row.key] = row
        rows.write(self.settings.json, self.about, self.rows.values())

    def _row(self, job: Job[Program | Callback]) -> Row | None:
        blank = Row(job.problem.name, job.problem.digest, job.sampler, job.cores, job.seed)
        peer = job.sampler.split()[0]
        if blank.key in self.seen:
            return self.seen[blank.key]
        earlier = self.rows.get(blank.key) if peer != MIXWELL else None
        retry = earlier and earlier.failure not in (None, worker.OVER_CAP) and self.has(peer)
        if earlier and not retry:
            row = earlier
        elif self.has(peer):
            row = worker.run(peer.replace("-", "_"), job, blank)
            result = row.failure or f"ESS {row.ess:.0f} in {self.seconds(row):.3g} s"
            tools.note(f"{row.model}, {row.sampler}, seed {row.seed}, cores {row.cores}: {result}")
        else:
            return None
        self.keep(row)
        return row

    def _install(self, peer: str) -> bool:
        folder = self.settings.tools
        installers: dict[str, Callable[[], None]] = {
            "cmdstan": lambda: tools.install_cmdstan(folder),
            "stanli": lambda: tools.install_python("stanli"),
            "nutpie": lambda: tools.install_python("nutpie", "stanli"),
            "numpyro": lambda: tools.install_python("jax", "numpyro"),
            "nuts-rs": lambda: tools.install_nuts_rs(folder),
            "emcee": lambda: tools.install_python("emcee"),
            "mcmc": tools.install_mcmc,
        }
        try:
            installers[peer]()
        except tools.ToolError as error:
            self.omit(f"{peer} is left out, since it could not be installed: {error}")
            return False
        return True
