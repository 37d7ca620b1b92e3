"""--web-port without a browser: who gets in, what they see, and the metrics."""

import base64
import re
import ssl
import subprocess
import unittest

from daemon import PASSWORDS, USERS, Daemon, DaemonCase, temporary_home
from web_client import ENDLESS, NUMBERS, WebClient, eventually


def basic(user, password):
    return {"Authorization": "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()}


class WebCase(DaemonCase):
    services = ("web",)
    arguments = ("--web-host", "HQ.example.com")
    users = True

    def setUp(self):
        self.stranger = WebClient(self.daemon)
        self.admin, self.alice, self.bob = (WebClient(self.daemon, user) for user in ("admin", "alice", "bob"))


class Access(WebCase):
    def test_a_stranger_gets_the_page_and_the_health_and_nothing_else(self):
        self.assertEqual(self.stranger.get("/healthz").body, b"ok\n")
        page = self.stranger.get("/")
        self.assertIn(b"<title>hq</title>", page.body)
        self.assertIn("default-src 'none'", page.headers["Content-Security-Policy"])
        for path in ("/metrics", "/api/user", "/api/databases", "/api/statements", self.alice.console):
            self.assertEqual(self.stranger.get(path).status, 401, path)
        self.assertEqual(self.stranger.post(f"{self.alice.console}/run", text="select 1").status, 401)
        self.assertEqual(self.stranger.get("/api/user", {"Authorization": "Bearer " + "0" * 64}).status, 401)
        self.assertEqual(self.stranger.get("/../.hq/password").status, 404)

    def test_a_wrong_password_is_refused(self):
        for user, password in (("alice", PASSWORDS["bob"]), ("alice", ""), ("nobody", "x")):
            self.assertEqual(self.stranger.post("/api/sign-in", user=user, password=password).status, 401)
            self.assertEqual(self.stranger.get("/metrics", basic(user, password)).status, 401)

    def test_malformed_requests_are_refused(self):
        for body in ("", "[", "[]", '{"user": 1, "password": []}', "[" * 4000):
            self.assertEqual(self.stranger.request("POST", "/api/sign-in", body).status, 400, body[:30])
        self.assertEqual(self.stranger.post("/api/sign-in", user="a" * 5000, password="").status, 413)
        self.assertEqual(self.alice.request("POST", f"{self.alice.console}/run", "[" * 1000000).status, 400)
        self.assertEqual(self.alice.post(f"{self.alice.console}/run", text="-- nothing").status, 400)
        result = self.alice.result(self.alice.run("select 1 n"))
        self.assertEqual([self.alice.get(f"{result}?page={page}").status for page in (-1, "x", 1)], [400, 400, 404])
        self.assertEqual(self.alice.get(result, {"Range": "bytes=900-1000"}).body, b"n\n1\n")
        self.assertEqual(self.alice.get("/api/table?database=a`b&table=%FF%00").status, 404)

    def test_other_sites_are_refused_even_with_a_token(self):
        for headers in (
            {"Origin": "https://other.example"},
            {"Origin": "null"},
            {"Origin": "http://127.0.0.1:1"},
            {"Sec-Fetch-Site": "cross-site"},
            {"Sec-Fetch-Site": "same-site"},
        ):
            self.assertEqual(self.admin.post(f"{self.admin.console}/run", headers, text="select 1").status, 403)
            self.assertEqual(self.admin.get("/api/statements", headers).status, 403)
            self.assertEqual(self.stranger.get("/metrics", headers | basic("bob", PASSWORDS["bob"])).status, 403)
        self.assertIsNone(self.admin.get(self.admin.console).json()["run"])
        link = {"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}
        self.assertEqual(self.stranger.get("/", link).status, 200)
        self.assertEqual(self.stranger.get("/", link | {"Sec-Fetch-Dest": "iframe"}).status, 403)

    def test_only_its_own_host_names_are_answered(self):
        for host in ("localhost:8080", "127.0.0.1", "[::1]:80", "[::1]", "hq.example.com", "hq.EXAMPLE.com:443"):
            self.assertEqual(self.admin.get("/api/user", {"Host": host}).status, 200, host)
        for host in ("other.example", "localhost.other.example", "127.0.0.1.other.example:80", ""):
            self.assertEqual(self.admin.get("/api/user", {"Host": host}).status, 403, host)
            self.assertEqual(self.stranger.get("/", {"Host": host}).status, 403, host)

    def test_privileges_hold_and_only_an_administrator_reaches_the_host(self):
        self.assertEqual(self.admin.csv("create table secrets as select 42 n; select n from secrets"), "n\n42\n")
        for text in ("select * from secrets", "dfs -ls /", "select '${env:PATH}'"):
            run = self.alice.run(text)
            self.assertEqual((run["state"], run.get("result")), ("failed", None), text)
            self.assertIn("HiveAccessControlException", run["notices"][0]["text"])
        self.assertEqual(self.alice.get("/api/table?database=default&table=secrets").status, 403)

    def test_a_user_sees_and_cancels_only_their_own(self):
        self.alice.start(ENDLESS)
        path = "/api/statements/" + eventually(lambda: self.alice.statements("running"))[0]["id"]
        self.assertEqual(self.alice.post(f"{self.alice.console}/run", text="select 1").status, 409)
        self.assertEqual([self.bob.get(path).status, self.bob.post(f"{path}/cancel").status], [404, 404])
        self.assertEqual(self.bob.post(f"{self.alice.console}/cancel").status, 410)
        self.assertEqual(self.bob.statements(), [])
        self.assertEqual([one["user"] for one in self.admin.statements("running")], ["alice"])
        self.admin.post(f"{path}/cancel").json()
        self.assertEqual(self.alice.finish()["state"], "cancelled")
        self.assertEqual(self.alice.get(path).json()["state"], "cancelled")
        self.assertEqual((self.bob.get(path).status, self.bob.statements()), (404, []))

    def test_signing_out_cancels_and_ends_the_token(self):
        self.alice.start(ENDLESS)
        eventually(lambda: self.admin.statements("running"))
        self.alice.post("/api/sign-out").json()
        self.assertEqual(self.alice.get("/api/user").status, 401)
        eventually(lambda: not self.admin.statements("running"))


class Statements(WebCase):
    def test_csv_tells_null_from_empty_and_quotes(self):
        text = r"""select null a, '' b, 'x,"y"\nz' `c,d`, 1.25 e, array('é', null) f, date '2024-02-29' g"""
        self.assertEqual(self.alice.csv(text), 'a,b,"c,d",e,f,g\n,"","x,""y""\nz",1.25,"[""é"",null]",2024-02-29\n')

    def test_pages_make_up_the_whole(self):
        run = self.alice.run(f"select n from {NUMBERS.format(5001)} t order by n")
        pages = [self.alice.get(f"{self.alice.result(run)}?page={page}").body for page in range(51)]
        self.assertEqual(b"".join(pages).split(), [b"%d" % n for n in range(1, 5002)])
        self.assertEqual(self.alice.get(self.alice.result(run)).body, b"n\n" + b"".join(pages))
        self.alice.run("select 1")
        self.assertEqual(self.alice.get(self.alice.result(run)).status, 404)

    def test_a_result_that_is_too_large_is_cut_and_says_so(self):
        run = self.alice.run(f"select space(10000 + n % 2) from {NUMBERS.format(100000)} t; set x=1")
        self.assertEqual((run["state"], run["statement"], run["result"]["complete"]), ("cancelled", 1, False))
        self.assertIn("256 MiB", run["notices"][0]["text"])
        self.assertAlmostEqual(run["result"]["rows"], (256 << 20) / 10001.5, delta=2)

    def test_a_script_stops_at_its_first_error(self):
        run = self.alice.run("select 1;\nselect\n  nmber from (select 1 number) t; set x=1")
        self.assertEqual((run["state"], run["statement"], run.get("result")), ("failed", 2, None))
        self.assertEqual(
            run["notices"][0]["place"],
            {"line": 3, "before": "  ", "marked": "nmber", "after": " from (select 1 number) t"},
        )

    def test_each_console_is_a_session(self):
        self.assertEqual(self.alice.csv("set hivevar:n=7; select ${n} n; set hivevar:n=8"), "n\n7\n")
        self.assertEqual(self.alice.csv("select ${n} n"), "n\n8\n")
        self.assertEqual(WebClient(self.daemon, "alice").run("select ${n} n")["state"], "failed")

    def test_the_history_has_the_stages_of_other_clients(self):
        self.daemon.sql(f"create table tens as select n, n % 10 ten from {NUMBERS.format(300)} t")
        self.daemon.sql("select ten, count(*) from tens group by ten")
        self.assertEqual(self.admin.get("/api/tables?database=default").json(), ["tens"])
        latest = self.admin.get("/api/statements/" + self.admin.statements()[0]["id"]).json()
        self.assertEqual((latest["text"], latest["rows"]), ("select ten, count(*) from tens group by ten", 10))
        self.assertEqual(
            [(stage["name"], stage["kind"], stage["state"], stage["dependencies"]) for stage in latest["stages"]],
            [("Stage-1", "Map Reduce", "finished", []), ("Stage-0", "Fetch", "finished", [0])],
        )
        first = latest["stages"][0]
        self.assertEqual(first["finished_splits"], first["splits"])
        self.assertEqual(
            [(one["name"], one["rows"]) for one in first["map"][:2]], [("TableScan", 300), ("Group By Operator", 10)]
        )
        self.assertGreater(first["map"][0]["seconds"], 0)

    def test_metrics_count_statements(self):
        def metrics():
            answer = self.stranger.get("/metrics", basic("bob", PASSWORDS["bob"]))
            lines = [line for line in answer.body.decode().splitlines() if not re.match("# (HELP|TYPE) ", line)]
            return {name: float(value) for name, value in map(str.split, lines)}

        before = metrics()
        self.alice.run("select explode(array(1, 2, 3)); select nothing")
        self.alice.start(ENDLESS)
        eventually(lambda: (now := metrics())['hq_statements{state="running"}'] == 1 and now["hq_task_slots_busy"])
        self.alice.post(f"{self.alice.console}/cancel")
        self.alice.finish()
        grown = {name: value - before[name] for name, value in metrics().items()}
        for state in ("succeeded", "failed", "cancelled"):
            self.assertEqual(grown[f'hq_statements_ended_total{{state="{state}"}}'], 1, state)
        self.assertEqual(grown['hq_statement_duration_seconds_bucket{le="1800"}'], 3)
        self.assertEqual((grown["hq_statement_duration_seconds_count"], grown["hq_result_rows_total"]), (3, 3))


class OwnDaemon(unittest.TestCase):
    def start(self, *arguments, users=True):
        return self.enterContext(Daemon(self.home, ["web"], arguments, users))

    def setUp(self):
        self.home = self.enterContext(temporary_home())

    def test_tls_and_the_made_password(self):
        certificate, key = f"{self.home}/certificate.pem", f"{self.home}/key.pem"
        request = "openssl req -x509 -newkey ed25519 -nodes -subj /CN=hq -addext subjectAltName=IP:127.0.0.1".split()
        subprocess.run([*request, "-keyout", key, "-out", certificate], check=True, capture_output=True)
        daemon = self.start("--tls-certificate", certificate, "--tls-key", key, users=False)
        client = WebClient(daemon, "hq", daemon.password, ssl.create_default_context(cafile=certificate))
        self.assertEqual(client.csv("select current_user() who"), "who\nhq\n")
        self.assertRaises(ConnectionError, WebClient(daemon).get, "/healthz")

    def test_a_changed_password_ends_a_sign_in(self):
        daemon = self.start()
        admin, alice, bob = (WebClient(daemon, user) for user in ("admin", "alice", "bob"))
        admin_line, _, bob_line = USERS.splitlines(keepends=True)
        (daemon.home / "users").write_text(admin_line + bob_line.replace("bob:", "alice:"))
        self.assertEqual([client.get("/api/user").status for client in (admin, alice, bob)], [200, 401, 401])

    def test_an_idle_console_ends(self):
        alice = WebClient(self.start("--idle-timeout", "2"), "alice")
        eventually(lambda: b"hq_sessions 0\n" in alice.get("/metrics", basic("alice", PASSWORDS["alice"])).body)
        self.assertEqual(alice.post(f"{alice.console}/run", text="select 1").status, 410)

    def test_it_stops_while_a_statement_runs(self):
        daemon = self.start()
        alice = WebClient(daemon, "alice")
        alice.start(ENDLESS)
        eventually(lambda: alice.statements("running"))
        self.assertEqual(daemon.stop(), 0)

    def test_health_fails_without_the_warehouse(self):
        daemon = self.start()
        moved = daemon.warehouse.rename(daemon.home / "moved")
        self.assertEqual(WebClient(daemon).get("/healthz").status, 503)
        moved.rename(daemon.warehouse)
        self.assertEqual(WebClient(daemon).get("/healthz").status, 200)
