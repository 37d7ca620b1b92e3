"""Statements on a Spark cluster of two workers."""

import os
import random
import shutil
import signal
import subprocess
import time
import unittest
from pathlib import Path

from cluster_case import HQSH, TIMEOUT_SECONDS, ClusterCase, numbers
from servers import MINIO, ROOT, Minio, as_options, spark_cluster, spark_settings

import compare_queries  # isort: skip
import run_scripts  # isort: skip

# Each script starts an application, which takes some seconds.
SCRIPTS = os.environ.get("HQ_SPARK_SCRIPTS", "inserts/multi_insert sink/dynamic_partitions").split()
RANDOM_QUERIES = int(os.environ.get("HQ_SPARK_QUERIES", "10"))
LOCAL = {"hq.execution.engine": "local"}
MANY_TASKS = {"hq.split.bytes": "64kb", "hq.spark.task.bytes": "200kb", "hq.spark.shuffle.partitions": "5"}
TABLES = f"""
    create table facts as select n, n % 1000 as k, concat('text of row ', n) as s from {numbers(20000)};
    create table kinds as select n + 500 as k, cast(n / 8 as decimal(9, 3)) as share from {numbers(700)};
    create table bad (n int); insert overwrite directory '${{home}}/warehouse/bad' select s from facts;
"""
QUERIES = """
    select count(*), sum(share), count(distinct s) from facts join kinds using (k);
    select count(*), count(f.k), count(d.k) from facts f full join kinds d on f.k = d.k;
    select count(*), count(f.k) from kinds d left join facts f on f.k = d.k;
    select count(*) from kinds where k not in (select k from facts);
    select k, max(r) from (select k, rank() over (partition by k order by s) r from facts) t group by k
        order by k desc limit 3;
    with c as (select k, count(*) c from facts group by k) select sum(a.c * b.c) from c a join c b on a.k = b.k + 1;
    select m, count(*) from (select map('a', array(k % 2, null)) m from facts union all select map('b', array(1))) t
        group by m order by 2, m['a'][0];
    select s from facts order by s;
    select count(*), max(n) from facts where n < 0;
    select count(n) from bad;
    select max(hash(cast(n as timestamp))), max(string(cast(cast(n as timestamp) as timestamplocaltz))) from facts;
    set hq.spark.broadcast.max.bytes=1; set hq.mapjoin.max.bytes=100kb;
    select count(*), sum(b.n) from facts a join facts b on a.s = b.s join kinds d on a.k = d.k;
    set hive.exec.dynamic.partition.mode=nonstrict;
    drop table if exists parts; drop table if exists buckets;
    create table parts (n int) partitioned by (p int);
    create table buckets (n int) clustered by (n) into 4 buckets;
    from facts insert into parts partition (p) select n, k % 7 insert into buckets select n;
    select p, count(*), sum(n) from parts group by p order by p;
    select sum(n) from buckets tablesample (bucket 2 out of 4);
"""
SLOW_ROWS = "select a.k, count(*) c, max(hash(a.n, b.n)) h from facts a, facts b where b.n < {} group by a.k"


