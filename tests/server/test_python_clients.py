"""HiveServer2's protocol, through PyHive and impyla."""

import datetime
import logging
from decimal import Decimal

from clients import ENDLESS_QUERY, impyla, numbers, pyhive, rows
from daemon import DaemonCase
from impala.error import HiveServer2Error, HttpError
from pyhive.exc import OperationalError
from TCLIService import ttypes
from thrift.transport.TTransport import TTransportException

logging.getLogger("impala").setLevel(logging.CRITICAL)
State = ttypes.TOperationState

EVERY_TYPE = """
select true b, -1Y t, 2S s, 3 i, 9007199254740993L l, cast(0.1 as float) f, 1.5D d, 12.30BD m, 'é\\t' x,
  cast('ab' as char(3)) c, cast('abc' as varchar(5)) v, unhex('00FF') y, date '2024-03-05' dt,
  timestamp '2024-03-05 01:02:03.5' ts, array(1, null) a, map('k', 'v') mp, named_struct('n', 1) st, null z
"""


def final_status(cursor):
    while (status := cursor.poll()).operationState in (State.PENDING_STATE, State.RUNNING_STATE):
        pass
    return status


class PyHiveTest(DaemonCase):
    services = ("hs2",)
    users = True
    http = False

    def connect(self, *arguments, **options):
        return self.enterContext(pyhive(self.daemon, *arguments, http=self.http, **options))

    def test_every_type(self):
        cursor = self.connect().cursor()
        cursor.execute(EVERY_TYPE)
        numeric = (True, -1, 2, 3, 9007199254740993, 0.1, 1.5, Decimal("12.3"))
        textual = ("é\t", "ab ", "abc", b"\x00\xff", "2024-03-05", datetime.datetime(2024, 3, 5, 1, 2, 3, 500000))
        nested = ("[1,null]", '{"k":"v"}', '{"n":1}', None)
        self.assertEqual(cursor.fetchall(), [numeric + textual + nested])
        kinds = "BOOLEAN TINYINT SMALLINT INT BIGINT FLOAT DOUBLE DECIMAL STRING CHAR VARCHAR BINARY DATE TIMESTAMP"
        kinds += " ARRAY MAP STRUCT NULL"
        self.assertEqual([column[1] for column in cursor.description], [f"{kind}_TYPE" for kind in kinds.split()])

    def test_pages_keep_order_and_nulls(self):
        cursor = self.connect().cursor(arraysize=777)
        cursor.execute(f"select n, if(n % 3 = 0, null, cast(n as string)) from ({numbers(5000)}) t order by n")
        self.assertEqual(cursor.fetchall(), [(n, str(n) if n % 3 else None) for n in range(5000)])

    def test_only_queries_have_results(self):
        connection = self.connect()
        self.assertIsNone(rows(connection, "create temporary table t (a int comment 'the key');"))
        self.assertEqual(rows(connection, "set x=1"), [])
        self.assertEqual(rows(connection, "set x"), [("x=1",)])
        self.assertEqual(rows(connection, "select * from t"), [])
        self.assertEqual(rows(connection, "-- what is in it?\ndescribe t"), [("a", "int", "the key")])

    def test_sessions_keep_their_own_state(self):
        first = self.connect(configuration={"set:hivevar:v": "1", "hq.batch.rows": "7"})
        second = self.connect()
        rows(first, "create temporary table mine as select ${v} a")
        self.assertEqual(rows(first, "select a, ${hiveconf:hq.batch.rows} from mine"), [(1, 7)])
        self.assertRaisesRegex(OperationalError, "Error 10001", rows, second, "select * from mine")

    def test_errors_have_hives_codes(self):
        connection = self.connect()
        with self.assertRaises(OperationalError) as caught:
            connection.cursor().execute("select * from nowhere", async_=True)
        status = caught.exception.args[0].status
        self.assertEqual((status.errorCode, status.sqlState), (10001, "42S02"))
        self.assertRegex(status.errorMessage, r"^Error while compiling statement: FAILED: SemanticException \[Error")
        self.assertRaisesRegex(OperationalError, "several", rows, connection, "select 1; select 2")
        self.assertRaisesRegex(OperationalError, "ParseException", rows, connection, "")

    def test_a_failure_while_running_comes_with_the_status(self):
        cursor = self.connect().cursor()
        cursor.execute(f"select count(assert_true(n < 5)) from ({numbers(10)}) t", async_=True)
        status = final_status(cursor)
        self.assertEqual(status.operationState, State.ERROR_STATE)
        self.assertIn("ASSERT_TRUE", status.errorMessage)
        self.assertRegex(cursor.fetch_logs()[-1], "^ERROR : FAILED")

    def test_cancel(self):
        connection = self.connect()
        cursor = connection.cursor()
        cursor.execute(ENDLESS_QUERY, async_=True)
        self.assertIn(cursor.poll().operationState, (State.PENDING_STATE, State.RUNNING_STATE))
        cursor.cancel()
        self.assertEqual(final_status(cursor).operationState, State.CANCELED_STATE)
        self.assertEqual(rows(connection, "select 1"), [(1,)])

    def test_time_out(self):
        connection = self.connect()
        cursor = connection.cursor()
        request = ttypes.TExecuteStatementReq(connection.sessionHandle, ENDLESS_QUERY, runAsync=True, queryTimeout=2)
        cursor._operationHandle = connection.client.ExecuteStatement(request).operationHandle
        cursor._state = cursor._STATE_RUNNING
        self.assertEqual(final_status(cursor).operationState, State.TIMEDOUT_STATE)

    def test_the_log_has_stages_and_warnings(self):
        cursor = self.connect().cursor()
        cursor.execute(f"select count(*), '${{undefined}}' from ({numbers(10)}) t")
        cursor.fetchall()
        log = "\n".join(cursor.fetch_logs())
        self.assertRegex(log, r"(?s)Executing command.*Ended Stage-1.*WARN  : The variable .*INFO  : OK$")

    def test_going_back_to_the_first_row(self):
        connection = self.connect()
        cursor = connection.cursor()
        for count, expected in [(10, 0), (200_000, 3)]:
            cursor.execute(numbers(count))
            request = ttypes.TFetchResultsReq(cursor._operationHandle, ttypes.TFetchOrientation.FETCH_NEXT, count)
            self.assertEqual(len(connection.client.FetchResults(request).results.columns[0].i32Val.values), count)
            request.orientation = ttypes.TFetchOrientation.FETCH_FIRST
            self.assertEqual(connection.client.FetchResults(request).status.statusCode, expected)

    def test_a_handle_serves_only_its_user(self):
        alice, also_alice, bob = self.connect("alice"), self.connect("alice"), self.connect("bob")
        request = ttypes.TExecuteStatementReq(alice.sessionHandle, "select current_user()")
        self.assertRegex(bob.client.ExecuteStatement(request).status.errorMessage, "^Invalid SessionHandle")
        handle = also_alice.client.ExecuteStatement(request).operationHandle
        fetch = ttypes.TFetchResultsReq(handle, ttypes.TFetchOrientation.FETCH_NEXT, 10)
        self.assertRegex(bob.client.FetchResults(fetch).status.errorMessage, "^Invalid OperationHandle")
        self.assertEqual(alice.client.FetchResults(fetch).results.columns[0].stringVal.values, ["alice"])
        alice.client.CloseOperation(ttypes.TCloseOperationReq(handle))
        self.assertRegex(alice.client.FetchResults(fetch).status.errorMessage, "^Invalid OperationHandle")

    def test_refused_logins(self):
        for user, password in [("alice", "bob-secret"), ("alice", "alice-secret "), ("nobody", "admin-secret")]:
            with self.assertRaises((TTransportException, EOFError)):
                self.connect(user, password)
        self.daemon.await_log("login-refused user=nobody")
        with self.assertRaisesRegex(OperationalError, "another user"):
            self.connect("alice", configuration={"hive.server2.proxy.user": "admin"})


