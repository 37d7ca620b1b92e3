"""Tables on S3 and HDFS."""

import itertools
import json
import os
import shutil
import threading
import time
import unittest

from cluster_case import TIMEOUT_SECONDS, ClusterCase, numbers
from servers import ACCESS_KEY, MINIO, SECRET_KEY, Hdfs, Minio, Proxy

# Every so many requests of a write are tried as the place of a fault.
STRIDE = int(os.environ.get("HQ_FAULT_STRIDE", "7"))
TWO_PARTITIONS = """
    set hive.exec.dynamic.partition.mode=nonstrict;
    drop table if exists t purge;
    create table t (n int) partitioned by (p string);
    insert into t partition (p) values (1, 'a'), (2, 'b');
"""
OVERWRITE = """
    set hive.exec.dynamic.partition.mode=nonstrict;
    insert overwrite table t partition (p) values (10, 'a'), (20, 'b'), (30, 'c')
"""
OLD_ROWS, NEW_ROWS = "1\ta\n2\tb\n", "10\ta\n20\tb\n30\tc\n"


class StoreTests:
    """What holds for either store."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        cls.store = cls.enterClassContext(cls.kind(cls.folder))

    def setUp(self):
        super().setUp()
        self.data = f"{self.store.root}/{self._testMethodName}"
        self.settings["hq.warehouse.data"] = self.data
        self.environment |= self.store.environment()
        self.proxy = self.enterContext(Proxy(self.store.port))
        self.proxied = self.store.environment(self.proxy.port)

    def rows(self):
        return self.sql("select * from t order by n")

    def test_example_job(self):
        local = self.example_output(settings={"hq.warehouse.data": ""})
        shutil.rmtree(self.home / "warehouse")
        self.assertEqual(self.example_output(), local)
        self.assertEqual(self.example_output(), local)
        self.assertEqual(os.listdir(self.home / "warehouse"), [".hq"])
        self.assertIn(f"{self.data}/shop.db/daily_revenue/day=2024-03-01", self.sql(f"dfs -ls -R {self.data}"))
        self.assertEqual(self.sql("check catalog"), "")

    def test_each_kind_of_write(self):
        odd = "x/y: 5% +é&?#"
        output = self.sql(f"""{TWO_PARTITIONS}
            insert into t partition (p) values (3, 'a'), (4, '{odd}');
            update t set n = n + 10 where n = 1; update t set n = n + 10 where n = 11;
            delete from t where n = 2;
            alter table t partition (p = 'a') rename to partition (p = 'z');
            alter table t rename to u;
            select * from u order by n;
            export table u to '{self.data}/export';
            import table v from '{self.data}/export';
            truncate table u partition (p = 'z');
            alter table v drop partition (p = '{odd}');
            select (select count(*) from u), (select count(*) from v);
            create external table e (n int) partitioned by (p string) location '{self.data}/u';
            msck repair table e;
            select * from e;
            drop table u; drop table v purge;
            select count(*) from e;
        """)
        self.assertRegex(output, r"^3\tz\n4\t.*\n21\tz\n1\t2\n")
        self.assertTrue(output.endswith(f"4\t{odd}\n0\n"), output)
        self.assertIn("4\n", self.sql(f"dfs -cat {self.data}/.hq-trash-*/u/p=x*/0*"))

    def test_load_and_dfs(self):
        (self.home / "rows").write_text("1\n2\n")
        self.assertEqual(
            self.sql(f"""
                create table t (n int);
                dfs -mkdir -p {self.data}/in;
                dfs -put {self.home}/rows {self.data}/in/a;
                dfs -cp {self.data}/in/a {self.data}/in/b;
                dfs -mv {self.data}/in/b {self.data}/in/c;
                load data inpath '{self.data}/in/a' into table t;
                load data inpath '{self.home}/rows' into table t;
                dfs -ls -C {self.data}/in/*;
                dfs -get {self.data}/in/c {self.home}/back;
                select sum(n) from t;
                insert overwrite directory '{self.data}/out' select max(n) from t;
                dfs -cat {self.data}/out/*;
            """),
            f"{self.data}/in/c\n6\n2\n",
        )
        self.assertEqual((self.home / "back").read_text(), "1\n2\n")
        self.assertFalse((self.home / "rows").exists())

    def test_data_folder_outlives_a_table_that_names_it(self):
        self.sql("create table t as select 1")
        script = f"create table whole (n int) location '{self.data}'; drop table whole purge"
        self.assertIn("holds the warehouse", self.attempt("-e", script)[2])
        other_spelling = self.data.replace(self.store.root, self.store.other_root)
        self.assertIn("holds the warehouse", self.failure(f"insert overwrite directory '{other_spelling}' select 2"))
        self.assertEqual(self.sql("select *, input__file__name from t"), f"1\t{self.data}/t/000000_0\n")

    def test_large_files_in_each_format(self):
        expected = f"200000\t{sum(range(200000))}\t200000\n"
        for kind in ("textfile", "parquet", "orc", "avro", "sequencefile"):
            with self.subTest(kind):
                rows = f"select n, sha2(cast(n as string), 256) as s from {numbers(200000)}"
                self.sql(f"create table t_{kind} stored as {kind} as {rows}")
                check = f"select count(*), sum(n), sum(if(s = sha2(cast(n as string), 256), 1, 0)) from t_{kind}"
                self.assertEqual(self.sql(check), expected)

    def test_avro_schema_on_the_store(self):
        schema = {"type": "record", "name": "visit", "fields": [{"name": "city", "type": "string"}]}
        (self.home / "visit.avsc").write_text(json.dumps(schema))
        script = f"""
            dfs -mkdir -p {self.data}/schemas;
            dfs -put {self.home}/visit.avsc {self.data}/schemas;
            create table t stored as avro tblproperties ('avro.schema.url' = '{self.data}/schemas/visit.avsc');
            insert into t values ('Oslo');
            select city from t;
        """
        self.assertEqual(self.sql(script), "Oslo\n")

    def test_passing_failures_are_retried(self):
        verdicts = itertools.cycle([None] * 5 + ["busy"] + [None] * 7 + ["refuse"] + [None] * 3 + ["lose"])
        self.proxy.decide = lambda *_: next(verdicts)
        output = self.sql(f"{TWO_PARTITIONS} {OVERWRITE}; select * from t order by n", environment=self.proxied)
        self.assertEqual(output, NEW_ROWS)

    def interrupt_write(self, at, kills):
        """The outcome of a write whose store, or whose process, is gone from its request number `at` on."""
        count = itertools.count()
        started = threading.Event()

        def decide(*_):
            number = next(count)
            if number == at and kills:
                started.wait()
                process.kill()
            return None if number < at else "lose" if number == at else "refuse"

        self.proxy.decide = decide
        process = self.start("-e", OVERWRITE, settings={"hq.store.attempts": "1"}, environment=self.proxied)
        started.set()
        _, errors = process.communicate(timeout=TIMEOUT_SECONDS)
        return process.returncode, errors, next(count) > at

    def test_write_is_whole_wherever_it_is_interrupted(self):
        seen = set()
        for kills in (False, True):
            rows = None
            for at in itertools.count(3 if kills else 0, STRIDE):
                if rows != OLD_ROWS:
                    self.sql(TWO_PARTITIONS)
                status, errors, was_interrupted = self.interrupt_write(at, kills)
                rows = self.rows()
                allowed = [NEW_ROWS] if status == 0 else [OLD_ROWS] if status > 0 else [OLD_ROWS, NEW_ROWS]
                self.assertIn(rows, allowed, f"request {at}: {errors}")
                self.assertTrue(status <= 0 or errors.startswith("FAILED: "), errors)
                seen.add((status == 0, rows))
                if not was_interrupted:
                    break
        self.assertLessEqual({(False, OLD_ROWS), (True, NEW_ROWS)}, seen)
        self.sql("create table later (n int)")
        self.assertNotRegex(self.sql(f"dfs -ls -R {self.data}"), r"\.hq-(staging|removed)")

    def test_readers_see_no_half_write(self):
        self.sql(TWO_PARTITIONS)
        writer = self.start("-e", f"{OVERWRITE};" * 5)
        seen = {self.rows()}
        deadline = time.monotonic() + TIMEOUT_SECONDS
        while writer.poll() is None:
            self.assertLess(time.monotonic(), deadline, "the writer does not end")
            seen.add(self.rows())
        self.assertEqual(writer.communicate(timeout=TIMEOUT_SECONDS), ("", ""))
        self.assertLessEqual(seen, {OLD_ROWS, NEW_ROWS})


@unittest.skipUnless(MINIO.exists(), "MinIO comes from conda-forge")
class S3Test(StoreTests, ClusterCase):
    kind = Minio

    def test_only_needed_columns_are_fetched(self):
        self.sql(f"create table t stored as parquet as select n, sha2(cast(n as string), 512) from {numbers(100000)}")
        size = int(self.sql(f"dfs -du -s {self.data}/t").split()[0])
        self.assertEqual(self.sql("select max(n) from t", environment=self.proxied), "99999\n")
        self.assertLess(self.proxy.bytes_fetched, size / 8)

    def test_listing_of_several_pages(self):
        (self.home / "many").mkdir()
        for number in range(1010):
            (self.home / f"many/{number}").write_text("1\n")
        self.sql(f"create table t (n int); load data local inpath '{self.home}/many' into table t")
        self.assertEqual(self.sql(f"dfs -count {self.data}/t").split()[1], "1010")

    def test_server_is_killed_in_mid_write(self):
        self.sql(TWO_PARTITIONS)

        def decide(method, path):
            if method == "PUT" and path.startswith(f"/lake/{self._testMethodName}/t/p%3Db/0"):
                self.store.kill()

        self.proxy.decide = decide
        self.assertIn("cannot be undone yet", self.failure(OVERWRITE, environment=self.proxied))
        self.assertIn("cannot be undone yet", self.failure("select * from t"))
        self.store.start()
        self.assertEqual(self.rows(), OLD_ROWS)

    def test_settings_outrank_variables_and_secrets_stay_hidden(self):
        wrong = {"AWS_SECRET_ACCESS_KEY": "wrong-secret-value"}
        self.assertRegex(self.failure("create table t (n int)", environment=wrong), "Cannot reach s3a://lake")
        script = f"""set fs.s3a.access.key={ACCESS_KEY}; set fs.s3a.secret.key={SECRET_KEY};
            create table t (n int); set; set -v; set fs.s3a.secret.key; set env:AWS_SECRET_ACCESS_KEY;
            explain extended select * from t; set fs.s3a.bucket.${{env:HOME}}.secret.key=a\\;secret-value;
            set fs.s3a.secret.key=
            {SECRET_KEY}; select nothing from t"""
        _, output, errors = self.attempt("-v", "-e", script, environment=wrong)
        self.assertIn("fs.s3a.secret.key=***\n", output)
        self.assertIn("Error 10004", errors)
        self.assertNotIn("secret-value", output + errors)
        self.assertNotIn(ACCESS_KEY, output + errors)

    def test_lack_of_the_right_to_delete_shows_before_the_commit(self):
        self.sql(TWO_PARTITIONS)
        self.proxy.decide = lambda method, _: "deny" if method in ("DELETE", "POST") else None
        self.assertIn("Cannot remove", self.failure(OVERWRITE, environment=self.proxied))
        self.assertEqual(self.sql("select * from t order by n", environment=self.proxied), OLD_ROWS)
        self.proxy.decide = lambda method, path: "deny" if method == "DELETE" and "/t/" in path else None
        self.assertIn("Cannot remove", self.failure("drop table t", environment=self.proxied))
        self.assertEqual(self.sql("select * from t order by n", environment=self.proxied), OLD_ROWS)

    def test_file_that_arrives_during_a_move_is_not_lost(self):
        self.sql("create table t as select 1")
        (self.home / "late").write_text("2\n")
        deliveries = [f"dfs -put {self.home}/late {self.data}/t"]

        def decide(method, path):
            if method == "PUT" and path.endswith("/u/000000_0") and deliveries:
                self.sql(deliveries.pop(), settings={"hq.warehouse.data": ""}, warehouse="other")

        self.proxy.decide = decide
        self.assertEqual(self.sql("alter table t rename to u; select * from u", environment=self.proxied), "1\n")
        self.assertEqual(self.sql(f"dfs -cat {self.data}/t/*"), "2\n")

    def test_name_that_is_too_long_holds_nothing_up(self):
        # MinIO takes this name, and refuses it with `_copy_1`.
        file = self.home / ("n" * 244)
        file.write_text("1\n")
        load = f"load data local inpath '{file}' into table t"
        self.sql(f"create table t (n int); {load}")
        self.assertNotIn("undone", self.failure(load))
        self.assertEqual(self.rows(), "1\n")

    def test_two_slashes_in_a_name_are_refused(self):
        self.sql("create table t as select 1 n")
        folder = f"<CommonPrefixes><Prefix>{self._testMethodName}/t//</Prefix></CommonPrefixes>"
        listing = f"<ListBucketResult><KeyCount>1</KeyCount>{folder}</ListBucketResult>".encode()
        self.proxy.decide = lambda _, path: listing if "delimiter=" in path else None
        self.assertIn("two slashes", self.failure("select * from t", environment=self.proxied))

    def test_tls(self):
        store = Minio(self.home)
        certificate = store.use_tls()
        self.enterContext(store)
        self.settings |= {"fs.s3a.endpoint": f"127.0.0.1:{store.port}", "hq.store.attempts": "1"}
        script = "create table t as select 5; select * from t"
        self.assertIn("certificate", self.failure(script))
        self.assertEqual(self.sql(script, environment={"AWS_CA_BUNDLE": str(certificate)}), "5\n")

    def test_bad_paths(self):
        for location, message in (
            ("s3a://no-such-bucket/t", "there is no such bucket"),
            ("s3://key:pass@lake/t", "cannot hold a user"),
            ("s3:///t", "name must follow"),
            ("gs://lake/t", "gs:// is not supported"),
        ):
            self.assertIn(message, self.failure(f"create external table t (n int) location '{location}'"))


@unittest.skipUnless(MINIO.exists(), "the module comes from conda-forge")
class HdfsTest(StoreTests, ClusterCase):
    kind = Hdfs

    def test_ways_to_name_the_cluster(self):
        self.sql("create table t as select 7 as n")
        folder = f"/{self._testMethodName}/t"
        service = {
            "dfs.ha.namenodes.pair": "down,up",
            "dfs.namenode.http-address.pair.down": f"127.0.0.1:{self.proxy.port}",
            "dfs.namenode.http-address.pair.up": f"127.0.0.1:{self.store.port}",
        }
        self.proxy.decide = lambda *_: "refuse"
        for root in ("hdfs://", "HDFS:", "hdfs://pair", f"webhdfs://127.0.0.1:{self.store.port}"):
            self.assertEqual(self.sql(f"dfs -cat {root}{folder}/*", settings=service), "7\n")

    def test_permissions_hold(self):
        self.sql("create table t (n int)")
        errors = self.failure("insert into t values (1)", environment={"HADOOP_USER_NAME": "guest"})
        self.assertIn("Permission denied: user=guest", errors)
