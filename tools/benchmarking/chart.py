"""Draws docs/performance.svg from the tables of docs/performance.md. Run it after changing their figures."""

import html
import re
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
# A name, hq's seconds, DuckDB's seconds and the ratio.
FIGURES = re.compile(r"^\| ([^|]+) \| [\d.]+ \| [\d.]+ \| ([\d.]+) \|", re.MULTILINE)
LABEL_WIDTH = 220
DUCKDB_WIDTH = 300
ROW_HEIGHT = 24
TOP = 34


def bar(row: int, name: str, ratio: float) -> str:
    y, width = TOP + row * ROW_HEIGHT, round(ratio * DUCKDB_WIDTH)
    return (
        f'<text x="{LABEL_WIDTH - 8}" y="{y + 13}" text-anchor="end">{html.escape(name.replace("`", ""))}</text>'
        f'<rect x="{LABEL_WIDTH}" y="{y}" width="{width}" height="17" fill="#2b6cb0"/>'
        f'<text x="{LABEL_WIDTH + width + 6}" y="{y + 13}">{ratio:.2f}</text>\n'
    )


def chart(ratios: list[tuple[str, float]]) -> str:
    width = LABEL_WIDTH + round(max(1, *(ratio for _, ratio in ratios)) * DUCKDB_WIDTH) + 50
    height, duckdb = TOP + len(ratios) * ROW_HEIGHT + 6, LABEL_WIDTH + DUCKDB_WIDTH
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="sans-serif" '
        'font-size="13">\n<rect width="100%" height="100%" fill="white"/>\n'
        f'<text x="{LABEL_WIDTH}" y="20" font-weight="bold">hq\'s time over DuckDB\'s</text>\n'
        f'<text x="{duckdb}" y="20" text-anchor="middle">DuckDB</text>\n'
        f'<path d="M{duckdb} 26V{height - 4}" stroke="#777" stroke-dasharray="4 3"/>\n'
        f"{''.join(bar(row, *figure) for row, figure in enumerate(ratios))}</svg>\n"
    )


if __name__ == "__main__":
    found = FIGURES.findall((DOCS / "performance.md").read_text())
    (DOCS / "performance.svg").write_text(chart([(name, float(ratio)) for name, ratio in found]))
