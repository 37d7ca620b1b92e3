"""What UPDATE, DELETE and MERGE do to the files: which they touch, and that those lose nothing."""

import datetime
import gzip
import random
import unittest

import pyarrow as pa
import pyarrow.orc
import pyarrow.parquet
from shell_case import HQSH, ShellCase

HAS_MODULE = HQSH.resolve().with_name("libhq_columnar.so").exists()
COMMAS = "row format delimited fields terminated by ','"
CSV = "row format serde 'org.apache.hadoop.hive.serde2.OpenCSVSerde'"
JSON = "row format serde 'org.openx.data.jsonserde.JsonSerDe'"


class ChangeCase(ShellCase):
    def setUp(self):
        super().setUp()
        self.folder = self.home / "files"
        self.folder.mkdir()

    def create(self, columns, storage, properties="'a'='b'"):
        self.succeed(
            f"drop table if exists t; create external table t ({columns}) {storage} location '{self.folder}' "
            f"tblproperties ({properties})"
        )

    def succeed(self, statements):
        done = self.hqsh("-S", "-e", statements)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def refuse(self, statement, reason):
        before = self.files()
        done = self.hqsh("-S", "-e", statement)
        self.assertNotEqual(done.returncode, 0)
        self.assertIn(reason, done.stderr)
        self.assertEqual(self.files(), before)

    def files(self):
        found = (path for path in self.folder.rglob("*") if path.is_file())
        return {str(path.relative_to(self.folder)): path.read_bytes() for path in found}


class TextTest(ChangeCase):
    def edited(self, content, statements, name="data"):
        (self.folder / name).write_bytes(content)
        self.succeed(statements)
        return self.files()[name]

    def test_only_the_files_concerned_are_replaced(self):
        self.create("id int", COMMAS)
        for name, text in {"a": "1\n2\n", "b": "3\n", "deep/c": "4\n5\n", "d": "6\n"}.items():
            self.write(f"files/{name}", text)
        self.write("files/.a.crc", "of the old bytes")
        (self.folder / "a").chmod(0o600)
        untouched = (self.folder / "b").stat().st_ino
        self.succeed("delete from t where id in (1, 5, 6)")
        self.assertEqual(self.files(), {"a": b"2\n", "b": b"3\n", "deep/c": b"4\n"})
        self.assertEqual((self.folder / "b").stat().st_ino, untouched)
        self.assertEqual((self.folder / "a").stat().st_mode & 0o777, 0o600)

    def test_all_but_the_updated_fields_stays(self):
        self.create("id int, n int, s string", COMMAS, "'skip.header.line.count'='1', 'skip.footer.line.count'='1'")
        content = b"\xef\xbb\xbfKey,N\r\n01,n/a,x,more\r\n2,+2,\xff\r\n\r\n3\r\n4,4,4\r\ntotal"
        self.assertEqual(
            self.edited(content, "update t set s = 'new' where id in (1, 3); delete from t where id = 4"),
            b"\xef\xbb\xbfKey,N\r\n01,n/a,new,more\r\n2,+2,\xff\r\n\r\n3,\\N,new\r\ntotal",
        )
        self.succeed("delete from t")
        self.assertEqual(self.files(), {"data": b"\xef\xbb\xbfKey,N\r\ntotal"})

    def test_an_emptied_last_line_stays_a_row(self):
        self.create("s string", COMMAS)
        self.assertEqual(self.edited(b"a\nb", "update t set s = '' where s = 'b'"), b"a\n\n")

    def test_a_large_compressed_file_keeps_its_codec(self):
        self.create("id int, s string", COMMAS)
        content = gzip.compress("".join(f"{n},row\n" for n in range(200_000)).encode())
        statements = "delete from t where id % 7 = 0; update t set s = id where id % 1000 = 1"
        expected = "".join(f"{n},{n if n % 1000 == 1 else 'row'}\n" for n in range(200_000) if n % 7)
        self.assertEqual(gzip.decompress(self.edited(content, statements, "data.gz")).decode(), expected)

    def test_an_encoding_stays(self):
        self.create("id int, s string", COMMAS, "'serialization.encoding'='windows-1252'")
        self.assertEqual(self.edited(b"1,\xe9\n2,x\n", "update t set s = '€' where id = 2"), b"1,\xe9\n2,\x80\n")
        (self.folder / "data").write_bytes(b"1,\x81\n2,x\n")
        self.refuse("delete from t where id = 2", "no characters")

    def test_csv_keeps_its_quotes_and_line_breaks(self):
        self.create("id string, s string", CSV, "'hq.csv.multiline'='true'")
        content = b'1,"a\n""b""",more\n2,"c,\nd"\n3,e\n'
        statements = "update t set id = 'x\"y' where id = '1'; delete from t where id = '2'"
        self.assertEqual(self.edited(content, statements), b'"x""y","a\n""b""",more\n3,e\n')
        self.create("id string, s string", CSV)
        (self.folder / "data").write_bytes(b'1,"open,more\n')
        self.refuse("update t set s = 'x'", "ends within quotes")

    def test_json_keeps_other_members_and_skipped_lines(self):
        self.create("id int, list array<int>, s string", JSON, "'ignore.malformed.json'='true'")
        content = b'broken\n{"ID": 1, "list": [1, 2], "own": {"s": 1.50}}\n{"id": 2}\n{"id":3,"s":"a\\"b"}\n'
        statements = "delete from t where id = 2; update t set list = array(id), s = 'x'"
        self.assertEqual(
            self.edited(content, statements),
            b'broken\n{"ID": 1, "list": [1], "own": {"s": 1.50},"s":"x"}\n{"id":3,"s":"x","list":[3]}\n',
        )

    def test_a_serde_without_an_editor_must_write_back_the_same_bytes(self):
        self.create(
            "id string",
            "row format serde 'org.apache.hadoop.hive.contrib.serde2.RegexSerDe' with serdeproperties "
            "('input.regex'='<(.*)>.*', 'output.format.string'='<%1$s>')",
        )
        self.assertEqual(self.edited(b"<1>\n<2>\n", "update t set id = 'x' where id = '2'"), b"<1>\n<x>\n")
        (self.folder / "data").write_bytes(b"<1> remark\n<2>\n")
        self.refuse("delete from t where id = '2'", "would not write the other rows back")


