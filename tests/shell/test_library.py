"""libhq.so in a foreign process: its headers and symbols, its Arrow stream, and its manners."""

import datetime
import re
import subprocess
import sys
import tempfile
import unittest
from decimal import Decimal
from pathlib import Path

import pyarrow
from library.host import Session
from shell_case import BUILD, ROOT, SANITIZED, TIMEOUT_SECONDS, ShellCase

LIBRARY = BUILD / "actors/driver/library"
INCLUDES = [ROOT / folder / "include" for folder in ("core", "parser", "actors/driver")]
HEADERS = [header for folder in INCLUDES for header in folder.glob("hq/*.hpp")]
COMPILE = ["g++", "-std=c++20", "-Wall", "-Wextra", "-Wpedantic", "-Werror", *(f"-I{folder}" for folder in INCLUDES)]

# It must outlive a program that takes no input, with SIGPIPE as fatal as it is in C.
MANNERS = """
import signal, sys, pyarrow
from pathlib import Path
from library.host import Session
def handlers():
    # The C library has signals above 31 for itself.
    return [int(line.split()[1], 16) % 2**31 for line in open('/proc/self/status') if line[:6] in ('SigCgt', 'SigIgn')]
signal.signal(signal.SIGPIPE, signal.SIG_DFL)
before = handlers()
session = Session(sys.argv[1], Path(sys.argv[2]))
session.table("create table t as select space(100) as s from (select explode(split(space(299999), ' '))) n")
assert session.table("select count(s) from t")[0][0].as_py() == 300000
deaf = "select transform(s) using 'sh -c \\"exec <&- >&-; sleep 0.2\\"' from t"
for text in (deaf, "select nothing", "dfs -cat /no/file"):
    try:
        session.table(text)
    except (OSError, pyarrow.ArrowException):
        pass
assert handlers() == before
session.close()
"""


@unittest.skipIf(SANITIZED, "Python has no sanitizer's runtime")
class LibraryTest(ShellCase):
    @classmethod
    def setUpClass(cls):
        cls.host = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="hq-test-"))) / "host.so"
        link = [f"-L{LIBRARY}", "-lhq", f"-Wl,-rpath,{LIBRARY}", "-Wl,--no-undefined"]
        source = Path(__file__).with_name("library") / "host.cc"
        subprocess.run([*COMPILE, "-shared", "-fPIC", source, "-o", cls.host, *link], check=True)

    def session(self):
        session = Session(self.host, self.home / "warehouse")
        self.addCleanup(session.close)
        return session

    def test_headers_need_only_each_other_and_one_of_them_caf(self):
        for header in HEADERS:
            for name in re.findall(r'#include [<"](.*/.*)[>"]', header.read_text()):
                self.assertRegex(name, "^(hq|caf)/" if header.name == "actors.hpp" else "^hq/", header)

    def test_it_exports_what_the_headers_declare_and_nothing_else(self):
        listing = subprocess.check_output(["nm", "-DC", "--defined-only", LIBRARY / "libhq.so"], text=True)
        symbols = [line.split(maxsplit=2)[2] for line in listing.splitlines() if " A " not in line]
        exported = {re.match(r"(?:\w+ (?:name )?for )?(?:hq::)?(\w+)", symbol)[1] for symbol in symbols}
        text = "".join(header.read_text() for header in HEADERS)
        declared = {*re.findall(r"^class (\w+) [:{]", text, re.M), *re.findall(r"^\w.* (\w+)\(", text, re.M)}
        self.assertEqual(exported - {"operator"}, declared)

    def test_it_prints_nothing_and_leaves_signals_alone(self):
        command = [sys.executable, "-c", MANNERS, self.host, self.home / "warehouse"]
        options = {"cwd": Path(__file__).parent, "timeout": TIMEOUT_SECONDS}
        done = subprocess.run(command, capture_output=True, text=True, check=False, **options)
        self.assertEqual((done.returncode, done.stdout, done.stderr), (0, "", ""))

    def test_arrow_gets_every_type_and_its_null(self):
        moment = datetime.datetime(1969, 12, 31, 23, 59, 58, 123456)
        cases = [
            ("true", "bool", True),
            ("-7Y", "int8", -7),
            ("-7S", "int16", -7),
            ("-7", "int32", -7),
            ("-7L", "int64", -7),
            ("cast(1.5 as float)", "float", 1.5),
            ("1.5D", "double", 1.5),
            ("cast(-1.25 as decimal(5,2))", "decimal128(5, 2)", Decimal("-1.25")),
            (f"{'9' * 30}.25BD", "decimal128(32, 2)", Decimal("9" * 30 + ".25")),
            ("'a long text, with ü'", "string", "a long text, with ü"),
            ("cast('ab' as char(4))", "string", "ab"),
            ("unhex('00FF')", "binary", b"\0\xff"),
            ("date '9999-12-31'", "date32[day]", datetime.date(9999, 12, 31)),
            (f"timestamp '{moment}789'", "timestamp[us]", moment),
            (f"timestamplocaltz '{moment} UTC'", "timestamp[us, tz=UTC]", moment.replace(tzinfo=datetime.UTC)),
            ("interval '1 0:0:2' day to second", "month_day_nano_interval", (0, 1, 2_000_000_000)),
            ("array(array(1, null), array(3))", "list<item: list<item: int32>>", [[1, None], [3]]),
            ("map('k', 1)", "map<string, int32>", [("k", 1)]),
            ("named_struct('a', 1, 'b', 'x')", "struct<a: int32, b: string>", {"a": 1, "b": "x"}),
            ("create_union(1, 2, 'u')", "sparse_union<tag_0: int32=0, tag_1: string=1>", "u"),
            ("null", "null", None),
        ]
        session = self.session()
        for value, kind, expected in cases:
            with self.subTest(value):
                table = session.table(f"select if(n = 2, null, {value}) as v from (select explode(array(1, 2, 3)) n) t")
                self.assertEqual(str(table.schema.field("v").type), kind)
                self.assertEqual(table["v"].to_pylist(), [expected, None, expected])

    def test_arrow_gets_filtered_rows_in_many_batches(self):
        numbers = "(select posexplode(split(space(99999), ' ')) as (i, blank)) n"
        table = self.session().table(f"select i, a from (select i, array(i, -i) as a from {numbers}) t where i % 3 = 1")
        self.assertGreater(table["i"].num_chunks, 1)
        self.assertEqual(table.to_pylist(), [{"i": i, "a": [i, -i]} for i in range(1, 100000, 3)])

    def test_arrow_gets_valid_text_and_hives_errors(self):
        session = self.session()
        (self.home / "rows").mkdir()
        (self.home / "rows/broken").write_bytes(b"a\xffb\n")
        session.table(f"create external table t (s string) location '{self.home}/rows'")
        self.assertEqual(session.table("select s from t")[0].to_pylist(), ["a\ufffdb"])
        with self.assertRaisesRegex(pyarrow.ArrowInvalid, r"SemanticException \[Error 10001\]"):
            session.table("select * from nowhere")
        with self.assertRaisesRegex(OSError, "Execution Error"):
            session.table("select assert_true(s = '') from t")
