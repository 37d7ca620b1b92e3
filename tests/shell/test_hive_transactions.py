"""The base and delta folders of Hive's transactional tables, laid out here with pyarrow."""

import unittest

import pyarrow as pa
import pyarrow.orc
from test_row_changes import HAS_MODULE, ChangeCase

ROW = pa.struct([("id", pa.int32()), ("s", pa.string())])
EVENT = pa.schema(
    [
        ("operation", pa.int32()),
        ("originalTransaction", pa.int64()),
        ("bucket", pa.int32()),
        ("rowId", pa.int64()),
        ("currentTransaction", pa.int64()),
        ("row", ROW),
    ]
)
NONE_ABORTED = "'hq.aborted.write.ids'=''"


def bucket_code(bucket=0, statement=0):
    return 1 << 29 | bucket << 16 | statement


def inserts(write, ids, code=None):
    return [(0, write, code or bucket_code(), row, write, {"id": n, "s": f"s{n}"}) for row, n in enumerate(ids)]


def delete(write, original, row, code=None):
    return (2, original, code or bucket_code(), row, write, None)


class FolderCase(ChangeCase):
    def ids(self, condition="true"):
        return [int(line) for line in self.output("-e", f"select id from t where {condition} order by id").split()]

    def abort(self, ids):
        self.succeed(f"alter table t set tblproperties ('hq.aborted.write.ids'='{ids}')")


class InsertOnlyTest(FolderCase):
    def setUp(self):
        super().setUp()
        self.succeed(
            f"create table t (id int) location '{self.folder}' tblproperties ('transactional'='true', "
            f"'transactional_properties'='insert_only', {NONE_ABORTED})"
        )
        self.write("files/000000_0", "1\n")
        self.write("files/delta_0000001_0000001_0000/000000_0", "2\n")
        self.write("files/delta_0000003_0000003_0000/HIVE_UNION_SUBDIR_1/000000_0", "3\n")

    def test_a_base_replaces_all_before_it(self):
        self.assertEqual(self.ids(), [1, 2, 3])
        (self.folder / "base_0000002").mkdir()
        self.assertEqual(self.ids(), [3])
        self.abort("2, 3")
        self.assertEqual(self.ids(), [1, 2])

    def test_a_compacted_base_counts_even_if_its_last_write_was_aborted(self):
        self.write("files/base_0000003/000000_0", "1\n2\n")
        self.write("files/base_0000003/_metadata_acid", "{}")
        self.write("files/000000_0", "9\n")
        self.abort("3")
        self.assertEqual(self.ids(), [1, 2])

    def test_deltas_warn_until_the_aborted_writes_are_named(self):
        self.succeed("alter table t unset tblproperties ('hq.aborted.write.ids')")
        self.assertIn("whether the deltas", self.hqsh("-S", "-e", "select * from t").stderr)
        self.refuse("set hq.strict.data=true; create table copy as select * from t", "whether the deltas")

    def test_folders_of_a_plain_table_may_have_such_names(self):
        self.write("plain/base_20240101/a", "1\n")
        self.write("plain/base_20240102/a", "2\n")
        self.succeed(f"drop table t; create table t (id int) location '{self.home}/plain'")
        self.assertEqual(self.ids(), [1, 2])


