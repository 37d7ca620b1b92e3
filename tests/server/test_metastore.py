"""The metastore's protocol, through a client that was generated from Hive's own definitions; and the import."""

import socket
import subprocess
from contextlib import closing

from daemon import HQD, HQSH, TIMEOUT_SECONDS, DaemonCase
from pymetastore.hive_metastore import ThriftHiveMetastore, ttypes
from thrift.protocol.TBinaryProtocol import TBinaryProtocol
from thrift.Thrift import TApplicationException
from thrift.transport.TSocket import TSocket
from thrift.transport.TTransport import TBufferedTransport


def text_table(database, name, keys=(), location=None, kind="MANAGED_TABLE", column_type="int"):
    storage = ttypes.StorageDescriptor(
        cols=[ttypes.FieldSchema("N", column_type, "a number")],
        location=location,
        inputFormat="org.apache.hadoop.mapred.TextInputFormat",
        outputFormat="org.apache.hadoop.hive.ql.io.HiveIgnoreKeyTextOutputFormat",
        serdeInfo=ttypes.SerDeInfo(serializationLib="org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe"),
    )
    keys = [ttypes.FieldSchema(key, "string") for key in keys]
    return ttypes.Table(name, database, "carol", sd=storage, partitionKeys=keys, parameters={}, tableType=kind)


class MetastoreCase(DaemonCase):
    services = ("metastore",)

    def setUp(self):
        transport = TBufferedTransport(TSocket("127.0.0.1", self.daemon.ports["metastore"]))
        transport.open()
        self.enterContext(closing(transport))
        self.client = ThriftHiveMetastore.Client(TBinaryProtocol(transport))