class StoredSchemaTest(ChangeCase):
    def test_columns_that_the_table_does_not_declare_stay(self):
        formats = ["avro", "rcfile", "sequencefile", *(["orc", "parquet"] if HAS_MODULE else [])]
        wide = "id int, s string, own struct<a:int,b:string>"
        for name in formats:
            with self.subTest(name):
                self.create(wide, f"stored as {name}")
                self.succeed("insert overwrite table t select id, 'old', named_struct('a', id, 'b', 'kept') "
                             "from (select explode(array(1, 2, 3)) id) ids")
                self.create("id int, s string", f"stored as {name}")
                self.succeed("delete from t where id = 1; update t set s = 'new' where id = 2")
                self.create(wide, f"stored as {name}")
                self.assertEqual(
                    self.succeed("select * from t"), '2\tnew\t{"a":2,"b":"kept"}\n3\told\t{"a":3,"b":"kept"}\n'
                )

    def test_avro_refuses_where_neither_schema_holds_all(self):
        self.create("id int, own int", "stored as avro")
        self.succeed("insert into t values (1, 2)")
        self.create("id int, added int", "stored as avro")
        self.refuse("update t set added = 1", "no room")

    def test_binary_records_with_more_fields_are_not_updated(self):
        binary = "row format serde 'org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe' stored as sequencefile"
        self.create("id int, own int", binary)
        self.succeed("insert into t values (1, 2)")
        self.create("id int", binary)
        self.refuse("update t set id = 5", "holds more")

    @unittest.skipUnless(HAS_MODULE, "built without Parquet and ORC")
    def test_parquet_instants_stay_instants(self):
        moments = [datetime.datetime(2024, 11, 3, hour, 30, tzinfo=datetime.UTC) for hour in (8, 9, 12)]
        rows = pa.table({"id": [1, 2, 3], "at": pa.array(moments, pa.timestamp("us", "UTC"))})
        pyarrow.parquet.write_table(rows, self.folder / "data")
        self.create("id bigint, `at` timestamp", "stored as parquet")
        self.environment["TZ"] = "America/Los_Angeles"
        self.succeed("update t set `at` = '2024-01-01 00:00:00' where id = 3")
        self.environment["TZ"] = "UTC"
        self.assertEqual(
            self.succeed("select `at` from t"), "2024-11-03 08:30:00\n2024-11-03 09:30:00\n2024-01-01 08:00:00\n"
        )

    @unittest.skipUnless(HAS_MODULE, "built without Parquet and ORC")
    def test_columns_that_are_matched_by_position_stay_so(self):
        pyarrow.orc.write_table(pa.table({"_col0": [1, 2]}), self.folder / "data")
        self.create("id bigint, a string, b string", "stored as orc")
        self.succeed("update t set b = 'x' where id = 2")
        self.assertEqual(self.succeed("select * from t"), "1\tNULL\tNULL\n2\tNULL\tx\n")