@unittest.skipUnless(HAS_MODULE, "built without Parquet and ORC")
class FullAcidTest(FolderCase):
    def setUp(self):
        super().setUp()
        self.create("id int, s string", "stored as orc", NONE_ABORTED)

    def events(self, folder, events, name="bucket_00000", version="2"):
        (self.folder / folder).mkdir(exist_ok=True)
        if version:
            self.write(f"files/{folder}/_orc_acid_version", version)
        table = pa.Table.from_pylist([dict(zip(EVENT.names, event, strict=True)) for event in events], EVENT)
        pyarrow.orc.write_table(table, self.folder / folder / name, stripe_size=1024, batch_size=100)

    def plain(self, name, ids):
        (self.folder / name).parent.mkdir(exist_ok=True)
        pyarrow.orc.write_table(pa.table({"id": pa.array(ids, pa.int32())}), self.folder / name)

    def test_deletes_apply_across_base_deltas_and_statements(self):
        self.events("delta_0000001_0000001_0000", inserts(1, [99]))
        self.events("base_0000002", inserts(1, [1, 2]) + inserts(2, [3]), version="\0\0\0\2")
        self.events("base_0000002", inserts(1, [4], bucket_code(1)), "bucket_00001")
        self.events("delta_0000003_0000003_0000", inserts(3, [5]))
        self.events("delta_0000003_0000003_0001", inserts(3, [6], bucket_code(0, 1)))
        self.events("delete_delta_0000003_0000003_0001", [delete(3, 1, 0)])
        self.events("delete_delta_0000004_0000004_0000", [delete(4, 3, 0, bucket_code(0, 1))])
        self.assertEqual(self.output("-e", "select s, id from t order by id"), "s2\t2\ns3\t3\ns4\t4\ns5\t5\n")
        self.assertEqual(self.output("-e", "select count(*) from t"), "4\n")
        self.abort("3")
        self.assertEqual(self.ids(), [1, 2, 3, 4])

    def test_a_file_of_many_stripes_is_split(self):
        self.events("base_0000001", inserts(1, range(20_000)))
        self.events("delete_delta_0000002_0000002_0000", [delete(2, 1, row) for row in range(10, 19_990)])
        query = "set hq.split.bytes=2048; select count(*), sum(id) from t where id > 4"
        self.assertEqual(self.output("-e", query), f"15\t{sum(range(5, 10)) + sum(range(19_990, 20_000))}\n")

    def test_compacted_ranges_replace_what_they_cover(self):
        self.events("delta_0000001_0000001_0000", inserts(1, [1, 2]))
        self.events("delete_delta_0000002_0000002_0000", [delete(2, 1, 0)])
        self.events("delta_0000003_0000003_0000", inserts(3, [3]))
        self.events("delta_0000004_0000004_0000", inserts(4, [4]))
        self.events("delta_0000001_0000003_v0000007", inserts(1, [1, 2]) + inserts(3, [3]))
        self.refuse("select * from t", "compaction is not finished")
        self.events("delete_delta_0000001_0000003_v0000007", [delete(2, 1, 0)])
        self.assertEqual(self.ids(), [2, 3, 4])
        self.events("delta_0000003_0000004", inserts(3, [3]) + inserts(4, [4]))
        self.refuse("select * from t", "overlap")

    def test_rows_without_ids_are_numbered_through_their_bucket(self):
        self.plain("000000_0", [1, 2])
        self.plain("000000_0_copy_10", [3])
        self.plain("000000_0_copy_2", [4, 5])
        self.plain("000001_0", [6, 7])
        self.plain("delta_0000001_0000001_0002/000000_0", [8, 9])
        deletes = [delete(2, 0, 3), delete(2, 0, 1, bucket_code(1)), delete(2, 1, 0, bucket_code(0, 2))]
        self.events("delete_delta_0000002_0000002_0000", deletes)
        self.assertEqual(self.ids(), [1, 2, 3, 5, 6, 9])
        self.assertEqual(self.ids("id > 3"), [5, 6, 9])
        (self.folder / "000000_0_copy_2").rename(self.folder / "part-0")
        self.refuse("select * from t", "gives no bucket")
        (self.folder / "part-0").unlink()
        self.refuse("select * from t", "original files lack")

    def test_an_empty_base_hides_the_original_files(self):
        self.plain("000000_0", [1])
        self.write("files/base_0000001/_orc_acid_version", "2")
        self.assertEqual(self.ids(), [])

    def test_what_the_files_leave_open_is_refused(self):
        self.events("delta_0000001_0000001_0000", inserts(1, [1]))
        for name, reason in {
            "delta_0000002_0000011/bucket_00000_flush_length": "stream",
            "delta_0000001_0000001_0000/bucket_00000_1": "several attempts",
            "delta_x/bucket_00000": "its name does not say",
        }.items():
            path = self.write(f"files/{name}", "x")
            self.refuse("select * from t", reason)
            path.unlink()
        (self.folder / "delta_x").rmdir()
        self.write("files/delta_0000001_0000001_0000/_orc_acid_version", "3")
        self.refuse("select * from t", "_orc_acid_version")

    def test_the_updates_of_hive_2_are_refused(self):
        self.events("base_0000001", inserts(1, [1]), version=None)
        self.events("delta_0000002_0000002_0000", [(1, 1, bucket_code(), 0, 2, {"id": 2})], version=None)
        self.refuse("select * from t limit 1", "Hive 1 and 2")

    def test_a_file_of_events_is_not_read_alone(self):
        self.events("delta_0000001_0000001_0000", inserts(1, [1]))
        self.succeed(f"alter table t set location '{self.folder}/delta_0000001_0000001_0000'")
        self.refuse("select * from t", "apart from the base and delta folders")

    def test_only_an_overwrite_writes_there(self):
        self.events("base_0000001", inserts(1, [1, 2]))
        self.events("delete_delta_0000002_0000002_0000", [delete(2, 1, 0)])
        self.succeed("create table other stored as orc as select * from t")
        for statement in [
            "insert into t values (3, 'x')",
            "update t set s = 'x'",
            "delete from t",
            "merge into t using (select 7 k) o on id = k when not matched then insert values (k, '')",
            f"load data local inpath '{self.home}/warehouse/other' into table t",
            f"load data inpath '{self.folder}' into table other",
            f"export table t to '{self.home}/exported'",
        ]:
            self.refuse(statement, "which hq only reads")
        self.succeed("insert overwrite table t select * from t; update t set id = id + 10")
        self.assertEqual(self.ids(), [12])
        self.assertEqual(list(self.files()), ["000000_0"])