class ProtocolTest(MetastoreCase):
    def test_databases(self):
        self.client.create_database(ttypes.Database("Shop", "orders", parameters={"team": "a"}, ownerName="carol"))
        with self.assertRaises(ttypes.AlreadyExistsException):
            self.client.create_database(ttypes.Database("shop"))
        with self.assertRaises(ttypes.InvalidObjectException):
            self.client.create_database(ttypes.Database("../up"))
        self.assertEqual(self.client.get_databases("sh*|none"), ["shop"])
        shop = self.client.get_database("@hive#shop")
        self.assertEqual((shop.locationUri, shop.ownerName), (f"file:{self.daemon.warehouse}/shop.db", "carol"))
        shop.parameters["team"] = "b"
        self.client.alter_database("shop", shop)
        self.assertIn("{team=b}", self.daemon.sql("describe database extended shop"))
        self.client.create_table(text_table("shop", "t"))
        with self.assertRaises(ttypes.InvalidOperationException):
            self.client.drop_database("shop", True, False)
        self.client.drop_database("shop", True, True)
        with self.assertRaises(ttypes.NoSuchObjectException):
            self.client.get_database("shop")
        self.assertFalse((self.daemon.warehouse / "shop.db").exists())

    def test_tables(self):
        self.client.create_table(text_table("default", "Made"))
        with self.assertRaises(ttypes.AlreadyExistsException):
            self.client.create_table(text_table("default", "made"))
        self.daemon.sql("insert into made values (1); grant select on made to user bob")
        table = self.client.get_table("default", "made")
        self.assertEqual((table.owner, table.sd.cols), ("carol", [ttypes.FieldSchema("n", "int", "a number")]))
        table.tableName = "renamed"
        table.sd.cols.append(ttypes.FieldSchema("tags", "map<string,array<decimal(5,2)>>"))
        self.client.alter_table("default", "made", table)
        self.assertEqual(self.daemon.sql("set hq.run.as=bob; select * from renamed"), "1\tNULL\n")
        with self.assertRaises(ttypes.NoSuchObjectException):
            self.client.get_table("default", "made")
        folder = self.daemon.warehouse / "renamed"
        self.client.drop_table("default", "renamed", False)
        self.assertEqual((self.client.get_tables("default", "renamed"), len(list(folder.iterdir()))), ([], 1))
        self.client.create_table(text_table("default", "renamed"))
        self.client.drop_table("default", "renamed", True)
        self.assertFalse(folder.exists())

    def test_what_hq_defined(self):
        self.daemon.sql("""
            create database own;
            create table own.t (a int, b string not null, primary key (a, b) disable novalidate) comment 'why'
              clustered by (a) sorted by (b desc) into 4 buckets;
            create view own.v as select a from own.t""")
        table = self.client.get_table_req(ttypes.GetTableRequest("own", "t")).table
        self.assertEqual((table.sd.numBuckets, table.sd.sortCols), (4, [ttypes.Order("b", 0)]))
        self.assertEqual(self.client.get_tables_by_type("own", ".*", "VIRTUAL_VIEW"), ["v"])
        self.assertEqual(self.client.get_table("own", "v").viewExpandedText, "select a from own.t")
        summaries = self.client.get_table_meta("own", "*", ["MANAGED_TABLE"])
        self.assertEqual([(one.tableName, one.comments) for one in summaries], [("t", "why")])
        keys = self.client.get_primary_keys(ttypes.PrimaryKeysRequest("own", "t")).primaryKeys
        self.assertEqual([(key.column_name, key.key_seq) for key in keys], [("a", 1), ("b", 2)])
        rules = self.client.get_not_null_constraints(ttypes.NotNullConstraintsRequest("hive", "own", "t"))
        self.assertEqual([(rule.column_name, rule.enable_cstr) for rule in rules.notNullConstraints], [("b", True)])

    def test_partitions(self):
        self.client.create_table(text_table("default", "p", ["day", "city"]))
        added = [ttypes.Partition(values, "default", "p") for values in (["1", "a/b"], ["1", "c"], ["2", "c"])]
        self.assertEqual(self.client.add_partitions(added), 3)
        with self.assertRaises(ttypes.AlreadyExistsException):
            self.client.add_partitions([ttypes.Partition(["3", "c"], "default", "p"), added[0]])
        self.assertEqual(self.client.get_partition_names_ps("default", "p", ["", "c"], -1)[1], "day=2/city=c")
        self.assertEqual(len(self.client.get_partitions("default", "p", 2)), 2)
        [first] = self.client.get_partitions_by_names("default", "p", ["day=1/city=a%2Fb", "day=3/city=c"])
        self.assertEqual(first.sd.location, f"file:{self.daemon.warehouse}/p/day=1/city=a%2Fb")

        elsewhere = self.home / "elsewhere"
        elsewhere.mkdir()
        (elsewhere / "rows").write_text("5\n")
        first.sd.location = f"file://{elsewhere}"
        self.client.alter_partition("default", "p", first)
        self.client.rename_partition("default", "p", ["2", "c"], ttypes.Partition(["4", "d"], "default", "p"))
        self.assertTrue(self.client.drop_partition("default", "p", ["1", "c"], True))
        with self.assertRaises(ttypes.NoSuchObjectException):
            self.client.get_partition("default", "p", ["1", "c"])
        self.assertEqual(
            self.daemon.sql("show partitions p; select * from p"), "day=1/city=a%2Fb\nday=4/city=d\n5\t1\ta/b\n"
        )

    def test_filters(self):
        self.daemon.sql("""
            create table f (x int) partitioned by (n int, s string, d date);
            alter table f add partition (n=-1, s='apple', d='2024-01-31') partition (n=9, s="it's", d='2024-02-01')
              partition (n=10, s='a.b', d='2024-12-01');
            set hive.exec.dynamic.partition.mode=nonstrict;
            insert into f partition (n, s, d) select 0, null, 'z', null""")
        null = "__HIVE_DEFAULT_PARTITION__"
        for text, expected in {
            "": ["-1", "10", "9", null],
            "n > 9": ["10"],
            "9 >= N": ["-1", "9"],
            "n != 9": ["-1", "10"],
            "n = -1 or n = 9 and s = 'none'": ["-1"],
            "(n = -1 or n = 9) and s <> 'apple'": ["9"],
            's = "it\'s"': ["9"],
            "n between 0 and 9": ["9"],
            "n not between 0 and 9": ["-1", "10"],
            "(n) in (9, 10)": ["10", "9"],
            "n not in (9)": ["-1", "10"],
            's like "a.*"': ["-1", "10"],
            's like ".*p.*e"': ["-1"],
            "d >= 2024-02-01": ["10", "9"],
            "d < date '2024-02-01'": ["-1"],
        }.items():
            with self.subTest(text):
                found = self.client.get_partitions_by_filter("default", "f", text, -1)
                self.assertEqual([partition.values[0] for partition in found], expected)
        self.assertEqual(self.client.get_num_partitions_by_filter("default", "f", "n < 10"), 2)
        for text in ("x = 1", "n = 'one'", "n =", "s = 'open", "n = 1 n", "(" * 100_000):
            with self.subTest(text[:20]), self.assertRaisesRegex(ttypes.MetaException, "Invalid partition filter"):
                self.client.get_partitions_by_filter("default", "f", text, -1)

    def test_bad_definitions_are_refused(self):
        plugged = text_table("default", "bad")
        plugged.sd.serdeInfo.parameters = {"hq.serde.plugin": str(self.home / "x.so")}
        for table in (
            text_table("default", "../bad"),
            text_table("default", "bad", keys=["n"]),
            text_table("default", "bad", column_type="array<"),
            text_table("default", "bad", location=f"{self.daemon.warehouse}/.hq/catalog"),
            text_table("default", "bad", location="relative"),
            text_table("default", "bad", kind="VIRTUAL_VIEW"),
            plugged,
        ):
            with self.subTest(table), self.assertRaises(ttypes.InvalidObjectException):
                self.client.create_table(table)
        self.assertEqual(self.client.get_tables("default", "*bad"), [])

    def test_unknown_calls_and_garbage_harm_nobody(self):
        with self.assertRaisesRegex(TApplicationException, "does not support"):
            self.client.get_role_names()
        huge_list = b"\x80\x01\x00\x01\x00\x00\x00\x0eadd_partitions\x00\x00\x00\x00\x0f\x00\x01\x0c\x7f\xff\xff\xff"
        for garbage in (b"GET / HTTP/1.1\r\n\r\n", huge_list):
            with socket.create_connection(("127.0.0.1", self.daemon.ports["metastore"]), TIMEOUT_SECONDS) as peer:
                peer.sendall(garbage)
                self.assertEqual(peer.recv(100), b"")
        self.assertIn("default", self.client.get_all_databases())


