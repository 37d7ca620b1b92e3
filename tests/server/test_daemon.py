"""hqd as a process: its command line, users, log, TLS, limits and end."""

import base64
import http.client
import os
import random
import signal
import socket
import ssl
import struct
import subprocess
import threading
import unittest
from pathlib import Path

from clients import ENDLESS_QUERY, impyla, make_certificate, numbers, pyhive, rows
from daemon import HQD, TIMEOUT_SECONDS, USERS, Daemon, DaemonCase, temporary_home
from pyhive import hive
from pyhive.exc import OperationalError
from thrift.Thrift import TApplicationException
from thrift.transport.TTransport import TTransportException

ALICE = "Basic " + base64.b64encode(b"alice:alice-secret").decode()


def frame(payload):
    return struct.pack(">I", len(payload)) + payload


LOGIN = b"\x01" + frame(b"PLAIN") + b"\x02" + frame(b"\0alice\0alice-secret")
OPEN_SESSION = b"\x80\x01\x00\x01" + frame(b"OpenSession") + b"\0\0\0\0" + b"\x0c\x00\x01" + b"\x08\x00\x01\0\0\0\x09"


def answer_to(daemon, data, then_close=False):
    """All that hqd sends before it closes the connection."""
    received = b""
    with socket.create_connection(("127.0.0.1", daemon.ports["hs2"]), TIMEOUT_SECONDS) as client:
        try:
            client.sendall(data)
            if then_close:
                client.shutdown(socket.SHUT_WR)
            while piece := client.recv(65536):
                received += piece
        except TimeoutError:
            raise
        except OSError:
            pass
    return received