class SparkEngineTest(ClusterCase):
    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.cluster = cls.enterClassContext(spark_cluster(cls.folder))

    def setUp(self):
        super().setUp()
        self.settings |= spark_settings(self.cluster)
        self.environment |= self.cluster.environment

    def make_tables(self):
        self.sql(TABLES.replace("${home}", str(self.home)), settings=LOCAL)

    def workers_at_work(self):
        programs = []
        for process in Path("/proc").glob("[0-9]*"):
            try:
                programs.append(os.readlink(process / "exe"))
            except OSError:
                continue
        return sum(path.startswith(str(self.folder)) and "hq-worker" in path for path in programs)

    def await_workers(self, process, wanted):
        while not wanted(self.workers_at_work()):
            self.assertIsNone(process.poll(), "the statement has ended too soon")
            time.sleep(0.02)

    def test_scripts(self):
        extra = run_scripts.Extra(as_options(self.settings), self.environment | {"TZ": run_scripts.TIME_ZONE})
        for script in run_scripts.find_scripts(SCRIPTS):
            with self.subTest(run_scripts.name_of(script)):
                self.assertEqual(run_scripts.check(HQSH, script, "default", extra=extra), "")

    def test_many_tasks_give_the_local_answers_warnings_and_errors(self):
        self.make_tables()
        self.environment["TZ"] = "Asia/Tokyo"
        self.settings["spark.executorEnv.TZ"] = "America/Lima"
        script = f"{QUERIES} select count(assert_true(n < 19000)) from facts"
        local = self.attempt("-e", script, settings=LOCAL)
        self.assertRegex(local[2], "(?s)WARNING: .*20000.*FAILED: .*assertion failed")
        self.assertEqual(self.attempt("-e", script, settings=MANY_TASKS), local)

    def test_random_queries_give_the_local_answers(self):
        chance = random.Random(1)
        self.sql(compare_queries.hive_tables(compare_queries.make_tables(chance)), settings=LOCAL)
        generator = compare_queries.QueryGenerator(chance)
        queries = [generator.query() for _ in range(RANDOM_QUERIES)]
        (self.home / "script").write_text("".join(f"{query};\n{compare_queries.END_COMMAND}\n" for query in queries))

        def answers(settings):
            settings = settings | {"hive.cli.errors.ignore": "true"}
            _, output, _ = self.attempt("-f", self.home / "script", settings=settings)
            return [sorted(answer.splitlines()) for answer in output.split(compare_queries.END_LINE)[:-1]]

        spread = {"hq.spark.task.bytes": "100", "hq.spark.shuffle.partitions": "3"}
        for query, local, on_spark in zip(queries, answers(LOCAL), answers(spread), strict=True):
            self.assertEqual(on_spark, local, query)

    def test_worker_is_killed_in_mid_query(self):
        self.make_tables()
        rows = SLOW_ROWS.format(20000)
        script = f"select count(*) from kinds; create table result as {rows}"
        settings = MANY_TASKS | {"hq.spark.task.bytes": "64kb", "spark.speculation": "true"}
        process = self.start("-e", script, settings=settings)
        process.stdout.readline()
        # By then some tasks have left output that goes with the worker.
        for _ in range(3):
            self.await_workers(process, lambda count: count == 2)
            self.await_workers(process, lambda count: count < 2)
        self.cluster.kill_worker()
        self.addCleanup(self.cluster.add_workers, 1)
        self.assertEqual(process.communicate(timeout=TIMEOUT_SECONDS), ("", ""))
        check = "select count(*), sum(c), sum(h) from ({}) r"
        self.assertEqual(*(self.sql(check.format(one), settings=LOCAL) for one in ("select * from result", rows)))

    def test_interrupt_stops_the_tasks_and_leaves_nothing(self):
        self.make_tables()
        endless = "select max(hash(a.n, b.n, c.n)) from facts a, facts b, facts c"
        process = self.start("-e", f"select count(*) from facts; create table t as {endless}", stdin=subprocess.PIPE)
        process.stdout.readline()
        for _ in range(50):
            self.await_workers(process, lambda count: count > 0)
            time.sleep(0.02)
        process.send_signal(signal.SIGINT)
        self.assertIn("ancelled", process.communicate(timeout=TIMEOUT_SECONDS)[1])
        self.assertEqual(self.workers_at_work(), 0)
        self.assertEqual(sorted(os.listdir(self.home / "warehouse")), [".hq", "bad", "facts", "kinds"])

    @unittest.skipUnless(MINIO.exists(), "MinIO comes from conda-forge")
    def test_example_job_on_s3(self):
        local = self.example_output(settings=LOCAL)
        self.sql("drop database shop cascade", settings=LOCAL)
        store = self.enterContext(Minio(self.home))
        self.environment |= store.environment()
        self.settings["hq.warehouse.data"] = store.root
        script = "source docs/examples/daily_revenue.hql; set hive.cli.print.header=false;"
        self.assertEqual(self.sql(script + "source docs/examples/to_parquet.hql"), local)

    def test_what_stays_local_needs_no_spark(self):
        self.make_tables()
        del self.environment["SPARK_HOME"]
        query = "select count(*) from facts"
        self.assertIn("SPARK_HOME is not set", self.failure(query))
        self.assertIn("spark.master is not set", self.failure(query, settings={"spark.master": ""}))
        self.assertEqual(self.sql(query, settings={"hq.spark.min.input.bytes": "1gb"}), "20000\n")
        (self.home / "list").write_text("")
        plugin = self.home / "initials.so"
        compiler = ["cc", "-shared", "-fPIC", "-Icore/plugins/include", "docs/examples/plugins/initials.c"]
        subprocess.run([*compiler, "-o", plugin], cwd=ROOT, check=True)
        own_function = f"create temporary function f as 'initials' using jar '{plugin}'; select count(f(s)) from facts"
        like_hive = {"hq.execution.engine": "", "hive.execution.engine": "spark"}
        for statement, settings, reason in (
            (query, like_hive | {"spark.master": ""}, "spark.master is not set"),
            (f"{query} where rand() < 2", like_hive, "rand may give other values"),
            ("select count(*) from (select transform(n) using 'cat' from facts) t", {}, "it has a TRANSFORM"),
            (own_function, {}, "it calls a function of a plug-in"),
            (f"{query} where not in_file(s, '{self.home}/list')", {}, "in_file reads a file"),
        ):
            status, output, errors = self.attempt("-e", statement, settings=settings)
            self.assertEqual((status, output), (0, "20000\n"))
            self.assertIn(f"runs locally and not on Spark: {reason}", errors)
        shutil.copy("/usr/share/zoneinfo/Asia/Tokyo", self.home / "zone.copy")
        self.assertIn("has no name", self.attempt("-e", query, environment={"TZ": f"{self.home}/zone.copy"})[2])
        self.assertIn("SPARK_HOME is not set", self.failure(query, environment={"TZ": ""}))

    def test_bad_master_is_named(self):
        errors = self.failure("create table t as select 1", settings={"spark.master": "nowhere"})
        self.assertRegex(errors, "Spark's driver has ended: .*Master must")
