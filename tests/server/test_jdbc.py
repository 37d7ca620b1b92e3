"""Hive's own JDBC driver and beeline, of the releases 3.1 and 4."""

import shlex
import subprocess
import unittest
from pathlib import Path

from clients import make_certificate
from daemon import ROOT, TIMEOUT_SECONDS, Daemon, temporary_home
from jars import class_path

# These programs are short, so starting fast matters most.
JAVA_OPTIONS = ["-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Dfile.encoding=UTF-8"]
BEELINE_LIBRARIES = (
    "net.sf.supercsv:super-csv:2.2.0",
    "commons-cli:commons-cli:1.5.0",
    "commons-io:commons-io:2.16.1",
    "commons-lang:commons-lang:2.6",
    "org.apache.commons:commons-lang3:3.14.0",
    "com.fasterxml.jackson.core:jackson-core:2.16.1",
    "org.apache.hadoop:hadoop-client-api:3.3.6",
    "org.apache.hadoop:hadoop-client-runtime:3.3.6",
)
HTTP = ";transportMode=http;httpPath=cliservice"

SHOP = """
create database shop;
use shop;
create table customers (id int, constraint pk primary key (id) disable novalidate) comment 'who buys';
create table orders (id int not null, customer int, total decimal(10,2) comment 'in euros', note varchar(20),
  placed timestamp, tags array<string>,
  constraint fk foreign key (customer) references customers (id) disable novalidate)
  partitioned by (day date);
insert into orders partition (day='2024-03-05')
  select 1, null, 12.5, "it's é", '2024-03-05 01:02:03.5', array('a', 'b');
create view big_orders as select id from orders where total > 100;
"""

BEELINE_SCRIPT = """\
create temporary table t (a int, b string);
insert into t values (1, 'one'), (2, null);
select a, b, ${hivevar:v} v from t order by a;
!primarykeys customers
!connect URL admin admin-secret
select count(*) n from shop.orders;
select * from nowhere;
"""


class Hive3Test(unittest.TestCase):
    driver = ("org.apache.hive:hive-jdbc:3.1.3:standalone",)
    beeline = ("org.apache.hive:hive-beeline:3.1.3", "jline:jline:2.14.6", *BEELINE_LIBRARIES)
    beeline_java = ("java",)

    def setUp(self):
        self.home = Path(self.enterContext(temporary_home())).resolve()

    def start(self, name, *arguments):
        daemon = self.enterContext(Daemon(self.home, ["hs2"], arguments, users=True, warehouse=self.home / name))
        daemon.sql(SHOP)
        return f"jdbc:hive2://localhost:{daemon.ports['hs2']}/shop"

    def java_words(self, jars, *arguments):
        return [*JAVA_OPTIONS, f"-Duser.home={self.home}", "-cp", class_path(*jars), *arguments]

    def execute(self, *command):
        options = {"capture_output": True, "encoding": "utf-8", "stdin": subprocess.DEVNULL, "cwd": self.home}
        return subprocess.run(command, timeout=2 * TIMEOUT_SECONDS, check=False, **options)

    def test_jdbc(self):
        certificate, key = make_certificate(self.home)
        store = self.home / "trusted.jks"
        keytool = ["keytool", "-importcert", "-noprompt", "-storetype", "JKS", "-storepass", "public"]
        subprocess.run([*keytool, "-file", certificate, "-keystore", store], check=True, capture_output=True)
        plain = self.start("plain")
        secure = self.start("secure", "--tls-certificate", certificate, "--tls-key", key)
        secure += f";ssl=true;sslTrustStore={store};trustStorePassword=public"
        urls = [f"{url}{transport}?five=5#seven=7" for url in (plain, secure) for transport in ("", HTTP)]
        done = self.execute("java", *self.java_words(self.driver, Path(__file__).with_name("JdbcCheck.java"), *urls))
        self.assertEqual((done.returncode, done.stdout.count("passed\n")), (0, 4), done.stderr[-3000:])

    def test_beeline(self):
        url = self.start("warehouse")
        (self.home / "script.hql").write_text(BEELINE_SCRIPT.replace("URL", url + HTTP))
        arguments = ["-u", url, "-n", "admin", "-p", "admin-secret", "--hivevar", "v=7", "--outputformat=csv2"]
        arguments = ["org.apache.hive.beeline.BeeLine", *arguments, "-f", "script.hql"]
        command = shlex.join(map(str, [*self.beeline_java, *self.java_words(self.driver + self.beeline, *arguments)]))
        # Beeline 4 does not start without a terminal.
        done = self.execute("script", "--quiet", "--return", "--command", f"{command} >rows", "/dev/null")
        report = done.stdout + done.stderr
        self.assertEqual(done.returncode, 2, report)
        printed = (self.home / "rows").read_text()
        self.assertRegex(printed, r"(?s)a,b,v\n1,one,7\n2,NULL,7\n.*,customers,id,1,pk\n.*n\n1\n", report)
        self.assertIn("Connected to: Apache Hive (version 3.1.3-hq-", report)
        self.assertIn("INFO  : Executing command", report)
        self.assertIn("(state=42S02,code=10001)", report)


class Hive4Test(Hive3Test):
    driver = ("org.apache.hive:hive-jdbc:4.0.1:standalone",)
    beeline = (
        "org.apache.hive:hive-beeline:4.2.1",
        "org.apache.hive:hive-common:4.2.1",
        "org.jline:jline:3.25.0",
        "com.google.guava:guava:22.0",
        "org.apache.thrift:libthrift:0.16.0",
        *BEELINE_LIBRARIES,
    )
    beeline_java = (ROOT / ".cache/java21/bin/java", "--enable-preview", "--enable-native-access=ALL-UNNAMED")

    @unittest.skipUnless(beeline_java[0].exists(), "needs Java 21, which tools/setup gets from conda-forge")
    def test_beeline(self):
        super().test_beeline()