class ProcessTest(unittest.TestCase):
    def setUp(self):
        self.home = Path(self.enterContext(temporary_home())).resolve()

    def start(self, *arguments, **options):
        return self.enterContext(Daemon(self.home, ["hs2"], arguments, **options))

    def refusal(self, *arguments):
        command = [HQD, "--warehouse", self.home / "warehouse", *arguments]
        done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS, check=False)
        return done.returncode, done.stderr

    def assert_refused(self, status, message, *arguments):
        actual, errors = self.refusal(*arguments)
        self.assertEqual(actual, status, errors)
        self.assertIn(message, errors)

    def test_bad_command_lines(self):
        self.assert_refused(2, "--hs2-port takes a number from 0 to 65535", "--hs2-port", "70000")
        self.assert_refused(2, "go together", "--tls-key", "k")
        self.assert_refused(2, "Unexpected 'start'", "start")
        self.assert_refused(1, "Cannot read the certificate", "--tls-key", "k", "--tls-certificate", "c")
        self.assert_refused(1, "hq.task.slots", "--hiveconf", "hq.task.slots=many")
        self.assert_refused(1, "No such file", "--users", self.home / "none")
        (self.home / "md5").write_text("# users\nalice:$apr1$salt$0123456789abcdefghijkl\n")
        self.assert_refused(1, "line 2: expected USER:HASH with a bcrypt hash", "--users", self.home / "md5")

    def test_one_daemon_a_warehouse_and_a_port(self):
        daemon = self.start()
        self.assert_refused(1, "Another hqd is serving")
        port = str(daemon.ports["hs2"])
        self.assert_refused(1, "Address already in use", "--warehouse", self.home / "other", "--hs2-port", port)
        daemon.sql("select 'still here'")
        daemon.await_log("from=socket .*still here")

    def test_the_generated_password(self):
        with Daemon(self.home, ["hs2"]) as daemon:
            daemon.await_log("listening service=hs2 address=127.0.0.1 ")
            password, file = daemon.password, daemon.warehouse / ".hq/password"
            self.assertEqual((file.stat().st_mode & 0o777, len(password)), (0o600, 32))
            self.assertNotIn(password, "".join(daemon.log))
            self.assertRaises(TTransportException, pyhive, daemon, "hq", password[:-1])
            self.assertRaises(TTransportException, pyhive, daemon, "alice", password)
        with Daemon(self.home, ["hs2"]) as daemon, pyhive(daemon, "hq", password) as connection:
            self.assertEqual(rows(connection, "select current_user(), '${env:TZ}'"), [("hq", "UTC")])
        file.chmod(0o644)
        self.assert_refused(1, "open to other users")

    def test_a_changed_users_file_counts_at_once(self):
        daemon = self.start(users=True)
        with pyhive(daemon, "bob") as connection:
            self.assertEqual(rows(connection, "select current_user()"), [("bob",)])
        (self.home / "users").write_text(USERS.replace("bob:", "robert:"))
        self.assertRaises(TTransportException, pyhive, daemon, "bob")
        self.enterContext(pyhive(daemon, "robert", "bob-secret"))
        (self.home / "users").write_text(USERS + "nonsense\n")
        self.assertRaises(TTransportException, pyhive, daemon, "alice")

    def test_one_line_a_statement(self):
        with Daemon(self.home) as daemon:
            daemon.hqsh("-e", "set my.password=hunter2; select\n'a\"b'; select nothing")
        lines = [line for line in daemon.log if " statement " in line]
        self.assertEqual(len(lines), 3)
        self.assertIn('text="set my.password=***"', lines[0])
        pattern = r"^[-\d]+T[:.\d]+Z statement id=\S+ user=\S+ from=socket database=default state=succeeded seconds=\S+"
        self.assertRegex(lines[1], pattern)
        self.assertTrue(lines[1].endswith(r''' rows=1 text="select\n'a\"b'"'''), lines[1])
        self.assertRegex(lines[2], r'state=failed .* error="FAILED: SemanticException \[Error 10004\]')

    def test_sigterm_ends_what_is_running(self):
        daemon = self.start(users=True)
        connections = [pyhive(daemon).thing for _ in range(2)]
        rows(connections[0], "create temporary table scratch as select 1")
        connections[0].cursor().execute(numbers(500_000))
        connections[1].cursor().execute(f"create table never as {ENDLESS_QUERY}", async_=True)
        self.assertEqual(daemon.stop(), 0)
        for connection in connections:
            connection._transport.close()
        self.assertRegex("\n".join(daemon.log), r"(?s)stopping signal=SIGTERM.*state=cancelled .*never.* stopped$")
        self.assertFalse((daemon.warehouse / ".hq/hqd.sock").exists())
        self.assertEqual(list(daemon.warehouse.glob(".hq/temporary/*")), [])
        self.assertEqual(daemon.sql("show tables"), "")

    def test_systemd_is_told(self):
        with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as supervisor:
            supervisor.bind(str(self.home / "notify"))
            supervisor.settimeout(TIMEOUT_SECONDS)
            with Daemon(self.home, environment={"NOTIFY_SOCKET": str(self.home / "notify")}):
                self.assertEqual(supervisor.recv(100), b"READY=1")
            self.assertEqual(supervisor.recv(100), b"STOPPING=1")

    def test_tls(self):
        certificate, key = make_certificate(self.home)
        daemon = self.start("--tls-certificate", certificate, "--tls-key", key, users=True)
        self.assertRaises((TTransportException, OSError), pyhive, daemon)
        for over_http in (False, True):
            with impyla(daemon, http=over_http, use_ssl=True, ca_cert=str(certificate)) as connection:
                self.assertEqual(len(rows(connection, numbers(20_000))), 20_000)
        with socket.create_connection(("127.0.0.1", daemon.ports["hs2"])) as plain:
            context = ssl.create_default_context(cafile=certificate)
            with context.wrap_socket(plain, server_hostname="localhost") as secure:
                self.assertEqual(secure.version(), "TLSv1.3")

    def test_the_idle_are_dropped(self):
        daemon = self.start("--idle-timeout", "2", users=True)
        over_http = pyhive(daemon, http=True).thing
        self.assertEqual(answer_to(daemon, LOGIN), b"\x05\0\0\0\0")
        self.assertEqual(answer_to(daemon, b""), b"")
        daemon.await_log("session-expired user=admin")
        self.assertRaisesRegex(OperationalError, "Invalid SessionHandle", rows, over_http, "select 1")
        over_http._transport.close()

    def test_connections_are_counted(self):
        daemon = self.start("--max-connections", "2", users=True)
        connections = [self.enterContext(pyhive(daemon)) for _ in range(2)]
        self.assertEqual(answer_to(daemon, LOGIN), b"")
        daemon.await_log("too many connections")
        self.assertEqual([rows(each, "select 1") for each in connections], [[(1,)]] * 2)

    def test_kill_9_under_load_loses_nothing(self):
        """Each insert writes 50 rows to two partitions. All that were acknowledged must be there, and none in part."""
        acknowledged, writers, rounds = [], 4, 3
        progress = threading.Semaphore(0)

        def write(daemon, first):
            connection = pyhive(daemon).thing
            try:
                for key in range(first, first + 10_000):
                    rows(connection, f"insert into t partition (p) select {key}, n % 2 from ({numbers(50)}) s")
                    acknowledged.append(key)
                    progress.release()
            except (TTransportException, OSError, EOFError, OperationalError):
                connection._transport.close()

        for turn in range(rounds):
            daemon = self.start("--hiveconf", "hive.exec.dynamic.partition.mode=nonstrict", users=True)
            daemon.sql("create table if not exists t (key int) partitioned by (p int)")
            firsts = [(turn * writers + writer) * 10_000 for writer in range(writers)]
            threads = [threading.Thread(target=write, args=(daemon, first)) for first in firsts]
            for thread in threads:
                thread.start()
            for _ in range(20 + turn):
                self.assertTrue(progress.acquire(timeout=TIMEOUT_SECONDS))
            self.assertEqual(daemon.stop(signal.SIGKILL), -signal.SIGKILL)
            for thread in threads:
                thread.join()

        with pyhive(self.start(users=True)) as connection:
            counts = dict(rows(connection, "select key, count(*) from t group by key"))
        self.assertLessEqual(set(acknowledged), set(counts))
        self.assertLessEqual(len(counts), len(acknowledged) + writers * rounds)
        self.assertEqual(set(counts.values()), {50})
        self.assertEqual(sorted(os.listdir(self.home / "warehouse/t")), ["p=0", "p=1"])


