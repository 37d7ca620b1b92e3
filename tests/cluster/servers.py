"""MinIO, HDFS and Spark on loopback, and a proxy that makes a store fail."""

import http.client
import http.server
import os
import socket
import subprocess
import sys
import threading
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path += [str(ROOT / folder) for folder in ("tools", "tests", "tests/random", "tests/server")]

import jars  # noqa: E402
from benchmarking.spark_cluster import SparkCluster, await_line, installed_spark, kill_with_children  # noqa: E402

MINIO = ROOT / ".cache/minio/bin/minio"
ACCESS_KEY = "test-access-key"
SECRET_KEY = "test-secret-value"
HADOOP_JARS = (
    *(f"org.apache.hadoop:hadoop-client-{part}:3.3.6" for part in ("api", "runtime", "minicluster")),
    *("junit:junit:4.13.2", "org.slf4j:slf4j-api:1.7.36", "commons-logging:commons-logging:1.2"),
    *("ch.qos.reload4j:reload4j:1.2.22", "javax.xml.bind:jaxb-api:2.3.1", "javax.activation:activation:1.1.1"),
)


def start(command, log, **options):
    with log.open("w") as output:
        return subprocess.Popen(command, stdout=output, stderr=output, start_new_session=True, **options)


class Minio:
    """It has one bucket, which `root` names."""

    root = "s3a://lake"
    other_root = "s3://lake"

    def __init__(self, folder):
        self.folder = folder / "minio"
        (self.folder / "data/lake").mkdir(parents=True)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.kill()

    def start(self):
        environment = {"HOME": str(self.folder), "MINIO_BROWSER": "off", "MINIO_UPDATE": "off", "MINIO_CI_CD": "on"}
        environment |= {"MINIO_ROOT_USER": ACCESS_KEY, "MINIO_ROOT_PASSWORD": SECRET_KEY}
        command = [MINIO, "server", "--address", f"127.0.0.1:{self.port}", self.folder / "data"]
        command += ["--certs-dir", self.folder / "certificates"]
        self.process = start(command, self.folder / "log", env=environment)
        await_line(self.process, self.folder / "log", "API: http")

    def use_tls(self):
        """Before the start. Returns the certificate."""
        folder = self.folder / "certificates"
        folder.mkdir()
        command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test -addext subjectAltName=IP:127.0.0.1".split()
        command += ["-keyout", "private.key", "-out", "public.crt"]
        subprocess.run(command, cwd=folder, capture_output=True, check=True)
        return folder / "public.crt"

    def kill(self):
        kill_with_children(self.process)

    def environment(self, port=None):
        return {
            "AWS_ENDPOINT_URL": f"http://127.0.0.1:{port or self.port}",
            "AWS_ACCESS_KEY_ID": ACCESS_KEY,
            "AWS_SECRET_ACCESS_KEY": SECRET_KEY,
        }


class Hdfs:
    def __init__(self, folder):
        self.folder = folder / "hdfs"
        self.folder.mkdir()

    def __enter__(self):
        command = ["java", "-XX:TieredStopAtLevel=1", "--add-opens=java.base/java.lang=ALL-UNNAMED"]
        command += ["-cp", jars.class_path(*HADOOP_JARS)]
        command += [Path(__file__).with_name("MiniHdfs.java"), self.folder / "data"]
        self.process = start(command, self.folder / "log", cwd=self.folder, stdin=subprocess.PIPE)
        ports = await_line(self.process, self.folder / "log", r"ports (\d+) (\d+)\n")
        self.root, self.port = f"hdfs://127.0.0.1:{ports[1]}", int(ports[2])
        self.other_root = f"webhdfs://127.0.0.1:{self.port}"
        return self

    def __exit__(self, *_):
        self.process.stdin.close()
        kill_with_children(self.process)

    def environment(self, port=None):
        folder = self.folder / f"conf-{port}"
        folder.mkdir(exist_ok=True)
        for file, name, value in (
            ("core-site.xml", "fs.defaultFS", self.root),
            ("hdfs-site.xml", "dfs.namenode.http-address", f"127.0.0.1:{port or self.port}"),
        ):
            entry = f"<property><name>{name}</name><value>{value}</value></property>"
            (folder / file).write_text(f"<configuration>{entry}</configuration>")
        return {"HADOOP_CONF_DIR": str(folder)}


def spark_cluster(folder):
    (folder / "spark").mkdir()
    return SparkCluster(installed_spark(ROOT), folder / "spark")


def spark_settings(cluster):
    """They send every stage there."""
    quick_start = "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC"
    return {
        "hq.execution.engine": "spark",
        "hq.spark.min.input.bytes": "0",
        "spark.master": cluster.url,
        "spark.ui.enabled": "false",
        "spark.driver.extraJavaOptions": quick_start,
        "spark.executor.extraJavaOptions": quick_start,
    }


def base_environment(home):
    """Amazon's library must not look for credentials at the cloud's metadata address."""
    return {
        "PATH": os.environ["PATH"],
        "HOME": str(home),
        "XDG_CACHE_HOME": str(ROOT / ".cache"),
        "AWS_EC2_METADATA_DISABLED": "true",
    }


def as_options(settings):
    return [word for name, value in settings.items() for word in ("--hiveconf", f"{name}={value}")]


class Proxy(http.server.ThreadingHTTPServer):
    """Passes requests on to a port.

    `decide(method, path)` may say "refuse", "busy", "deny" or "lose" the answer, or give the bytes of another one.
    """

    def __init__(self, target):
        super().__init__(("127.0.0.1", 0), ProxyHandler)
        self.target, self.port = target, self.server_address[1]
        self.decide = lambda method, path: None
        self.bytes_fetched = 0
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def handle_error(self, *_):
        """A client that is killed breaks its connection."""


class ProxyHandler(http.server.BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def relay(self):
        body = self.read_body()
        verdict = self.server.decide(self.command, self.path)
        self.close_connection = verdict in ("refuse", "lose")
        if verdict in ("busy", "deny"):
            self.answer(503 if verdict == "busy" else 403, [("Content-Length", "0")], b"")
        elif isinstance(verdict, bytes):
            self.answer(200, [("Content-Length", str(len(verdict)))], verdict)
        elif verdict != "refuse":
            target = http.client.HTTPConnection("127.0.0.1", self.server.target)
            target.request(self.command, self.path, body, {k: v for k, v in self.headers.items() if k != "Expect"})
            response = target.getresponse()
            content = response.read()
            target.close()
            self.server.bytes_fetched += len(content)
            headers = [(k, v) for k, v in response.getheaders() if k != "Transfer-Encoding"]
            if response.getheader("Content-Length") is None:
                headers.append(("Content-Length", str(len(content))))
            if verdict != "lose":
                self.answer(response.status, headers, content)

    do_GET = do_HEAD = do_PUT = do_POST = do_DELETE = relay

    def read_body(self):
        """With its chunks as they came."""
        if self.headers.get("Transfer-Encoding", "").lower() != "chunked":
            return self.rfile.read(int(self.headers.get("Content-Length", 0)))
        body, size = b"", None
        while size != 0:
            line = self.rfile.readline()
            size = int(line, 16)
            body += line + self.rfile.read(size + 2)
        return body

    def answer(self, status, headers, content):
        self.send_response_only(status)
        for header in headers:
            self.send_header(*header)
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass
