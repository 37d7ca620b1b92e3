"""Spark with hqd as its catalog. One Spark serves all tests."""

import json
import os
import subprocess
from pathlib import Path

from daemon import ROOT, DaemonCase

SPARK_PYTHON = ROOT / ".cache/spark/bin/python"


class SparkTest(DaemonCase):
    services = ("metastore",)

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        job = Path(__file__).with_name("spark_job.py")
        command = [SPARK_PYTHON, job, str(cls.daemon.ports["metastore"]), cls.daemon.warehouse]
        environment = os.environ | {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_DIRS": str(cls.home), "TZ": "UTC"}
        environment["PYSPARK_PYTHON"] = str(SPARK_PYTHON)
        environment.pop("SPARK_HOME", None)
        cls.log = cls.home / "spark.log"
        streams = {
            "stdin": subprocess.PIPE,
            "stdout": subprocess.PIPE,
            "stderr": cls.enterClassContext(cls.log.open("w")),
        }
        cls.job = cls.enterClassContext(subprocess.Popen(command, cwd=cls.home, env=environment, text=True, **streams))

    def attempt(self, statement):
        print(json.dumps(statement), file=self.job.stdin, flush=True)
        answer = self.job.stdout.readline()
        self.assertTrue(answer, self.log.read_text()[-3000:])
        return json.loads(answer)

    def spark(self, script):
        """The rows of the last statement."""
        for statement in script.split(";"):
            answer = self.attempt(statement)
            self.assertIsInstance(answer, list, statement)
        return answer

    def test_spark_reads_what_hq_wrote(self):
        self.daemon.sql("""
            create database shop;
            use shop;
            set hive.exec.dynamic.partition.mode=nonstrict;
            create table sales (amount decimal(7,2), tags array<string>) partitioned by (day date, n int, city string)
              stored as parquet;
            insert into sales partition (day, n, city)
              select 1.5, array('a'), '2024-03-01', 9, 'Oslo'
              union all select 2.25, array('b'), '2024-03-02', 10, 'a/b';
            create table cities row format delimited fields terminated by ',' as select 'Oslo' city, 7 size;
            create view large as select city from cities where size > 5""")
        self.assertEqual(
            self.spark("select * from shop.sales where day > date '2024-03-01' and n in (3, 10) and city like 'a%'"),
            [["2.25", ["b"], "2024-03-02", 10, "a/b"]],
        )
        self.assertEqual(self.spark("select amount from shop.sales join shop.large using (city)"), [["1.50"]])
        self.assertEqual([row[1] for row in self.spark("show tables in shop")], ["cities", "large", "sales"])

        self.spark("insert into shop.cities values ('Lyon', 5)")
        self.assertEqual(self.daemon.sql("select sum(size) from shop.cities"), "12\n")

    def test_hq_reads_what_spark_created(self):
        self.spark("""
            create database lake;
            create table lake.events (id bigint, at timestamp, info struct<kind:string>, day string)
              using parquet partitioned by (day);
            insert into lake.events values (1, timestamp '2024-03-01 10:00:00', struct('click'), 'mon'),
              (2, null, null, 'tue');
            create table lake.notes (note string) partitioned by (k int) stored as orc;
            insert into lake.notes partition (k=1) values ('one');
            create view lake.ids as select id from lake.events""")
        self.assertEqual(
            self.daemon.sql(
                "select * from lake.events order by id; select * from lake.notes; select sum(id) from lake.ids"
            ),
            '1\t2024-03-01 10:00:00\t{"kind":"click"}\tmon\n2\tNULL\tNULL\ttue\none\t1\n3\n',
        )
        self.daemon.sql("insert into lake.events partition (day='wed') (id) values (3)")
        self.assertEqual(self.spark("refresh table lake.events; select id from lake.events where day = 'wed'"), [[3]])

    def test_spark_alters_and_drops(self):
        self.spark("""
            create database work;
            create table work.t (n int) partitioned by (p string) stored as textfile;
            insert into work.t values (1, 'a'), (2, 'b');
            alter table work.t add partition (p='c');
            alter table work.t partition (p='a') rename to partition (p='z');
            alter table work.t drop partition (p='b');
            alter table work.t add columns (m int);
            alter table work.t rename to work.u""")
        self.assertEqual(self.daemon.sql("show partitions work.u; select * from work.u"), "p=c\np=z\n1\tNULL\tz\n")
        self.assertIn("ALREADY_EXISTS", self.attempt("create table work.u (n int)"))
        self.assertIn("NOT_FOUND", self.attempt("select * from work.t"))
        self.spark("drop database work cascade")
        self.assertNotIn("work", self.daemon.sql("show databases"))
        self.assertFalse((self.daemon.warehouse / "work.db").exists())

    def test_a_table_that_only_spark_understands_is_refused(self):
        self.spark("create table own_format (n int) using json")
        self.assertIn("Spark", self.daemon.hqsh("-e", "select * from own_format").stderr)
