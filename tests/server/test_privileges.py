"""Privileges and the guard on the host, as clients of HiveServer2's protocol meet them."""

from clients import pyhive, rows
from daemon import Daemon, DaemonCase, temporary_home
from pyhive.exc import OperationalError


class PrivilegeCase(DaemonCase):
    services = ("hs2",)
    users = True
    arguments = ("--hiveconf", "fs.s3a.secret.key=hidden-value")

    def setUp(self):
        self.admin, self.alice, self.bob = (
            self.enterContext(pyhive(self.daemon, user)) for user in ("admin", "alice", "bob")
        )

    def assert_denied(self, connection, statement, reason):
        with self.subTest(statement):
            with self.assertRaises(OperationalError) as caught:
                rows(connection, statement)
            self.assertRegex(str(caught.exception), f"Permission denied: .*{reason}")
            self.assertIn("42000", str(caught.exception))


class GrantTest(PrivilegeCase):
    def test_a_grant_and_its_revocation_reach_an_open_session(self):
        rows(self.alice, "create table pay as select 7 amount")
        self.assert_denied(self.bob, "select * from pay", "user bob lacks SELECT on table default.pay")
        rows(self.alice, "grant select on pay to user bob")
        self.assertEqual(rows(self.bob, "select * from pay"), [(7,)])
        self.assert_denied(self.bob, "insert into pay values (8)", "lacks INSERT")
        self.assert_denied(self.bob, "drop table pay", "does not own")
        rows(self.alice, "revoke select on pay from user bob")
        self.assert_denied(self.bob, "select * from pay", "lacks SELECT")
        self.assertEqual(rows(self.admin, "select * from pay"), [(7,)])

    def test_a_view_hides_its_table(self):
        rows(self.alice, "create table people as select 'Ada' name, 36 age")
        rows(self.alice, "create view names as select name from people")
        self.assert_denied(self.bob, "select * from names", "lacks SELECT on view")
        rows(self.alice, "grant select on names to user bob")
        self.assertEqual(rows(self.bob, "select * from names"), [("Ada",)])
        self.assert_denied(self.bob, "create view ages as select age from people", "WITH GRANT OPTION")

    def test_listings(self):
        rows(self.admin, "create role auditors")
        rows(self.admin, "grant auditors to user bob with admin option")
        rows(self.alice, "create table books (n int)")
        rows(self.alice, "grant select on books to role auditors with grant option")

        def listed(connection, statement, time_column):
            found = rows(connection, statement)
            self.assertTrue(all(row[time_column].endswith("0") for row in found))
            return [row[:time_column] + row[time_column + 1 :] for row in found]

        granted = ("default", "books", "", "", "auditors", "ROLE", "SELECT", "true", "alice")
        owned = [
            ("default", "books", "", "", "alice", "USER", privilege, "true", "alice")
            for privilege in ("DELETE", "INSERT", "SELECT", "UPDATE")
        ]
        self.assertEqual(listed(self.alice, "show grant on table books", 8), [*owned, granted])
        self.assertEqual(listed(self.bob, "show grant on books", 8), [granted])
        self.assertEqual(listed(self.bob, "show grant role auditors on all", 8), [granted])
        self.assertEqual(
            listed(self.bob, "show role grant user bob", 2), [("auditors", "true", "admin"), ("public", "false", "")]
        )
        self.assertEqual(listed(self.bob, "show principals auditors", 5), [("bob", "USER", "true", "admin", "USER")])
        self.assertEqual(rows(self.admin, "show current roles"), [("admin",), ("public",)])
        self.assert_denied(self.alice, "show grant user bob", "only an administrator")

    def test_grants_outlast_the_daemon(self):
        home = self.enterContext(temporary_home())
        with Daemon(home, ["hs2"], users=True) as daemon, pyhive(daemon) as admin:
            for statement in ("create table t as select 1", "create role r", "grant r to user bob"):
                rows(admin, statement)
            rows(admin, "grant select on t to role r")
        with (
            Daemon(home, ["hs2"], users=True) as daemon,
            pyhive(daemon, "bob") as bob,
            pyhive(daemon, "alice") as alice,
        ):
            self.assertEqual(rows(bob, "select * from t"), [(1,)])
            self.assert_denied(alice, "select * from t", "lacks SELECT")


