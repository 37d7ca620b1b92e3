"""Calls hqd's web port as the page does."""

import http.client
import json
import time
from dataclasses import dataclass

from daemon import PASSWORDS, TIMEOUT_SECONDS

NUMBERS = "(select pos + 1 n from (select posexplode(split(space({} - 1), ' '))) spaces)"
ENDLESS = "select sum(hash(a.n, b.n, c.n, d.n)) from {0} a, {0} b, {0} c, {0} d".format(NUMBERS.format(5000))


def eventually(probe):
    """The first true value that `probe` gives."""
    deadline = time.monotonic() + TIMEOUT_SECONDS
    while not (value := probe()):
        if time.monotonic() > deadline:
            raise AssertionError("It has not happened in time")
        time.sleep(0.02)
    return value


@dataclass
class Answer:
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    def json(self):
        if self.status != 200:
            raise AssertionError(f"{self.status} {self.body}")
        return json.loads(self.body)


class WebClient:
    def __init__(self, daemon, user=None, password=None, tls=None):
        self.port = daemon.ports["web"]
        self.tls = tls
        self.headers = {}
        if user:
            token = self.post("/api/sign-in", user=user, password=password or PASSWORDS[user]).json()["token"]
            self.headers["Authorization"] = f"Bearer {token}"
            self.console = "/api/consoles/" + self.post("/api/consoles").json()["id"]

    def request(self, method, path, body=None, headers=None):
        if self.tls:
            connection = http.client.HTTPSConnection("127.0.0.1", self.port, timeout=TIMEOUT_SECONDS, context=self.tls)
        else:
            connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=TIMEOUT_SECONDS)
        try:
            connection.request(method, path, body, self.headers | (headers or {}))
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())
        finally:
            connection.close()

    def get(self, path, headers=None):
        return self.request("GET", path, headers=headers)

    def post(self, path, headers=None, **members):
        return self.request("POST", path, json.dumps(members), headers)

    def start(self, text):
        self.post(f"{self.console}/run", text=text).json()

    def finish(self):
        """The state of the run, once it has ended."""
        return eventually(lambda: (run := self.get(self.console).json()["run"])["state"] != "running" and run)

    def run(self, text):
        self.start(text)
        return self.finish()

    def result(self, run):
        return f"{self.console}/results/{run['result']['number']}"

    def csv(self, text):
        run = self.run(text)
        if run["state"] != "succeeded":
            raise AssertionError(run["notices"])
        return self.get(self.result(run)).body.decode()

    def statements(self, state=None):
        return [one for one in self.get("/api/statements").json() if state in (None, one["state"])]
