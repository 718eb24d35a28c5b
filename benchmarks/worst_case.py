"""A table of ratios that ends by naming its worst case."""

from collections.abc import Iterable
from statistics import geometric_mean

from benchmarks.report import Row, print_ratios


def print_with_worst(title: str, rows: Iterable[Row], mean_target: float | None = None) -> None:
    done: list[Row] = []
    print(f"\n#### {title}")
    print_ratios(done.append(row) or row for row in rows)
    ratios = [row.peer_seconds / row.ours_seconds for row in done]
    mean, worst = geometric_mean(ratios), done[ratios.index(min(ratios))]
    verdict = ""
    if mean_target:
        verdict = f" (target {mean_target:g}×{'' if mean >= mean_target else ', **missed**'})"
    print(f"\nGeometric mean {mean:.1f}×{verdict}. Worst case {min(ratios):.1f}×: {worst.work}.")