class HostTest(PrivilegeCase):
    def test_each_way_to_the_host_is_refused(self):
        mark = self.home / "mark"
        note = self.home / "note.txt"
        note.write_text("private\n")
        rows(self.bob, "create table lines (line string)")
        for statement in (
            f"!touch {mark}",
            f"source {note}",
            f"dfs -touchz {mark}",
            f"dfs -cat {note}",
            f"select transform(1) using 'touch {mark}'",
            f"from (select 1 n) t map n using 'touch {mark}'",
            f"add file {note}",
            f"add jar {note}",
            f"add plugin {note}",
            f"delete file {note}",
            "compile `int x;` as c named x.c",
            "create function f as 'com.example.F'",
            f"create temporary function f as 'com.example.F' using jar '{note}'",
            "select reflect('java.lang.Math', 'abs', -1)",
            "select JAVA_METHOD('java.lang.Math', 'abs', -1)",
            "select reflect2('a', 'length')",
            f"select in_file('private', '{note}')",
            f"create table checked (s string check (in_file(s, '{note}')))",
            "select '${env:HOME}'",
            "select '${system:user.home}'",
            "select '${hiveconf:fs.s3a.secret.key}'",
            "set env:HOME",
            "set fs.s3a.secret.key",
            "set system:user.name=admin",
            f"set hq.spill.dir={self.home}",
            "set hiveconf:hive.exec.script.wrapper=touch",
            f"set hive.added.jars.path={note}",
            f"set hive.aux.jars.path={note}",
            "set hive.table.parameters.default=hq.serde.plugin=/x.so",
            "set hive.users.in.admin.role=bob",
            "reset -d hq.spill.dir",
            f"load data local inpath '{note}' into table lines",
            f"load data inpath '{self.daemon.warehouse}/.hq/catalog' into table lines",
            f"create external table outside (line string) location '{self.home}'",
            f"insert overwrite local directory '{mark}' select 1",
            f"export table lines to '{mark}'",
            f"backup catalog to '{mark}'",
        ):
            self.assert_denied(self.bob, statement, "only an administrator may")
        self.assertFalse(mark.exists())
        self.assertEqual(rows(self.bob, "select count(*) from lines"), [(0,)])

    def test_an_administrator_reaches_it(self):
        note = self.home / "open.txt"
        note.write_text("seen\n")
        self.assertEqual(rows(self.admin, f"dfs -cat {note}"), [("seen",)])
        self.assertEqual(rows(self.admin, "select '${env:HOME}'"), [(str(self.home),)])
        self.assertEqual(rows(self.admin, "select transform('x') using 'cat' as c"), [("x",)])
        rows(self.admin, "set role none")
        self.assert_denied(self.admin, f"dfs -cat {note}", "only an administrator")

    def test_nobody_becomes_another_user(self):
        self.assert_denied(self.bob, "set hq.run.as=admin", "only a local session")
        self.assert_denied(self.bob, "set role admin", "does not belong")
        self.assert_denied(self.bob, "grant admin to user bob", "ADMIN OPTION")

    def test_settings_given_at_login_are_guarded(self):
        for name in ("hq.spill.dir", "set:hiveconf:hq.spill.dir", "hq.run.as"):
            with self.subTest(name), self.assertRaisesRegex(OperationalError, "Permission denied"):
                pyhive(self.daemon, "bob", configuration={name: "admin"})

    def test_the_list_of_settings_hides_the_host(self):
        rows(self.bob, "set hive.exec.dynamic.partition.mode=nonstrict")
        seen = "\n".join(line for (line,) in rows(self.bob, "set -v"))
        self.assertIn("hive.exec.dynamic.partition.mode=nonstrict", seen)
        self.assertNotRegex(seen, "hidden-value|env:|system:")

    def test_links_are_followed(self):
        warehouse = self.daemon.warehouse
        rows(self.alice, "create table private as select 1 n")
        rows(self.bob, "create table loaded (n int)")
        (warehouse / "out").symlink_to(self.home)
        (warehouse / "alias").symlink_to(warehouse / "private")
        (warehouse / "dangling").symlink_to(self.home / "missing")
        (warehouse / "box").mkdir()
        (warehouse / "box/users").symlink_to(self.home / "users")
        for name, reason in (
            ("out", "not inside the warehouse"),
            ("out/new/folder", "not inside the warehouse"),
            ("dangling/x", "not inside the warehouse"),
            ("alias", "table default.private"),
            ("box", "holds a link"),
        ):
            self.assert_denied(self.bob, f"create external table e (n int) location '{warehouse}/{name}'", reason)
        self.assert_denied(self.bob, f"load data local inpath '{warehouse}/box/u*' into table loaded", "not inside")
        self.assert_denied(self.bob, "create table `out` (n int)", "is a link")


class ClusterSettingTest(PrivilegeCase):
    def test_only_an_administrator_chooses_the_cluster(self):
        for connection, message in ((self.bob, "spark.master is not set"), (self.admin, "SPARK_HOME is not set")):
            for setting in ("hq.execution.engine=spark", "hq.spark.min.input.bytes=0", "spark.master=local"):
                connection.cursor().execute(f"set {setting}")
            self.assertEqual(rows(connection, "select '${hiveconf:spark.master}'"), [("local",)])
            with self.assertRaisesRegex(OperationalError, message):
                rows(connection, "select count(*) from (select explode(array(1, 2))) t")

    def test_a_secret_is_in_no_answer_and_no_log(self):
        cursor = self.admin.cursor()
        cursor.execute("set fs.s3a.session.token=hidden-value")
        self.assertNotIn("hidden-value", "".join(cursor.fetch_logs()))
        self.assertNotIn("hidden-value", str(rows(self.admin, "set")))
        self.assertEqual(rows(self.admin, "set fs.s3a.secret.key"), [("fs.s3a.secret.key=***",)])

    def test_only_an_administrator_substitutes_a_secret(self):
        self.assert_denied(self.bob, "select '${hiveconf:fs.s3a.encryption.key}'", "encryption.key")
