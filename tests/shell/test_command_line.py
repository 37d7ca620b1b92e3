"""Options, start-up files and the sources of statements."""

from shell_case import ROOT, TIMEOUT_SECONDS, ShellCase


class Sources(ShellCase):
    def test_several_texts_share_a_session(self):
        self.assertEqual(self.output("-e", "set hivevar:x=2; select 1", "-e", "select ${x};"), "1\n2\n")

    def test_file_with_windows_line_ends_and_a_byte_order_mark(self):
        self.write("job.hql", "\ufeff-- it's a; comment\r\nset a.b=c;\r\nselect\r\n'${hiveconf:a.b};';\r\n")
        self.assertEqual(self.output("-f", "job.hql"), "c;\n")

    def test_piped_statements_run_as_they_arrive(self):
        process = self.start()
        for number in "12":
            process.stdin.write(f"select\n{number};\n")
            process.stdin.flush()
            self.assertEqual(process.stdout.readline(), f"{number}\n")
        self.assertEqual(process.communicate("select 3", timeout=TIMEOUT_SECONDS), ("3\n", ""))

    def test_quit_in_a_sourced_file_ends_the_session(self):
        self.write("inner.hql", "select 1; quit; select 2;")
        self.assertEqual(self.output("-e", "source inner.hql; select 3"), "1\n")

    def test_example_job_can_be_run_again(self):
        for _ in range(2):
            rows = self.output("-f", "docs/examples/daily_revenue.hql", cwd=ROOT).splitlines()
            self.assertEqual(rows[:2], ["day\tcity\torders\trevenue\tplace", "2024-03-01\tOslo\t2\t30.75\t1"])
            self.assertEqual(rows[-1], "2024-03-02\tunknown\t1\t4.50\t3")


class Options(ShellCase):
    def test_every_spelling_of_a_variable(self):
        options = ["-d", "a=1", "--define", "b=2", "--hivevar", "c=x=y,z", "-hivevar", "d=", "-de=5"]
        options += ["-hiveconf", "f=6", "--hiveconf=g=7", "--service", "cli"]
        self.environment["H"] = "8"
        text = "select '${a} ${b} ${hivevar:c} [${d}] ${e} ${hiveconf:f} ${hiveconf:g} ${env:H} ${system:user.home}'"
        self.assertEqual(self.output(*options, "-e", text), f"1 2 x=y,z [] 5 6 7 8 {self.home}\n")

    def test_database(self):
        self.output("-e", "create database shop")
        self.assertEqual(self.output("--database", "shop", "-e", "select current_database()"), "shop\n")
        done = self.hqsh("--database", "missing", "-e", "select 1")
        self.assertEqual((done.returncode, done.stdout), (1, ""))

    def test_verbose_prints_each_statement(self):
        self.assertEqual(self.output("-v", "-e", "select 1; select 2"), "select 1\n1\nselect 2\n2\n")

    def test_bad_command_lines(self):
        for arguments in (["--nope"], ["job.hql"], ["-d", "x"], ["-e", "a", "-f", "b"], ["--outputformat", "xml"]):
            with self.subTest(arguments):
                done = self.hqsh(*arguments)
                self.assertEqual(done.returncode, 2)
                self.assertIn("hqsh --help", done.stderr)


class StartUp(ShellCase):
    def test_hiverc_runs_unless_an_init_file_is_given(self):
        self.write(".hiverc", "set from=hiverc;")
        self.write("init.hql", "set from=init;")
        self.assertEqual(self.output("-e", "set from"), "from=hiverc\n")
        self.assertEqual(self.output("-i", "init.hql", "-e", "set from"), "from=init\n")

    def test_site_file_is_outranked_by_the_command_line_and_survives_reset(self):
        properties = "".join(f"<property><name>{name}</name><value>site</value></property>" for name in "ab")
        site = self.write("conf/hive-site.xml", f"<configuration>{properties}</configuration>")
        self.environment["HIVE_CONF_DIR"] = str(site.parent)
        text = "set a=session; reset; set a; set b"
        self.assertEqual(self.output("--hiveconf", "b=option", "-e", text), "a=site\nb=option\n")
        self.assertEqual(self.output("-e", "reset -d a; set a"), "a is undefined\n")

    def test_site_file_names_the_warehouse(self):
        values = {"root": "${system:user.home}/tables", "hive.metastore.warehouse.dir": "${root}/${env:TZ}"}
        properties = "".join(f"<property><name>{n}</name><value>{v}</value></property>" for n, v in values.items())
        site = self.write("conf/hive-site.xml", f"<configuration>{properties}</configuration>")
        self.environment["HIVE_CONF_DIR"] = str(site.parent)
        self.command = self.command[:1]
        self.output("-e", "create table t (a int)")
        self.assertTrue((self.home / "tables/UTC/t").is_dir())

    def test_malformed_site_file(self):
        self.environment["HIVE_CONF_DIR"] = str(self.write("conf/hive-site.xml", "<configuration>\n<a>").parent)
        done = self.hqsh("-e", "select 1")
        self.assertEqual(done.returncode, 1)
        self.assertIn("hive-site.xml is not XML", done.stderr)

    def test_default_warehouse_is_in_the_data_folder(self):
        self.command = self.command[:1]
        self.output("-e", "create table t (a int)")
        self.assertTrue((self.home / ".local/share/hq/warehouse/t").is_dir())

    def test_whitelist_limits_commands_but_not_hiveql(self):
        whitelist = ["--hiveconf", "hive.security.command.whitelist=set"]
        self.assertEqual(self.output(*whitelist, "-e", "set a=1; reload function; select 1"), "1\n")
        self.assertIn("Insufficient privileges to execute dfs", self.hqsh(*whitelist, "-e", "dfs -ls .").stderr)

    def test_processes_share_a_warehouse(self):
        self.output("-e", "create table t (a int)")
        writers = [self.start("-e", f"insert into t values ({number})") for number in range(1, 7)]
        for writer in writers:
            self.assertEqual(writer.communicate(timeout=TIMEOUT_SECONDS), ("", ""))
        self.assertEqual(self.output("-e", "select count(*), sum(a) from t"), "6\t21\n")
