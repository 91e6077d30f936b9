"""Times whole processes, and prints each figure beside its target."""

import os
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Optional, Sequence, Union

ROOT = Path(__file__).resolve().parent.parent
MIB = 1 << 20
Command = Sequence[Union[str, Path]]


@dataclass
class Run:
    """The least of each figure over the repeats, in seconds and bytes."""

    cpu: float
    wall: float
    memory: int
    output: str


class Bench:
    """What a suite is given. A suite is a file in suites/ with `def run(bench)`."""

    def __init__(self, program: Path, scratch: Path, peers: dict[str, Path], only: str) -> None:
        self.program = program
        self.scratch = scratch
        self.peers = peers
        self.only = only
        self.missed = 0
        self.launcher = self.compile(ROOT / "bench" / "measure.c")

    def wants(self, case: str) -> bool:
        """Whether --only lets this case run."""
        return self.only in case

    def compile(self, source: Path) -> Path:
        """Builds a baseline for this very processor."""
        program = self.scratch / source.stem
        if not program.exists():
            compiler = shlex.split(os.environ.get("CC", "cc"))
            subprocess.run([*compiler, "-O3", "-march=native", "-o", program, source], check=True)
        return program

    def baseline(self, name: str) -> Path:
        return self.compile(ROOT / "bench" / "baselines" / f"{name}.c")

    def has_kernel(self, kernel: str) -> bool:
        command = self.zermelo(f"solve dot n=1 --kernel {kernel}")
        return subprocess.run(command, capture_output=True, check=False).returncode == 0

    def zermelo(self, words: str) -> list[str]:
        return [str(self.program), *shlex.split(words)]

    def fill_cache(self, command: Command) -> None:
        """Starts a question on a rules file, so that the C compiler's time is not counted later."""
        subprocess.run([*command, "--compile", "always", "--time", "1"], capture_output=True,
                       cwd=self.scratch, check=False)

    def time(self, command: Command, stdin: Optional[Path] = None, status: int = 0) -> Run:
        """Runs the command up to 20 times, as fit in a second, in the scratch folder."""
        report, output = self.scratch / "report", self.scratch / "output"
        runs: list[tuple[float, ...]] = []
        while len(runs) < 20 and sum(run[1] for run in runs) < 1:
            with open(stdin or os.devnull, "rb") as source, open(output, "wb") as sink:
                result = subprocess.run([self.launcher, report, *command], stdin=source,
                                        stdout=sink, stderr=subprocess.PIPE, cwd=self.scratch,
                                        check=False)
            if result.returncode != status:
                raise SystemExit(f"{shlex.join(map(str, command))} exited with "
                                 f"{result.returncode}: {result.stderr.decode()}")
            runs.append(tuple(map(float, report.read_text().split())))
        cpu, wall, memory = (min(column) for column in zip(*runs))
        return Run(cpu, wall, int(memory), output.read_text(errors="replace"))

    def agree(self, case: str, ours: object, theirs: object) -> None:
        """A fast wrong answer is worth nothing, so it ends the benchmark."""
        if ours != theirs:
            raise SystemExit(f"{case}: the answers differ: {ours!r:.200} and {theirs!r:.200}")

    def note(self, case: str, figure: float, unit: str, detail: str = "") -> None:
        self._row(case, figure, unit, "", "", detail)

    def at_least(self, case: str, figure: float, target: float, unit: str,
                 detail: str = "") -> None:
        self._judge(case, figure, unit, f">= {target:g}", figure >= target, detail)

    def at_most(self, case: str, figure: float, target: float, unit: str, detail: str = "") -> None:
        self._judge(case, figure, unit, f"<= {target:g}", figure <= target, detail)

    def ratio(self, case: str, baseline: Run, ours: Run, target: float) -> None:
        """The ratio of CPU times."""
        self.at_least(case, baseline.cpu / ours.cpu, target, "x",
                      f"{ours.cpu:.3g} s against {baseline.cpu:.3g} s")

    def _judge(self, case: str, figure: float, unit: str, target: str, met: bool,
               detail: str) -> None:
        self.missed += not met
        self._row(case, figure, unit, target, "met" if met else "MISSED", detail)

    @staticmethod
    def _row(case: str, figure: float, unit: str, target: str, verdict: str, detail: str) -> None:
        number = f"{figure:.0f}" if figure >= 100 else f"{figure:.3g}"
        print(f"  {case:<50} {number:>8} {unit:<5} {target:<8} {verdict:<6} {detail}".rstrip(),
              flush=True)
