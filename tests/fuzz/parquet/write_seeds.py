"""Writes the small Parquet files beside it, from which the target flat_parquet starts. Needs pyarrow."""

from datetime import date, datetime
from decimal import Decimal
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq


def column(kind, value_of):
    return pa.array([None if row % 5 == 4 else value_of(row % 7) for row in range(24)], kind)


NUMBERS = {"i": column(pa.int8(), int), "n": column(pa.int64(), int), "f": column(pa.float32(), float)}
TEXTS = {"s": column(pa.string(), lambda n: str(n) * (n * n % 8)), "b": column(pa.bool_(), lambda n: n > 2)}
DECIMALS = {"m": column(pa.decimal128(7, 2), Decimal), "w": column(pa.decimal128(30, 8), Decimal)}
TIMES = {
    "d": column(pa.date32(), lambda n: date(2024, 3, 1 + n)),
    "t": column(pa.timestamp("us"), lambda n: datetime(2024, 3, 5, n)),
}
FILES = {
    "plain": (NUMBERS, {"use_dictionary": False}),
    "dictionary": (TEXTS, {"row_group_size": 16}),
    "pages_v2": (TEXTS, {"data_page_version": "2.0", "use_dictionary": False, "compression": "snappy"}),
    "decimals": (DECIMALS, {"use_dictionary": ["w"], "compression": "lz4"}),
    "int96": (TIMES, {"use_deprecated_int96_timestamps": True, "compression": "zstd"}),
    "times": (TIMES, {"use_dictionary": False}),
    "checksums": ({"n": NUMBERS["n"]}, {"write_page_checksum": True, "compression": "gzip"}),
    "bloom": ({"n": NUMBERS["n"]}, {"bloom_filter_options": {"n": {"ndv": 8}}}),
}

for name, (columns, options) in FILES.items():
    small_pages = {"compression": "none", "store_schema": False, "data_page_size": 1, "write_batch_size": 10}
    pq.write_table(pa.table(columns), Path(__file__).with_name(f"{name}.parquet"), **{**small_pages, **options})
