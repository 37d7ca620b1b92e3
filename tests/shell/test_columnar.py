"""Parquet and ORC files, as pyarrow writes and reads them."""

import datetime
import random
import unittest
from decimal import Decimal

import pyarrow as pa
import pyarrow.orc
import pyarrow.parquet
from shell_case import HQSH, ShellCase

HAS_MODULE = HQSH.resolve().with_name("libhq_columnar.so").exists()

# Name, Hive type, Arrow type, a value, and how hqsh prints it.
COLUMNS = [
    ("flag", "boolean", pa.bool_(), True, "true"),
    ("tiny", "tinyint", pa.int8(), -128, "-128"),
    ("small", "smallint", pa.int16(), 32767, "32767"),
    ("whole", "int", pa.int32(), -(2**31), "-2147483648"),
    ("big", "bigint", pa.int64(), 2**63 - 1, "9223372036854775807"),
    ("single", "float", pa.float32(), 1.5, "1.5"),
    ("wide", "double", pa.float64(), -1e300, "-1.0E300"),
    ("price", "decimal(9,2)", pa.decimal128(9, 2), Decimal("-1234567.89"), "-1234567.89"),
    ("huge", "decimal(38,3)", pa.decimal128(38, 3), Decimal("9" * 35 + ".125"), "9" * 35 + ".125"),
    ("words", "string", pa.string(), "größer als zwölf Bytes", "größer als zwölf Bytes"),
    ("short", "varchar(5)", pa.string(), "abc", "abc"),
    ("padded", "char(3)", pa.string(), "xyz", "xyz"),
    ("bytes", "binary", pa.binary(), b"raw", "raw"),
    ("day", "date", pa.date32(), datetime.date(1899, 12, 31), "1899-12-31"),
    ("moment", "timestamp", pa.timestamp("ns"), datetime.datetime(1960, 2, 3, 4, 5, 6, 7),
     "1960-02-03 04:05:06.000007"),
    ("numbers", "array<array<int>>", pa.list_(pa.list_(pa.int32())), [[1, None], [], None], "[[1,null],[],null]"),
    ("lookup", "map<string,int>", pa.map_(pa.string(), pa.int32()), [("a", 1), ("b", None)], '{"a":1,"b":null}'),
    (
        "record",
        "struct<n:int,tags:array<string>>",
        pa.struct([("n", pa.int32()), ("tags", pa.list_(pa.string()))]),
        {"n": None, "tags": ["x"]},
        '{"n":null,"tags":["x"]}',
    ),
]
EVERY_TYPE = pa.table({name: pa.array([value, None], kind) for name, _, kind, value, _ in COLUMNS})
EVERY_COLUMN = ", ".join(f"`{name}` {hive_type}" for name, hive_type, *_ in COLUMNS)
EVERY_ROW = "\t".join(text for *_, text in COLUMNS) + "\n" + "\t".join(["NULL"] * len(COLUMNS)) + "\n"

WRITERS = {"parquet": pyarrow.parquet.write_table, "orc": pyarrow.orc.write_table}
READERS = {"parquet": pyarrow.parquet.read_table, "orc": pyarrow.orc.read_table}
WITH_LIBPARQUET = ("--hiveconf", "hq.parquet.decoder=libparquet")
SMALL_PAGES = {"row_group_size": 2500, "data_page_size": 512, "write_batch_size": 100}
DELTAS = {"id": "DELTA_BINARY_PACKED", "ratio": "BYTE_STREAM_SPLIT", "note": "DELTA_BYTE_ARRAY"}
PARQUET_LAYOUTS = [
    *({"compression": codec} for codec in ("none", "gzip", "zstd", "lz4", "brotli")),
    {**SMALL_PAGES, "use_deprecated_int96_timestamps": True},
    {**SMALL_PAGES, "use_dictionary": False, "store_decimal_as_integer": True},
    {**SMALL_PAGES, "dictionary_pagesize_limit": 256, "write_page_checksum": True},
    {**SMALL_PAGES, "data_page_version": "2.0"},
    {**SMALL_PAGES, "use_dictionary": False, "column_encoding": DELTAS},
]