class BadInputTest(DaemonCase):
    """After each test, a client that was connected all along must still be served."""

    services = ("hs2",)
    arguments = ("--max-request-size", "100000")
    users = True

    def setUp(self):
        self.bystander = self.enterContext(pyhive(self.daemon))

    def tearDown(self):
        self.assertEqual(rows(self.bystander, "select 1"), [(1,)])

    def status_of(self, method="POST", body=OPEN_SESSION + b"\0\0", **headers):
        connection = http.client.HTTPConnection("127.0.0.1", self.daemon.ports["hs2"], timeout=TIMEOUT_SECONDS)
        self.addCleanup(connection.close)
        headers = {"Authorization": ALICE} | {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request(method, "/cliservice", body, headers)
        return connection.getresponse().status

    def test_oversized_frames(self):
        self.assertEqual(answer_to(self.daemon, b"\x01\xff\xff\xff\xff"), b"")
        self.assertEqual(answer_to(self.daemon, LOGIN + struct.pack(">I", 100_001)), b"\x05\0\0\0\0")
        self.daemon.await_log("dropped service=hs2 .*a frame of 100001 bytes is above the limit")

    def test_malformed_messages(self):
        huge_map = b"\x0d\x00\x04\x0b\x0b\x7f\xff\xff\xff"
        deep_struct = b"\x0c\x00\x63" * 30_000
        for message in (b"", b"nonsense", OPEN_SESSION, OPEN_SESSION + huge_map, OPEN_SESSION + deep_struct):
            self.assertEqual(answer_to(self.daemon, LOGIN + frame(message)), b"\x05\0\0\0\0")
            self.assertEqual(self.status_of(body=message), 400)

    def test_mutated_conversations(self):
        generator = random.Random(7)
        body = OPEN_SESSION + b"\0\0"
        post = f"POST / HTTP/1.1\r\nAuthorization: {ALICE}\r\nContent-Length: {len(body)}\r\n\r\n".encode()
        for valid in (LOGIN + frame(body), post + body):
            self.assertIn(b"fetch.size", answer_to(self.daemon, valid, then_close=True))
            for _ in range(150):
                data = bytearray(valid)
                for _ in range(generator.randint(1, 3)):
                    data[generator.randrange(len(data))] = generator.randrange(256)
                answer_to(self.daemon, data, then_close=True)

    def test_other_ways_to_log_in(self):
        self.assertIn(b"only PLAIN", answer_to(self.daemon, b"\x01" + frame(b"GSSAPI") + b"\x02" + frame(b"ticket")))
        as_admin = b"\x01" + frame(b"PLAIN") + b"\x02" + frame(b"admin\0alice\0alice-secret")
        self.assertIn(b"another user", answer_to(self.daemon, as_admin))
        with self.assertRaisesRegex(TApplicationException, "needs a user and a password"):
            hive.connect("127.0.0.1", self.daemon.ports["hs2"], username="admin", auth="NOSASL")

    def test_http_requests(self):
        self.assertEqual(self.status_of(), 200)
        self.assertEqual(self.status_of(Authorization="Basic"), 401)
        self.assertEqual(self.status_of("GET", None), 405)
        self.assertEqual(self.status_of(Origin="http://elsewhere.example"), 403)
        self.assertEqual(self.status_of(Content_Encoding="gzip"), 415)
        self.assertEqual(self.status_of(body=bytes(100_001)), 413)
        self.assertNotIn(b" 200 ", answer_to(self.daemon, b"POST / HTTP/1.1\r\nX: " + b"x" * 100_000))
        chunks = f"POST / HTTP/1.1\r\nAuthorization: {ALICE}\r\nTransfer-Encoding: chunked\r\n\r\n".encode()
        self.assertNotIn(b" 200 ", answer_to(self.daemon, chunks + (b"1000\r\n" + bytes(4096) + b"\r\n") * 30))

    def test_a_client_that_leaves_takes_its_statement_along(self):
        connection = pyhive(self.daemon).thing
        connection.cursor().execute(f"{ENDLESS_QUERY} where x != 'left behind'", async_=True)
        connection._transport.close()
        self.daemon.await_log("state=cancelled .*left behind")
