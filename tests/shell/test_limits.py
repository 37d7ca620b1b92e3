"""The limits of docs/limits.md: what lies beyond is refused with a message, and what lies just within works.

hqsh runs with little memory, and with a `ulimit -s` that would leave its threads a small stack.
"""

import gzip
import struct
import unittest
import zlib

import pyarrow as pa
import pyarrow.orc
import pyarrow.parquet
from shell_case import HQSH, SANITIZED, ShellCase

MIB = 1 << 20
TOO_LARGE = 257 * MIB
ONE_ROW = "create table t (k int); insert into t values (1);"


def nested(before, middle, after, depth):
    return before * depth + middle + after * depth


def chain(first, link, count):
    return first + "".join(link.format(i=i, before=i - 1) for i in range(1, count + 1))


def avro_long(number):
    number, out = number << 1, b""
    while number > 127:
        number, out = number >> 7, out + bytes([number & 127 | 128])
    return out + bytes([number])


class CappedCase(ShellCase):
    def setUp(self):
        super().setUp()
        caps = [] if SANITIZED else ["prlimit", f"--data={1200 * MIB}", f"--stack={MIB}"]
        self.command = [*caps, *self.command, "--hiveconf", "hq.task.slots=2"]

    def lift_cap(self):
        self.command = [part for part in self.command if not str(part).startswith("--data=")]

    def result(self, script):
        return self.output("-f", self.write("script.hql", script)).rstrip("\n")

    def assert_refused(self, script, reason):
        done = self.hqsh("-S", "-f", self.write("script.hql", script))
        self.assertEqual(done.returncode, 1, done.stderr[:1000])
        self.assertLess(len(done.stderr), 20_000)
        self.assertRegex(done.stderr, f"(?m)^FAILED: .*{reason}")


class StatementTest(CappedCase):
    def test_length(self):
        self.assertEqual(self.result(f"select length('{'x' * 63 * MIB}')"), str(63 * MIB))
        for start in ("select '", "set x=", "!echo "):
            self.assert_refused(start + "x" * 64 * MIB, "longer than 64 MiB")

    def test_a_statement_without_end(self):
        for command in ('exec "$@"', 'exec "$@" -f /dev/stdin'):
            self.command, plain = (
                ["sh", "-c", f"yes xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx | {command}", "sh", *self.command],
                self.command,
            )
            done, self.command = self.hqsh("-S"), plain
            self.assertIn("longer than 64 MiB", done.stderr)

    def test_tokens(self):
        self.assert_refused(f"select 1 in ({'1,' * 5_000_000}1)", "more than 10000000 words, values and symbols")

    def test_variables(self):
        literally = "set hive.variable.substitute=false; {}; set hive.variable.substitute=true; select '${{v30}}'"
        self.assert_refused(literally.format("set hivevar:v30=${v30}"), "refers to itself")
        doubling = chain("set hivevar:v0=", "; set hivevar:v{i}=${{v{before}}}${{v{before}}}", 30)
        self.assert_refused(literally.format(doubling), "leads to more than 100000 others")
        self.assert_refused(f"set hivevar:v={'x' * MIB}; select '{'${v}' * 5000}'", "expand to more than 64 MiB")
        self.assert_refused("set hivevar:v=x;" + "set hivevar:v=${v}${v};" * 40, "64 MiB")

    def test_source_even_if_errors_are_ignored(self):
        self.write("twice.hql", "source twice.hql; source twice.hql;")
        done = self.hqsh("-S", "-e", "set hive.cli.errors.ignore=true; source twice.hql; select 'went on'")
        self.assertEqual((done.stdout, done.stderr.count("SOURCE is nested 64 deep")), ("went on\n", 1))