def random_table(rows):
    rng = random.Random(4)

    def maybe(value):
        return None if rng.random() < 0.2 else value

    def some(make):
        return maybe([make() for _ in range(rng.randrange(4))])

    makers = {
        "id": (pa.int64(), lambda row: row),
        "few": (pa.int32(), lambda _: maybe(rng.randrange(-3, 300))),
        "flag": (pa.bool_(), lambda _: maybe(rng.random() < 0.5)),
        "ratio": (pa.float64(), lambda _: maybe(rng.random())),
        "price": (pa.decimal128(12, 2), lambda _: maybe(Decimal(rng.randrange(-(10**11), 10**11)).scaleb(-2))),
        "label": (pa.string(), lambda _: maybe("label " * rng.randrange(5))),
        "note": (pa.string(), lambda row: maybe(f"note {row}" * rng.randrange(4))),
        "lists": (pa.list_(pa.list_(pa.int32())), lambda _: some(lambda: some(lambda: maybe(rng.randrange(9))))),
    }
    return pa.table({name: pa.array(map(make, range(rows)), kind) for name, (kind, make) in makers.items()})


RANDOM_COLUMNS = (
    "id bigint, few int, flag boolean, ratio double, price decimal(12,2), label string, note string, "
    "lists array<array<int>>"
)