class PyHiveOverHttpTest(PyHiveTest):
    http = True


class ImpylaTest(DaemonCase):
    services = ("hs2",)
    users = True
    http = False

    def setUp(self):
        self.connection = self.enterContext(impyla(self.daemon, http=self.http))
        self.cursor = self.enterContext(self.connection.cursor())

    def test_every_type(self):
        self.cursor.execute(EVERY_TYPE)
        (row,) = self.cursor.fetchall()
        self.assertEqual(row[:9], (True, -1, 2, 3, 9007199254740993, 0.1, 1.5, Decimal("12.3"), "é\t"))
        self.assertEqual(row[11:13], (b"\x00\xff", datetime.date(2024, 3, 5)))
        self.assertEqual(self.cursor.description[7][1:], ("DECIMAL", None, None, 3, 1, None))

    def test_a_job(self):
        self.cursor.execute("create database shop")
        self.cursor.execute(
            "create table shop.sales (item string, n int) partitioned by (day string) stored as parquet"
        )
        self.cursor.executemany("insert into shop.sales partition (day='a') values (%s, %s)", [("it's", 1), ("b", 2)])
        self.cursor.execute("select item, n from shop.sales order by n")
        self.assertEqual(list(self.cursor), [("it's", 1), ("b", 2)])
        self.assertTrue(self.cursor.database_exists("shop"))
        self.assertTrue(self.cursor.table_exists("sales", "shop"))
        self.assertFalse(self.cursor.table_exists("sale", "shop"))
        schema = self.cursor.get_table_schema("sales", "shop")
        self.assertEqual(schema, [("item", "STRING"), ("n", "INT"), ("day", "STRING")])

    def test_pages(self):
        self.cursor.execute(numbers(30_000))
        self.assertEqual([n for (n,) in self.cursor], list(range(30_000)))

    def test_settings_for_one_statement(self):
        self.cursor.execute("select ${hiveconf:hq.batch.rows}", configuration={"hq.batch.rows": "5"})
        self.assertEqual(self.cursor.fetchall(), [(5,)])
        self.cursor.execute("set hq.batch.rows")
        self.assertEqual(self.cursor.fetchall(), [("hq.batch.rows=2048",)])

    def test_cancel(self):
        self.cursor.execute_async(ENDLESS_QUERY)
        self.assertTrue(self.cursor.is_executing())
        self.assertIn("Executing command", self.cursor.get_log())
        self.cursor.cancel_operation()
        self.daemon.await_log("state=cancelled .*sleep 600")

    def test_errors(self):
        self.assertRaisesRegex(HiveServer2Error, "Error 10004", self.cursor.execute, "select nothing")
        # impyla cannot close a connection that has been refused.
        with self.assertRaises((TTransportException, HttpError)):
            impyla(self.daemon, "bob", "x", self.http).thing.cursor()


class ImpylaOverHttpTest(ImpylaTest):
    http = True
