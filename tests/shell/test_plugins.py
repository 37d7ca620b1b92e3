"""Plug-ins: the manual's examples, built as it says, and one that probes the interface."""

import re
import shutil
import subprocess
import tempfile
from pathlib import Path

from shell_case import ROOT, ShellCase

NUMBERS = "create table numbers as select pos as n from (select posexplode(split(space(99999), ' '))) t;"


def build(source, library):
    compiler = ["cc", "-std=c99", "-pedantic"] if source.suffix == ".c" else ["c++", "-std=c++20"]
    flags = ["-Wall", "-Werror", "-shared", "-fPIC", "-I", ROOT / "core/plugins/include"]
    subprocess.run([*compiler, *flags, source, "-o", library], check=True)


def constant_function(value, version="HQ_PLUGIN_VERSION", members=", .evaluate = answer"):
    return f"""#include <hq/plugin.h>
        void answer(hq_call* call, const hq_value* arguments) {{ hq_return(call, hq_integer({value})); }}
        static const hq_function functions[] = {{{{.name = "answer", .parameters = "", .result = "int"{members}}}}};
        HQ_PLUGIN = {{{version}, functions, 1, NULL, 0}};"""


class Plugins(ShellCase):
    @classmethod
    def setUpClass(cls):
        cls.built = Path(cls.enterClassContext(tempfile.TemporaryDirectory(prefix="hq-test-")))
        for source in [*(ROOT / "docs/examples/plugins").iterdir(), ROOT / "tests/shell/plugins/probes.cc"]:
            build(source, cls.built / f"{source.stem}.so")

    def setUp(self):
        super().setUp()
        shutil.copytree(self.built, self.home, dirs_exist_ok=True)

    def rows(self, text, *options):
        return self.output(*options, "-e", text).splitlines()

    def assert_fails(self, text, message):
        done = self.hqsh("-S", "-e", text)
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, message)

    @staticmethod
    def probe(name):
        return f"create temporary function f as '{name}' using jar 'probes.so';"

    def test_scalar_function(self):
        text = """add plugin initials.so; create temporary function INI as 'initials';
            select ini(name) from (select explode(array('Ada King Lovelace', null, 'Émile  Zola')) as name) t;
            select ini(42); describe function ini; list plugins"""
        described = "ini(string) - The first letter of each word."
        self.assertEqual(self.rows(text), ["AKL", "NULL", "ÉZ", "4", described, f"{self.home}/initials.so"])
        self.assert_fails("select ini('a')", "Invalid function 'ini'")

    def test_aggregate_in_parallel_and_over_a_window(self):
        text = f"""{NUMBERS} add jar 'weighted_mean.so'; create temporary function mean as 'weighted_mean';
            select n % 2 as k, mean(n, 2), mean(distinct n % 4, 1) from numbers group by n % 2 order by k;
            select mean(n, 1) from numbers where n < 0;
            select mean(n, n) over (order by n rows 1 preceding) from numbers where n in (0, 1, 3) order by n"""
        expected = ["0\t49999.0\t1.0", "1\t50000.0\t2.0", "NULL", "NULL", "1.0", "2.5"]
        self.assertEqual(self.rows(text, "--hiveconf", "hq.split.bytes=50kb"), expected)

    def test_table_function(self):
        text = """create temporary function chunks as 'chunks' using jar 'chunks.so'; select chunks('abcde', 2);
            select s, chunk from (select explode(array('', 'xyz')) as s) t lateral view outer chunks(s, 2) c
            order by s, chunk"""
        self.assertEqual(self.rows(text), ["0\tab", "2\tcd", "4\te", "\tNULL", "xyz\txy", "xyz\tz"])

    def test_serde_is_remembered_by_its_table(self):
        self.write("log.txt", "ms=12;level=warn\r\nlevel=info;other=1\n")
        self.rows("""add plugin key_value.so; create table log (level string, ms int)
            row format serde 'key_value' with serdeproperties ('pair.separator' = ';')""")
        text = """load data local inpath 'log.txt' into table log; insert into log values ('debug', 7);
            select * from log order by level; select count(*) from log; dfs -cat warehouse/log/0*"""
        self.assertEqual(self.rows(text), ["debug\t7", "info\tNULL", "warn\t12", "3", "level=debug;ms=7"])
        (self.home / "key_value.so").rename(self.home / "moved.so")
        self.assert_fails("select * from log", "key_value.so: No such file")
        text = "add plugin moved.so; alter table log set serde 'key_value'; select sum(ms) from log"
        self.assertEqual(self.rows(text), ["19"])

    def test_serde_warnings_name_the_line(self):
        self.write("log/a.txt", "ms=1\nms=fast\nms=slow stray\n")
        text = f"""add plugin key_value.so;
            create external table log (ms int) row format serde 'key_value' location '{self.home}/log';
            select sum(ms) from log"""
        done = self.hqsh("-S", "-e", text)
        self.assertEqual(done.stdout, "1\n")
        self.assertRegex(done.stderr, r"WARNING: 2 value\(s\) .* 'fast' in line 2 of .*/a.txt, which does not fit int")
        self.assertRegex(done.stderr, r"WARNING: A word without '=' .*1 time\(s\).* in line 3 of ")

    def test_serde_that_only_reads(self):
        self.write("t/a.txt", "x\ny\n")
        table = f"create external table t (s string) row format serde 'twice' location '{self.home}/t';"
        text = f"add plugin probes.so; {table} select s, block__offset__inside__file from t"
        self.assertEqual(self.rows(text), ["x\t0", "x\t0", "y\t2", "y\t2"])
        self.assert_fails("insert into t values ('z')", "can only read")
        self.write("t/b.txt", "x\n\n")
        self.assert_fails("select count(*) from t", "in line 2 of .*b.txt: The line is empty")

    def test_serde_of_bytes(self):
        text = f"""{NUMBERS} add plugin probes.so; set hive.exec.compress.output=true;
            create table t row format serde 'counted' as select concat(n, '\\n') as s from numbers;
            select count(distinct s), sum(length(s)) from t"""
        self.assertEqual(self.rows(text), ["100000\t588890"])
        self.write("warehouse/t/cut", "\x01a\x05abc")
        self.assert_fails("select count(*) from t", r"t/cut is cut off or corrupt: its last 4 byte")

    def test_permanent_function_belongs_to_its_database(self):
        create = "create function shop.ini as 'initials' using jar 'initials.so'"
        self.rows(f"create database shop; {create}; use shop; create view v as select ini('a b') as s")
        text = "select shop.ini('c d'); select * from shop.v; show functions like 'shop.*'"
        self.assertEqual(self.rows(text), ["cd", "ab", "shop.ini"])
        self.assert_fails("select ini('a')", "Did you mean 'shop.ini'")
        self.assert_fails(create, "Function shop.ini already exists")
        self.assert_fails("drop view shop.v; drop database shop", "holds the function ini")
        self.assert_fails("drop function shop.ini; select shop.ini('a')", "Invalid function")
        self.assertEqual(self.rows(f"{create}; drop database shop cascade; show functions like 'shop.*'"), [])

    def test_only_a_temporary_function_hides_a_built_in_one(self):
        text = """add plugin initials.so; create function upper as 'initials';
            select upper('a b'), default.upper('a b');
            create temporary function upper as 'initials'; select upper('a b');
            drop temporary function upper; select upper('a b')"""
        self.assertEqual(self.rows(text), ["A B\tab", "ab", "A B"])

    def test_values_of_every_type_come_back(self):
        value = """named_struct('b', true, 't', 7Y, 'f', cast(0.1 as float),
            'd', cast('1234567890123456789012.5' as decimal(30,2)), 'c', cast('abc' as varchar(3)),
            'day', date '2024-02-29', 'at', timestamp '2024-02-29 01:02:03.4', 'm', map('k', array(1, null)))"""
        echoed, original = self.rows(f"{self.probe('com.example.Echo')} select f({value}); select {value}")
        self.assertEqual(echoed, original)

    def test_results_are_converted(self):
        done = self.hqsh("-S", "-e", f"{self.probe('to_tinyint')} select f('12'), f(3.0D), f(300)")
        self.assertEqual(done.stdout, "12\t3\tNULL\n")
        self.assertIn("'300', which does not fit tinyint", done.stderr)
        self.assert_fails(f"{self.probe('to_tinyint')} select f(array(1))", "a list for a value of type tinyint")

    def test_any_number_of_arguments_with_nulls_and_state(self):
        call = "select f(1), f(null, 'a', array(1L))"
        rows = self.rows(f"{self.probe('signature')} set probe.prefix=p; {call}")
        self.assertEqual(rows, ["p decimal(5,1)\tp decimal(5,1)? string array<bigint>"])
        self.assert_fails(f"{self.probe('signature')} {call}", "probe.prefix is not set")
        self.assert_fails(f"{self.probe('signature')} select f()", "Error 10015")
        self.assert_fails(f"{self.probe('signature')} select f(array(1))", "Error 10016")

    def test_volatile_function_runs_for_each_row(self):
        text = f"{NUMBERS} {self.probe('next_number')} select count(distinct f()) from numbers"
        self.assertEqual(self.rows(text), ["100000"])

    def test_misbehaving_function(self):
        self.assertEqual(self.rows(f"{self.probe('misbehave')} select f(1), f(2)"), ["NULL\t2"])
        self.assert_fails(f"{self.probe('misbehave')} select f(0)", "the function misbehave: thrown")
        self.assert_fails(f"{self.probe('misbehave')} select f(3)", "more than one value")
        self.assert_fails(self.probe("mistyped"), "The types of 'mistyped' .* are wrong")
        self.assert_fails(self.probe("misbehaev"), "Did you mean 'misbehave'")

    def test_files_that_are_no_plugins(self):
        self.write("text.so", "not a library")
        self.assert_fails("add jar text.so", "Cannot load a plug-in: .*text.so")
        sources = {
            "int other;": "does not define HQ_PLUGIN",
            constant_function(1, version="99"): "is for version 99",
            constant_function(1, members=""): "'answer' needs `evaluate`",
        }
        for source, message in sources.items():
            build(self.write("bad.c", source), self.home / "bad.so")
            self.assert_fails("add plugin bad.so", message)

    def test_rebuilt_plugin_takes_effect_in_a_running_session(self):
        for value in (1, 2):
            build(self.write("answer.c", constant_function(value)), self.home / f"{value}.so")
        text = "create function f as 'answer' using jar '1.so'; select f(); !mv 2.so 1.so; select f()"
        self.assertEqual(self.rows(text), ["1", "2"])

    def test_compiled_function_moves_with_its_warehouse(self):
        example = re.search(r"```sql\n(COMPILE.*?)```", (ROOT / "docs/plugins.md").read_text(), re.DOTALL)[1]
        self.assertEqual(self.output(stdin=f"{example}select twice(2);"), "4.0\n")
        self.command[-1] = self.command[-1].rename(self.home / "moved")
        self.assertEqual(self.rows("select twice(21)"), ["42.0"])

    def test_compile_errors_are_shown(self):
        self.assert_fails("compile `\nint a;\nnonsense b;` as cpp named bad", r"bad does not compile:\nbad:3:1: error")
        self.assertEqual(list((self.home / "warehouse/.hq/plugins").iterdir()), [])
        self.assert_fails("compile `int a;` as cpp named ../up", "may have only letters")
        self.assert_fails("compile int a", "Expected COMPILE")