class NestingTest(CappedCase):
    # What stands before, within and after each level, and how many of the parser's levels one takes.
    EXPRESSIONS = (
        ("abs(", "k", ")", 1),
        ("- ", "k", "", 1),
        ("", "k", " * 1", 1),
        ("cast(", "k", " as int)", 1),
        ("if(k > 0, ", "k", ", 0)", 1),
        ("case ", "k", " when 0 then 0 when 1 then 1 end", 1),
        ("nullif(", "k", ", 0)", 1),
        ("int(", "k", " between 1 and 2)", 2),
        ("int(k = 2 or (k = 1 and 1 = ", "k", "))", 4),
        ("(select ", "1", ")", 2),
        ("(select max(k) from t where k = ", "1", ")", 3),
    )
    QUERIES = (
        ("select k from (", "select k from t", ") s", 1),
        ("select distinct k from (", "select k from t", ") s where k > 0 order by k limit 1", 1),
        ("select max(k) over () as k from (", "select k from t", ") s", 1),
        ("with c as (", "select k from t", ") select k from c", 1),
        ("select k from t where k in (", "select k from t", ")", 2),
        ("select k from t union (", "select k from t", ")", 2),
    )

    def test_sql(self):
        self.result(ONE_ROW)
        for shapes, statement in ((self.EXPRESSIONS, "select {} from t"), (self.QUERIES, "{}")):
            for *parts, levels in shapes:
                with self.subTest(parts):
                    self.assertEqual(self.result(statement.format(nested(*parts, 990 // levels))), "1")
                    for depth in (1100, 200_000):
                        self.assert_refused(statement.format(nested(*parts, depth)), "nested more than 1000 levels")

    def test_joins_and_lateral_views(self):
        self.result(ONE_ROW)
        for link in (" join t t{i} on t{i}.k = t{before}.k", " lateral view explode(array(k)) v{i} as c{i}"):
            self.assertEqual(self.result(chain("select t0.k from t t0", link, 990)), "1")
            self.assert_refused(chain("select t0.k from t t0", link, 1100), "nested more than 1000 levels")

    def test_types(self):
        self.result(ONE_ROW)
        for before, after in (("array<", ">"), ("map<int,", ">"), ("struct<a:", ">"), ("uniontype<", ">")):
            table = "create temporary table deep (c {}) stored as rcfile; describe deep"
            deepest = nested(before, "int", after, 1000)
            self.assertIn(deepest, self.result(table.format(deepest)))
            for depth in (1001, 200_000):
                self.assert_refused(table.format(nested(before, "int", after, depth)), "nested more than 1000 levels")
        value = nested("array(", "k", ")", 990)
        query = f"select distinct {value} as a from t order by a"
        self.assertEqual(self.result(query), nested("[", "1", "]", 990))
        deeper = f"select {nested('array(', 'a', ')', 20)} from ({query}) s"
        self.assert_refused(deeper, "type is nested more than 1000 levels")
        doubling = nested("select struct(k, k) as k from (", "select k from t", ") s", 40)
        self.assert_refused(doubling, "type has more than 1000000 fields")

    def test_json(self):
        self.write("fits/a.json", '{"a":' + nested("[", "1", "]", 999) + "}")
        self.write("deep/a.json", '{"a":' + "[" * MIB)
        table = "create temporary external table j (b string) stored as jsonfile location '{}'; select count(b) from j"
        self.assertEqual(self.result(table.format(self.home / "fits")), "0")
        self.assert_refused(table.format(self.home / "deep"), "nested more than 1000 levels")
        path = "select length(get_json_object('{}', '$[0]'))"
        self.assertEqual(self.result(path.format(nested("[", "1", "]", 1000))), "1999")
        self.assert_refused(path.format(nested("[", "1", "]", 1001)), "nested more than 1000 levels")

    def test_other_languages(self):
        self.assertEqual(self.result(f"select xpath_string('{nested('<a>', 'x', '</a>', 200_000)}', '/a')"), "x")
        self.assert_refused(f"select xpath_int('<a/>', '{nested('(', '1', ')', 200_000)}')", "not a valid XPath")
        for parts in (("(", "a", ")"), ("[", "a", "]")):
            self.assert_refused(f"select 'a' rlike '{nested(*parts, 200_000)}'", "nested too deeply|too deeply nested")
        schema = nested('{"type":"array","items":', '"int"', "}", 200_000)
        self.assert_refused(f"create table a stored as avro tblproperties ('avro.schema.literal'='{schema}')", "nested")

    def test_common_tables(self):
        self.result(ONE_ROW)
        query = "with c0 as (select k from t)"
        link = ", c{i} as (select k from c{before})"
        self.assertEqual(self.result(chain(query, link, 1000) + " select k from c1000"), "1")
        self.assert_refused(chain(query, link, 50_000) + " select k from c50000", "nested more than 3000 levels")
        # Each is analysed after the one before, so only the plan is deep.
        in_order = chain(query, link, 5000) + chain(" select k from c0", " union all select k from c{i}", 5000)
        self.assert_refused(in_order, "more than 5000 operators")

    def test_views(self):
        deep = "create view v{i} as select " + nested("abs(", "k", ")", 900) + " as k from v{before};"
        self.assertEqual(
            self.result(chain(ONE_ROW + "create view v0 as select k from t;", deep, 8) + "select k from v8"), "1"
        )
        self.assert_refused("alter view v0 as select k from v8; select k from v8", "Recursive view")
        twice = "create view u{i} as select k from u{before} union all select k from u{before};"
        self.assert_refused(chain("create view u0 as select k from t;", twice, 40), "over 10000 times")
        linked = "create view w{i} as select k from w{before};"
        self.assert_refused(chain("create view w0 as select k from t;", linked, 210), "nested over 200 deep")

    def test_macros(self):
        self.result(ONE_ROW)
        first = "create temporary macro m0(x int) x * x;"
        twice = "create temporary macro m{i}(x int) m{before}(1) + m{before}(x);"
        self.assert_refused(chain(first, twice, 40), "over 10000 times")
        self.assert_refused(
            f"{first} select {nested('m0(', 'k', ')', 40)} from t", "more than 4000000 values and calls"
        )
        deep = f"create temporary macro deep(x int) {nested('abs(', 'x', ')', 990)};"
        self.assertEqual(self.result(f"{deep} select {nested('deep(', 'k', ')', 5)} from t"), "1")
        self.assert_refused(f"{deep} select {nested('deep(', 'k', ')', 6)} from t", "nested more than 5000 levels")


class RegularExpressionTest(CappedCase):
    def test_backtracking_in_one_place(self):
        self.assert_refused("select concat(repeat('a', 60), '!') rlike '^(a+)+$'", "gave up")

    def test_backtracking_that_is_spread_over_many_places(self):
        self.assert_refused("select repeat(concat(repeat('a', 22), '!'), 10000) rlike '(a+)+$'", "gave up")

    def test_a_sound_pattern_on_a_long_text(self):
        text = "concat('key=7 ', repeat('word ', 1000000))"
        self.assertEqual(self.result(f"select regexp_extract({text}, '.*key=(\\\\d)', 1)"), "7")


class RecordTest(CappedCase):
    def assert_unreadable(self, storage):
        table = f"create temporary external table r (s string) {storage} location '{self.home}/data'"
        self.assert_refused(f"{table}; select length(s) from r", "256 MiB")

    def written_by_hq(self, storage):
        """The file of one short row, in the folder that `assert_unreadable` reads."""
        table = f"create temporary external table w (s string) {storage} location '{self.home}/data'"
        self.result(f"{table}; insert overwrite table w values ('x')")
        return next(path for path in (self.home / "data").iterdir() if path.name[0] not in "._")

    @staticmethod
    def fill(path, start):
        with path.open("wb") as file:
            file.write(start)
            file.truncate(TOO_LARGE + MIB)

    def test_lines(self):
        self.write("data/line.gz", "").write_bytes(gzip.compress(b"x" * MIB) * 1024)
        serde = "row format serde 'org.apache.hadoop.hive.{}' with serdeproperties ({})"
        self.assert_unreadable("stored as textfile")
        self.assert_unreadable("stored as jsonfile")
        self.assert_unreadable(serde.format("serde2.OpenCSVSerde", "'separatorChar'=','"))
        self.assert_unreadable(serde.format("serde2.RegexSerDe", "'input.regex'='(.*)'"))
        self.assert_unreadable(serde.format("contrib.serde2.MultiDelimitSerDe", "'field.delim'='||'"))

    def test_a_quoted_field_of_many_lines(self):
        self.write("data/lines.gz", "").write_bytes(
            gzip.compress(b'"') + gzip.compress((b"x" * 1023 + b"\n") * 1024) * 1024
        )
        self.assert_unreadable(
            "row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde' "
            "with serdeproperties ('hq.csv.multiline'='true')"
        )

    def test_sequence_file_and_rcfile(self):
        for storage, lengths in (("sequencefile", (TOO_LARGE, 0)), ("rcfile", (TOO_LARGE,) * 3)):
            path = self.written_by_hq(f"stored as {storage}")
            self.fill(path, path.read_bytes() + struct.pack(f">{len(lengths)}i", *lengths))
            self.assert_unreadable(f"stored as {storage}")

    def test_avro(self):
        path = self.written_by_hq("stored as avro")
        self.fill(path, path.read_bytes() + avro_long(1) + avro_long(TOO_LARGE))
        self.assert_unreadable("stored as avro")

        path = self.written_by_hq("stored as avro tblproperties ('avro.output.codec'='deflate')")
        deflater, start = zlib.compressobj(wbits=-15), path.read_bytes()
        block = (deflater.compress(b"x" * MIB) + deflater.flush(zlib.Z_FULL_FLUSH)) * 2048 + deflater.flush()
        path.write_bytes(start + avro_long(1) + avro_long(len(block)) + block + start[-16:])
        self.assert_unreadable("stored as avro")

    @unittest.skipUnless(HQSH.resolve().with_name("libhq_columnar.so").exists(), "needs Parquet and ORC")
    def test_parquet_and_orc(self):
        table, path = pa.table({"s": ["x" * TOO_LARGE]}), self.write("data/file", "")
        pa.parquet.write_table(table, path, compression="zstd", use_dictionary=False, write_statistics=False)
        self.assert_unreadable("stored as parquet")
        pa.orc.write_table(table, path, compression="zstd")
        self.lift_cap()
        self.assert_unreadable("stored as orc")

    def test_nothing_is_written_that_could_not_be_read(self):
        self.assert_refused(f"select length(space({TOO_LARGE}))", "256 MiB")
        self.result(f"create table sizes as select {TOO_LARGE // 8} as n")
        columns = ", ".join(f"space(n) as c{i}" for i in range(8))
        self.lift_cap()
        for storage in ("textfile", "jsonfile", "sequencefile", "rcfile", "avro"):
            self.assert_refused(f"create table big stored as {storage} as select {columns} from sizes", "256 MiB")
