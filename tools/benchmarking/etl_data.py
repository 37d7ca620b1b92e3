"""The inputs of the ETL jobs. Every value is a hash of its row's number, so each run makes the same data."""

import gzip
import itertools
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from . import cache
from .engines import Engines, output_of
from .tables import COPY_OPTIONS, Table

# At scale 1, where each input is a little over 1 GB of text.
EVENTS = 10_000_000
JSON_LINES = 5_000_000
LOG_LINES = 7_000_000
STORES = 2_000
GZIP_FILES = 10_000

EVENT_COLUMNS = {
    "id": "BIGINT",
    "account": "BIGINT",
    "visitor": "VARCHAR",
    "seen": "TIMESTAMP",
    "amount": "DECIMAL(9,2)",
    "category": "VARCHAR",
    "url": "VARCHAR",
    "store": "INTEGER",
}

MACROS = """
CREATE TEMP MACRO pick(i, salt, choices) AS (hash(i * 64 + salt) % choices)::BIGINT;
CREATE TEMP MACRO moment(i, seconds) AS TIMESTAMP '2024-03-01' + to_seconds(pick(i, 0, seconds));
CREATE TEMP MACRO page(i) AS '/catalog/section-' || pick(i, 1, 300) || '/item-' || pick(i, 2, 1000000) || '.html';
"""


def scaled(count: int, scale: float) -> int:
    return max(1, round(count * scale))


def events_query(scale: float) -> str:
    """An account has five events or so. Three events in ten come from one visitor."""
    rows = scaled(EVENTS, scale)
    return f"""
        SELECT i AS id, pick(i, 3, {rows // 5 + 1}) AS account,
               if(pick(i, 4, 10) < 3, 'anonymous', printf('visitor-%08d', pick(i, 5, {rows // 5 + 1}))) AS visitor,
               moment(i, 30 * 86400) AS seen, (pick(i, 6, 100000) * 0.01)::DECIMAL(9,2) AS amount,
               'category-' || pick(i, 7, 40) AS category, page(i) AS url,
               pick(i, 8, {scaled(STORES, scale)})::INTEGER AS store
        FROM range({rows}) AS numbers(i)"""


def json_query(scale: float) -> str:
    return f"""
        SELECT printf('{{"id":%d,"time":"%s","user":{{"name":"user-%d","country":"C%d","premium":%s}},'
                      || '"page":"%s","order":{{"items":%d,"cents":%d}},"tags":["%s"]}}',
                      i, moment(i, 86400)::VARCHAR, pick(i, 3, 1000000), pick(i, 4, 200), (i % 7 = 0)::VARCHAR,
                      page(i), pick(i, 5, 9), pick(i, 6, 100000),
                      array_to_string(['tag-' || pick(i, 8 + n, 500) FOR n IN range(1 + pick(i, 7, 4))], '","'))
        FROM range({scaled(JSON_LINES, scale)}) AS numbers(i)"""


def log_query(scale: float) -> str:
    """Apache's combined format. A host makes about 50 requests in a day."""
    rows = scaled(LOG_LINES, scale)
    return f"""
        SELECT printf('10.%d.%d.%d - - [%s +0000] "GET %s HTTP/1.1" %d %d "-" "Mozilla/5.0 (X11; Linux) Firefox/%d.0"',
                      host // 65536, host // 256 % 256, host % 256, strftime(moment(i, 86400), '%d/%b/%Y:%H:%M:%S'),
                      page(i), if(pick(i, 4, 20) = 0, 404, 200), pick(i, 5, 50000), 100 + pick(i, 6, 30))
        FROM (SELECT i, pick(i, 3, {rows // 50 + 1}) AS host FROM range({rows}) AS numbers(i))"""


def cut_into_gzip_files(source: Path, folder: Path, scale: float) -> None:
    files = scaled(GZIP_FILES, scale)
    lines_each = -(-scaled(EVENTS, scale) // files)

    def write(number: int, text: bytes) -> None:
        (folder / f"{number:06}_0.gz").write_bytes(gzip.compress(text, compresslevel=6, mtime=0))

    folder.mkdir()
    with source.open("rb") as lines, ThreadPoolExecutor() as pool:
        # A few at a time, since this process's peak memory is the least that it can measure in a child.
        for first in range(0, files, 16):
            numbers = range(first, min(first + 16, files))
            list(pool.map(write, numbers, [b"".join(itertools.islice(lines, lines_each)) for _ in numbers]))


def generate(engines: Engines, scale: float, folder: Path) -> None:
    script = MACROS
    for name, query, file_format in (
        ("text", events_query(scale), "text"),
        ("parquet", events_query(scale), "parquet"),
        ("json", json_query(scale), "text"),
        ("log", log_query(scale), "text"),
    ):
        (folder / name).mkdir()
        script += f"COPY ({query}) TO '{folder / name}/000000_0' {COPY_OPTIONS[file_format]};\n"
    output_of(engines.duckdb("generate", script))
    cut_into_gzip_files(folder / "text/000000_0", folder / "gzip", scale)


def input_tables(engines: Engines, file_format: str, scale: float) -> dict[str, Table]:
    folder = cache.data_set(f"etl-{scale:g}", lambda empty: generate(engines, scale, empty))
    tables = [
        Table("events", EVENT_COLUMNS, folder / file_format, file_format),
        Table("text_events", EVENT_COLUMNS, folder / "text", "text"),
        Table("gzip_events", EVENT_COLUMNS, folder / "gzip", "text"),
        Table("json_lines", {"line": "VARCHAR"}, folder / "json", "text"),
        Table("log_lines", {"line": "VARCHAR"}, folder / "log", "text"),
    ]
    return {table.name: table for table in tables}