class ModelTest(ChangeCase):
    def random_step(self, chance, rows):
        """A statement, which is also applied to `rows`."""
        modulus, rest, step = chance.randint(2, 40), chance.randint(0, 1), chance.randint(1, 9)
        kind = chance.choice(["update", "delete", "merge"])
        if kind == "merge":
            for key in range(rest, 9000, modulus):
                if key not in rows:
                    rows[key] = step
                elif rows[key] % 3 == 0:
                    del rows[key]
                else:
                    rows[key] += step
            return (
                f"merge into m using (select k from numbers where k % {modulus} = {rest}) s on id = k "
                f"when matched and n % 3 = 0 then delete when matched then update set n = n + {step} "
                f"when not matched then insert values (k, {step}, k % 3)"
            )
        low = chance.randint(0, 6000)
        for key in [key for key in rows if key % modulus == rest and key > low]:
            if kind == "delete":
                del rows[key]
            else:
                rows[key] += step
        action = "delete from m" if kind == "delete" else f"update m set n = n + {step}"
        return f"{action} where id % {modulus} = {rest} and id > {low}"

    def test_random_changes_agree_with_a_model(self):
        self.succeed("create table numbers as select k from (select posexplode(split(space(8999), ' ')) as (k, v)) p")
        formats = ["textfile", "avro", "rcfile", "sequencefile", *(["orc", "parquet"] if HAS_MODULE else [])]
        for seed, name in enumerate(formats):
            with self.subTest(name):
                chance = random.Random(seed)
                rows = {key: key for key in range(8000)}
                statements = [
                    "set hive.exec.dynamic.partition.mode=nonstrict",
                    "set hq.split.bytes=4096; set hq.batch.rows=30; set orc.row.index.stride=100; drop table m",
                    f"create table m (id int, n int) partitioned by (p int) stored as {name}",
                    "insert into m partition (p) select k, k, k % 3 from numbers where k < 8000",
                    *(self.random_step(chance, rows) for _ in range(10)),
                    "select id, n from m order by id",
                ]
                expected = "".join(f"{key}\t{value}\n" for key, value in sorted(rows.items()))
                self.assertTrue(self.succeed(";".join(statements)) == expected)


class MaterializedViewTest(ChangeCase):
    def is_outdated(self):
        lines = self.succeed("describe formatted v").splitlines()
        return next(line for line in lines if line.startswith("Outdated for Rewriting:")).split()[-1] == "Yes"

    def test_a_file_of_another_program_outdates_it(self):
        self.create("id int", COMMAS)
        self.succeed("create materialized view v stored as textfile as select count(*) n from t")
        self.succeed("analyze table t compute statistics")
        self.assertFalse(self.is_outdated())
        self.write("files/late", "1\n")
        self.assertTrue(self.is_outdated())
        self.assertEqual(self.succeed("select count(*) n from t; select * from v"), "1\n0\n")
        self.succeed("alter materialized view v rebuild")
        self.assertFalse(self.is_outdated())

    def test_show_create_makes_it_again(self):
        self.create("id int, s string", COMMAS)
        self.write("files/data", "1,a\n")
        self.succeed("create materialized view v disable rewrite comment 'c' partitioned on (id) stored as rcfile "
                     "as select * from t")
        text = self.succeed("show create table v")
        self.assertEqual(self.succeed(f"drop materialized view v; {text}; select * from v"), "a\t1\n")
        self.assertEqual(self.succeed("show create table v"), text)