@unittest.skipUnless(HAS_MODULE, "hqsh was built without Parquet and ORC")
class ColumnarTest(ShellCase):
    def store(self, name, columns, kind, table, **options):
        """Makes an external table of a file that pyarrow writes, and returns the file."""
        path = self.home / name / "data"
        path.parent.mkdir()
        WRITERS[kind](table, path, **options)
        self.output("-e", f"create external table {name} ({columns}) stored as {kind} location '{path.parent}'")
        return path

    def stored(self, name, kind):
        files = sorted((self.home / "warehouse" / name).iterdir())
        return pa.concat_tables(READERS[kind](path) for path in files)

    def test_every_type_both_ways(self):
        for kind in WRITERS:
            with self.subTest(kind):
                self.store(f"in_{kind}", EVERY_COLUMN, kind, EVERY_TYPE)
                self.assertEqual(self.output("-e", f"select * from in_{kind}"), EVERY_ROW)
                self.output("-e", f"create table out_{kind} stored as {kind} as select * from in_{kind}")
                self.assertEqual(self.stored(f"out_{kind}", kind).cast(EVERY_TYPE.schema), EVERY_TYPE)
                self.assertEqual(self.output("-e", f"select * from out_{kind}"), EVERY_ROW)

    def test_random_rows_in_every_layout(self):
        table = random_table(6000)
        layouts = [
            *(("parquet", options) for options in PARQUET_LAYOUTS),
            *(("orc", {"compression": codec}) for codec in ("uncompressed", "zlib", "snappy", "zstd", "lz4")),
            ("orc", {"stripe_size": 4096, "batch_size": 500, "row_index_stride": 1000}),
        ]
        wanted = [row for row in table.to_pylist() if row["id"] % 1500 >= 1400 or row["few"] == 7]
        for number, (kind, options) in enumerate(layouts):
            with self.subTest(kind=kind, **options):
                self.store(f"t{number}", RANDOM_COLUMNS, kind, table, **options)
                self.output(
                    "-e",
                    f"set hq.batch.rows=64; set hq.split.bytes=20kb; create table c{number} stored as {kind} as "
                    f"select * from t{number} where id % 1500 >= 1400 or few = 7",
                )
                self.assertEqual(self.stored(f"c{number}", kind).sort_by("id").to_pylist(), wanted)

    def test_own_decoder_agrees_with_libparquet(self):
        flat = EVERY_TYPE.drop_columns(["numbers", "lookup", "record"])
        rows = random_table(6000).drop_columns("lists")
        for number, options in enumerate(PARQUET_LAYOUTS):
            with self.subTest(**options):
                self.store(f"t{number}", RANDOM_COLUMNS, "parquet", rows, **options)
                self.store(f"e{number}", EVERY_COLUMN, "parquet", flat, **{**options, "column_encoding": None})
                script = (
                    f"set hq.batch.rows=64; select * from e{number}; select * from t{number}; "
                    f"select * from t{number} where id % 1500 >= 1400"
                )
                self.assertEqual(self.output("-e", script), self.output(*WITH_LIBPARQUET, "-e", script))

    def test_groups_are_skipped_by_statistics_and_bloom_filters(self):
        """The skipped row group is garbage, so reading it would fail."""
        table = pa.table({"id": range(0, 4000, 2)})
        options = {"row_group_size": 1000, "bloom_filter_options": {"id": True}, "use_dictionary": False}
        path = self.store("t", "id bigint", "parquet", table, **options)
        start = pyarrow.parquet.ParquetFile(path).metadata.row_group(1).column(0).data_page_offset
        content = path.read_bytes()
        path.write_bytes(content[:start] + b"\xff" * 64 + content[start + 64 :])
        for decoder in ((), WITH_LIBPARQUET):
            self.assertEqual(self.output(*decoder, "-e", "select id from t where id < 3"), "0\n2\n")
            self.assertEqual(self.output(*decoder, "-e", "select id from t where id in (4, 2001)"), "4\n")
            failed = self.hqsh(*decoder, "-e", "select id from t where id = 2002")
            self.assertIn(f"Cannot read {path} as Parquet", failed.stderr)

    def test_timestamps_of_every_encoding(self):
        self.environment["TZ"] = "Europe/Paris"
        moment = datetime.datetime(2024, 7, 1, 12, 0, 0, 123000)
        kinds = {"ms": pa.timestamp("ms"), "us": pa.timestamp("us"), "instant": pa.timestamp("us", "UTC")}
        table = pa.table({name: pa.array([moment], kind) for name, kind in kinds.items()})
        columns = "ms timestamp, us timestamp, instant timestamp"
        self.store("plain", columns, "parquet", table)
        self.store("zoned", columns, "parquet", table.replace_schema_metadata({"writer.time.zone": "Asia/Tokyo"}))
        self.store("old", columns, "parquet", table, use_deprecated_int96_timestamps=True)
        for name, hour in (("plain", 14), ("zoned", 21), ("old", 12)):
            self.assertEqual(
                self.output("-e", f"select * from {name}"),
                f"2024-07-01 12:00:00.123\t2024-07-01 12:00:00.123\t2024-07-01 {hour}:00:00.123\n",
            )

    def test_damaged_files_fail_and_are_named(self):
        rng = random.Random(7)
        nested = random_table(300)
        files = [("parquet", nested), ("parquet", nested.drop_columns("lists")), ("orc", nested)]
        for number, (kind, table) in enumerate(files):
            path = self.store(f"t{number}", RANDOM_COLUMNS, kind, table)
            content = path.read_bytes()
            query = f"select count(*), sum(hash(*)) from t{number}"
            for damaged in (content[:-1], content[: len(content) // 2], content[:3], b"1,a text file\n"):
                path.write_bytes(damaged)
                done = self.hqsh("-S", "-e", query)
                self.assertEqual((done.returncode, done.stdout), (1, ""))
                self.assertIn(f"Cannot read {path} as", done.stderr)
            # Without checksums a changed byte may be another valid value, but never a crash.
            for _ in range(15):
                place = rng.randrange(len(content))
                path.write_bytes(content[:place] + rng.randbytes(1) + content[place + 1 :])
                self.assertIn(self.hqsh("-S", "-e", query).returncode, (0, 1), f"{kind}, byte {place}")

    def test_text_tables_do_not_load_the_module(self):
        self.environment["LD_DEBUG"] = "files"
        script = "create table t as select 1 as n; create table p (n int) stored as parquet;"
        script += "select * from t; show tables"
        self.assertNotIn("libparquet", self.hqsh("-e", script).stderr)
        self.assertIn("libparquet", self.hqsh("-e", "insert into p select * from t").stderr)

    def test_partitions_whose_row_groups_do_not_fit_in_memory(self):
        """The 100 unfinished row groups take 20 MB. Each file still gets its rows in order."""
        self.output("-e", "create table numbers as select posexplode(split(space(99999), ' ')) as (n, blank)")
        for kind in ("parquet", "orc"):
            script = f"""
                set hive.exec.dynamic.partition.mode=nonstrict;
                create table {kind}_rows (n int, filler string) partitioned by (p int) stored as {kind};
                insert into {kind}_rows partition (p) select n, repeat('x', 200), n % 100 from numbers;"""
            self.output("--hiveconf", "hq.memory.limit=12mb", "-e", script)
            totals = f"select count(*), sum(length(filler)), count(if(n % 100 = p, null, 1)) from {kind}_rows"
            self.assertEqual(self.output("-e", totals), "100000\t20000000\t0\n")
            rows = self.output("-e", f"select n from {kind}_rows where p = 7").split()
            self.assertEqual(rows, [str(n) for n in range(7, 100000, 100)])
