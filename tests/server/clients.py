"""Hive's Python clients, connected to a test's daemon."""

import subprocess
from contextlib import closing

from daemon import PASSWORDS
from impala import dbapi
from pyhive import hive

# It runs until it is cancelled, and uses no processor. Only an administrator may run it.
ENDLESS_QUERY = "select count(*) from (select transform(1) using 'sleep 600' as x) t"


def numbers(count):
    """A query of the column `n`, from 0 up."""
    return f"select pos as n from (select posexplode(split(space({count - 1}), ' '))) t"


def pyhive(daemon, user="admin", password=None, http=False, **options):
    options |= {"scheme": "http", "auth": "BASIC"} if http else {"auth": "CUSTOM"}
    password = password or PASSWORDS[user]
    return closing(hive.connect("127.0.0.1", daemon.ports["hs2"], username=user, password=password, **options))


def impyla(daemon, user="admin", password=None, http=False, **options):
    if http:
        options |= {"use_http_transport": True, "http_path": "cliservice"}
    password = password or PASSWORDS[user]
    port = daemon.ports["hs2"]
    return closing(dbapi.connect("127.0.0.1", port, user=user, password=password, auth_mechanism="PLAIN", **options))


def rows(connection, statement):
    with closing(connection.cursor()) as cursor:
        cursor.execute(statement)
        return cursor.fetchall() if cursor.description else None


def make_certificate(folder, name="server"):
    """A self-signed certificate for loopback, and its key."""
    certificate, key = folder / f"{name}.pem", folder / f"{name}.key"
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 30 -subj /CN=localhost"
    names = "subjectAltName=DNS:localhost,IP:127.0.0.1"
    arguments = [*command.split(), "-addext", names, "-out", certificate, "-keyout", key]
    subprocess.run(arguments, check=True, capture_output=True)
    return certificate, key
