"""What hqsh prints, where, and with which exit status."""

import json
import signal

from shell_case import TIMEOUT_SECONDS, ShellCase

ROW = """select 12 as n, 'a,"b"' as s, '' as e, cast(null as int) as z, map(1, array(1.5)) as m"""


class Formats(ShellCase):
    def test_messages_go_to_standard_error(self):
        done = self.hqsh("-e", "select explode(array(1, 2))")
        self.assertEqual(done.stdout, "1\n2\n")
        self.assertRegex(done.stderr, r"\AOK\nTime taken: \d+\.\d{3} seconds, Fetched: 2 row\(s\)\n\Z")

    def test_tsv_with_a_header(self):
        text = f"set hive.cli.print.header=true; {ROW}"
        self.assertEqual(self.output("-e", text), 'n\ts\te\tz\tm\n12\ta,"b"\t\tNULL\t{1:[1.5]}\n')

    def test_csv(self):
        self.assertEqual(self.output("--outputformat", "csv", "-e", ROW), '12,"a,""b""","",,{1:[1.5]}\n')

    def test_json(self):
        row = json.loads(self.output("--outputformat", "json", "-e", ROW))
        self.assertEqual(row, {"n": 12, "s": 'a,"b"', "e": "", "z": None, "m": {"1": [1.5]}})

    def test_table_aligns_wide_characters(self):
        text = "select stack(2, 5, '北京', 100, 'Rio') as (n, city)"
        lines = ["+-----+------+", "|   n | city |", "+-----+------+", "|   5 | 北京 |", "| 100 | Rio  |"]
        self.assertEqual(self.output("--outputformat", "table", "-e", text).splitlines(), [*lines, lines[0]])


class Failures(ShellCase):
    def test_error_shows_its_place_and_stops_the_script(self):
        self.write("job.hql", "create table t (city string);\nselect '${long}',\n  '${long}', cty from t;\nselect 1;")
        done = self.hqsh("-S", "-d", "long=a value of some length", "-f", "job.hql")
        message, *place = done.stderr.splitlines()
        self.assertRegex(message, r"^FAILED: SemanticException \[Error 10004\]: .*'cty'.*'city'")
        self.assertEqual(place, ["  --> job.hql:3:14", "   |   '${long}', cty from t", "   |              ^^^"])
        self.assertEqual((done.returncode, done.stdout), (1, ""))

    def test_parse_error_in_a_sourced_file_names_that_file(self):
        self.write("inner.hql", "select 1; selec 2;")
        done = self.hqsh("-S", "-e", "source inner.hql; select 3")
        self.assertRegex(done.stderr, r"^FAILED: ParseException .*\n  --> inner.hql:1:11\n")
        self.assertEqual((done.returncode, done.stdout), (1, "1\n"))

    def test_ignored_errors_leave_the_status_of_the_last_statement(self):
        ignore = ["--hiveconf", "hive.cli.errors.ignore=true"]
        self.assertEqual(self.hqsh(*ignore, "-e", "nonsense; select 1").returncode, 0)
        self.assertEqual(self.hqsh(*ignore, "-e", "select 1; nonsense").returncode, 1)

    def test_missing_script(self):
        done = self.hqsh("-f", "missing.hql")
        self.assertEqual(done.returncode, 1)
        self.assertIn("missing.hql: No such file", done.stderr)

    def test_warehouse_that_is_a_file(self):
        self.write("warehouse", "")
        done = self.hqsh("-e", "select 1")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, "^FAILED: .*warehouse")

    def test_closed_output_fails_and_spares_the_catalog(self):
        shell = self.command
        self.command = ["sh", "-c", '"$@" >&- 2>&-', "sh", *shell]
        self.assertEqual(self.hqsh("-e", "create table t (a int); select space(100000)").returncode, 1)
        self.command = shell
        self.assertEqual(self.output("-e", "show tables"), "t\n")

    def test_reader_that_leaves(self):
        process = self.start("-e", "select posexplode(split(space(500000), ' '))")
        self.assertEqual(process.stdout.readline(), "0\t\n")
        process.stdout.close()
        self.assertEqual(process.wait(TIMEOUT_SECONDS), 128 + signal.SIGPIPE)
        self.assertEqual(process.stderr.read(), "")