class ImportTest(MetastoreCase):
    def run_program(self, program, *arguments):
        command = [program, "--warehouse", self.home / "second", *arguments]
        environment = self.daemon.environment
        return subprocess.run(
            command, env=environment, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False
        )

    def test_definitions_are_copied_and_files_stay(self):
        days = " ".join(f"partition (day={day})" for day in range(2, 352))
        self.daemon.sql(f"""
            create database shop comment 'orders';
            use shop;
            create table cities (name string, primary key (name) disable novalidate);
            create table sales (amount decimal(5,2) default 1.5BD, city string references cities (name) disable)
              partitioned by (day int) stored as avro;
            insert into sales partition (day=1) values (2.25, 'Oslo');
            alter table sales add {days};
            create view total as select sum(amount) from sales""")
        handled = text_table("shop", "handled")
        handled.parameters["storage_handler"] = "com.example.Handler"
        self.client.create_table(handled)
        self.client.create_table(text_table("shop", "moved", location=f"{self.home}/old/t", kind="EXTERNAL_TABLE"))
        (self.home / "new/t").mkdir(parents=True)
        (self.home / "new/t/rows").write_text("3\n")

        source = ("--import-metastore", f"thrift://127.0.0.1:{self.daemon.ports['metastore']}")
        done = self.run_program(HQD, *source, "--import-location", f"file:{self.home}/old={self.home}/new")
        expected = [
            "imported shop.cities",
            "failed shop.handled: The storage handler com.example.Handler is not supported",
            "imported shop.moved",
            "imported shop.sales with 351 partitions",
            "imported shop.total",
            "4 imported, 0 already there, 1 failed",
        ]
        self.assertEqual((done.returncode, done.stdout.splitlines()), (1, expected))

        def sql(script):
            return self.run_program(HQSH, "-S", "-e", script).stdout

        self.assertEqual(sql("select * from shop.total; select * from shop.moved"), "2.25\n3\n")
        created = sql("show create table shop.sales")
        for part in ("CREATE EXTERNAL TABLE", "DEFAULT 1.5BD", "REFERENCES", f"{self.daemon.warehouse}/shop.db/sales"):
            self.assertIn(part, created)

        self.client.drop_table("shop", "handled", True)
        again = self.run_program(HQD, *source)
        self.assertEqual(
            (again.returncode, again.stdout.splitlines()[-1]), (0, "0 imported, 4 already there, 0 failed")
        )
        self.assertEqual(sql("drop database shop cascade; show databases"), "default\n")
        self.assertEqual(self.daemon.sql("select * from shop.total"), "2.25\n")

    def test_a_bad_address_is_an_error(self):
        done = self.run_program(HQD, "--import-metastore", "127.0.0.1")
        self.assertEqual(done.returncode, 2)
        self.assertIn("thrift://HOST:PORT", done.stderr)
