import re

from shell_case import ShellCase


class ExplainAnalyzeTest(ShellCase):
    def measured(self, statement):
        """The rows, memory and spill of each operator, in the order of the plan."""
        figures = r"Actual: rows: (\d+) time: [\d.]+ ms memory: (\d+) KiB spilled: (\d+) KiB"
        return [tuple(map(int, found)) for found in re.findall(figures, self.output("-e", statement))]

    def setUp(self):
        super().setUp()
        self.output("-e", "create table t (n int); insert into t values (1), (2), (2), (3), (3)")

    def test_counts_each_operator(self):
        query = "explain analyze select distinct n from t where n > 1"
        scan, partial, shuffle, merge, *_ = self.measured(query)
        self.assertEqual([scan[0], partial[0], shuffle[0], merge[0]], [4, 2, 2, 2])
        self.assertEqual(shuffle[1:], (1, 0))
        self.assertEqual(self.measured(f"set hq.spill.above=1; {query}")[2][1:], (0, 1))

    def test_an_insert_changes_nothing(self):
        self.assertEqual(self.measured("explain analyze insert overwrite table t select n + 1 from t")[-1][0], 5)
        self.assertEqual(self.output("-e", "select sum(n) from t"), "11\n")

    def test_ddl_is_refused(self):
        self.assertIn("is not supported", self.hqsh("-e", "explain analyze drop table t").stderr)
        self.assertEqual(self.output("-e", "show tables"), "t\n")
