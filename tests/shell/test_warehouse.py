"""The trash, full disks, read-only and damaged warehouses, and those of each catalog format."""

import os
import shlex
import shutil
import subprocess
import tarfile

from shell_case import ROOT, ShellCase


class TrashTest(ShellCase):
    def trash(self):
        folder = self.home / "warehouse/.hq/trash"
        return sorted("/".join(path.relative_to(folder).parts[1:]) for path in folder.rglob("000000_0"))

    def test_what_is_dropped_or_truncated_is_kept_and_can_be_loaded_again(self):
        self.output(
            "-e",
            "create table a as select 1 n; drop table a; create table b as select 2 n; truncate table b;"
            "create table c (n int) partitioned by (day int); insert into c partition (day=1) values (3);"
            "alter table c drop partition (day=1);"
            "create database d; create table d.e as select 4 n; drop database d cascade",
        )
        self.assertEqual(self.trash(), ["a/000000_0", "b/000000_0", "c/day=1/000000_0", "d.db/e/000000_0"])
        self.assertFalse((self.home / "warehouse/d.db").exists())
        (folder,) = self.home.glob("warehouse/.hq/trash/*/a")
        self.assertEqual(self.output("-e", f"load data inpath '{folder}' into table b; select * from b"), "1\n")

    def test_what_is_purged_is_not_kept(self):
        self.output(
            "-e",
            "create table a as select 1 n; drop table a purge;"
            "create table c (n int) partitioned by (day int); insert into c partition (day=1) values (3);"
            "alter table c drop partition (day=1) purge;"
            "create database d; create table d.e tblproperties ('auto.purge'='true') as select 4 n;"
            "drop database d cascade; create temporary table f as select 5 n; drop table f;"
            "set fs.trash.interval=0; create table g as select 6 n; drop table g",
        )
        self.assertEqual(list(self.home.rglob("000000_0")), [])

    def test_an_external_table_keeps_its_files_even_with_purge(self):
        rows = self.write("data/rows", "1\n")
        self.output("-e", f"create external table t (n int) location '{rows.parent}'; drop table t purge")
        self.assertEqual(rows.read_text(), "1\n")


class FullDiskTest(ShellCase):
    LARGE = "select repeat('x', 100000) from (select explode(split(space(99), ' '))) numbers"

    def test_a_limit_on_the_size_of_files_fails_the_statement(self):
        self.output("-e", "create table t as select 'old' s")
        self.command = ["prlimit", "--fsize=1000000", *self.command]
        done = self.hqsh("-e", f"insert overwrite table t {self.LARGE}")
        self.assertEqual(done.returncode, 1)
        self.assertIn("File too large", done.stderr)
        self.assertEqual(os.listdir(self.home / "warehouse/t"), ["000000_0"])
        self.assertEqual(self.output("-e", "select * from t"), "old\n")

    def test_a_full_disk_can_be_read_and_freed(self):
        warehouse = self.home / "warehouse"
        warehouse.mkdir()
        # A small file system that only this test's processes see.
        private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
        mount = f"mount -t tmpfs -o size=4m none {warehouse}"
        if subprocess.run([*private, mount], capture_output=True, check=False).returncode != 0:
            self.skipTest("this user cannot mount a file system of its own")
        hqsh = shlex.join(map(str, [*self.command, "-S", "-e"]))
        self.command = private
        done = self.hqsh(
            f"""{mount}
            {hqsh} "create table t as select 'old' s; create table large as select space(1000000) s"
            {hqsh} "insert overwrite table t {self.LARGE}"
            cat /dev/zero > {warehouse}/.filler 2> /dev/null
            {hqsh} "insert overwrite table t values ('new')"
            {hqsh} "select * from t; drop table large purge; insert into t values ('more'); select * from t"
            {hqsh} "check catalog" """
        )
        self.assertEqual(done.stdout, "old\nold\nmore\n", done.stderr)
        self.assertEqual(done.stderr.count("No space left on device"), 2, done.stderr)


class CatalogTest(ShellCase):
    def test_a_read_only_warehouse_can_be_read_and_backed_up(self):
        self.output("-e", "create table t (n int) partitioned by (day int); insert into t partition (day=1) select 7")
        subprocess.run(["chmod", "-R", "a-w", self.home / "warehouse"], check=True)
        if os.geteuid() == 0:
            self.command = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override", *self.command]
        statements = "show tables; select sum(n) from t; select * from t; check catalog; backup catalog to 'backup'"
        self.assertEqual(self.output("-e", statements), "t\n7\n7\t1\n")
        for statement in ["drop table t", "insert into t partition (day=2) select 8", "lock table t shared"]:
            self.assertIn("is read-only for this process", self.hqsh("-e", statement).stderr)

    def test_a_damaged_catalog_is_restored_from_a_backup(self):
        self.output("-e", "create table t as select 7 n; backup catalog to 'backup'")
        self.write("warehouse/.hq/catalog/data.mdb", "damage" * 10000)
        self.assertIn("RESTORE CATALOG", self.hqsh("-e", "show tables").stderr)
        shutil.rmtree(self.home / "warehouse/.hq/catalog")
        damaged = self.write("damaged", (self.home / "backup").read_text().replace("int", "itn"))
        self.assertIn("is damaged", self.hqsh("-e", f"restore catalog from '{damaged}'").stderr)
        self.assertEqual(self.output("-e", "restore catalog from 'backup'; check catalog; select * from t"), "7\n")

    def test_the_catalog_outgrows_its_map_under_another_process(self):
        reader = self.start()

        def ask(statement):
            reader.stdin.write(statement + ";\n")
            reader.stdin.flush()
            return reader.stdout.readline()

        self.assertEqual(ask("show databases"), "default\n")
        views = "".join(f"create view v{n} comment '{'x' * 4_000_000}' as select {n};" for n in range(6))
        self.output(stdin=views)
        self.assertEqual(ask("select * from v5"), "5\n")
        self.assertEqual(ask("create table t as select 6; select * from t"), "6\n")

    def test_a_warehouse_of_each_format_is_read_and_written(self):
        archives = sorted((ROOT / "tests/warehouses").glob("format-*.tar.gz"))
        self.assertTrue(archives)
        for archive in archives:
            name = archive.name.removesuffix(".tar.gz")
            with self.subTest(name), tarfile.open(archive) as files:
                files.extractall(self.home / name)
                self.command[-1] = self.home / name / "warehouse"
                printed = self.output("-f", archive.with_name(f"{name}.hql"), cwd=self.home / name)
                self.assertEqual(printed, archive.with_name(f"{name}.out").read_text())
