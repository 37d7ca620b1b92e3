"""Prints a line for each query or job, and a summary."""

import statistics
import sys
from dataclasses import dataclass, field

from .engines import Run


@dataclass(frozen=True)
class Outcome:
    name: str
    hq: Run
    duckdb: Run
    same_answer: bool

    @property
    def ratio(self) -> float:
        return self.hq.seconds / self.duckdb.seconds


def chosen(names: list[str], only: list[str]) -> list[str]:
    if unknown := [name for name in only if name not in names]:
        sys.exit(f"--only: no {', '.join(unknown)} among {', '.join(names)}")
    return only or names


def print_line(name: str, cells: list[str], remark: str = "") -> None:
    print(f"{name:<10}{''.join(f'{cell:>11}' for cell in cells)}  {remark}".rstrip(), flush=True)


@dataclass
class Report:
    title: str
    finished: list[Outcome] = field(default_factory=list)
    count: int = 0

    def add(self, outcome: Outcome) -> None:
        if self.count == 0:
            print_line("", ["hq s", "DuckDB s", "ratio", "hq CPU", "DuckDB CPU", "hq MB", "DuckDB MB"])
        self.count += 1
        hq, duckdb = outcome.hq, outcome.duckdb
        if hq.failure or duckdb.failure:
            print_line(outcome.name, [], f"hq: {hq.failure}" if hq.failure else f"DuckDB: {duckdb.failure}")
            return
        self.finished.append(outcome)
        figures = [hq.seconds, duckdb.seconds, outcome.ratio, hq.cpu_seconds, duckdb.cpu_seconds]
        cells = [*(f"{figure:.3f}" for figure in figures), str(hq.peak_megabytes), str(duckdb.peak_megabytes)]
        print_line(outcome.name, cells, "" if outcome.same_answer else "ANSWERS DIFFER")

    def finish(self) -> bool:
        """Whether everything ran and gave DuckDB's answer."""
        agreed = sum(outcome.same_answer for outcome in self.finished)
        print(f"{self.title}: {agreed} of {self.count} answers agree")
        if self.finished:
            worst = max(self.finished, key=lambda outcome: outcome.ratio)
            mean = statistics.geometric_mean(outcome.ratio for outcome in self.finished)
            print(f"hq over DuckDB: geometric mean {mean:.2f}, worst {worst.ratio:.2f} ({worst.name})")
            for engine, runs in (("hq", [o.hq for o in self.finished]), ("DuckDB", [o.duckdb for o in self.finished])):
                total, peak = sum(run.seconds for run in runs), max(run.peak_megabytes for run in runs)
                print(f"{engine}: {total:.1f} s in all, peak {peak} MB")
        return agreed == self.count
