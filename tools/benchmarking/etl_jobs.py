"""The ETL jobs, in HiveQL and in DuckDB's own idiom. Each writes a table `result` of Snappy Parquet files."""

from dataclasses import dataclass

EVENT = "id, account, visitor, seen, amount, category, url, store"
CREATE = "CREATE TABLE result STORED AS PARQUET TBLPROPERTIES ('parquet.compression' = 'SNAPPY') AS"


@dataclass(frozen=True)
class Job:
    hive: str
    duckdb: str
    """A query, which is copied to files."""
    compared: str
    """What must be equal in the two results."""
    duckdb_settings: str = ""
    partitioned_by: str | None = None
    is_sorted: bool = False


LOG_PATTERN = r'(\S+) (\S+) (\S+) \[([^\]]*)\] "([^"]*)" (\d+) (\d+) "([^"]*)" "([^"]*)"'
LOG_FIELDS = ["host", "ident", "login", "stamp", "request", "status", "size", "referrer", "agent"]


def access_log_table(location: str) -> str:
    pattern = LOG_PATTERN.replace("\\", "\\\\")
    return f"""
        CREATE EXTERNAL TABLE access_log ({", ".join(f"{field} STRING" for field in LOG_FIELDS)})
        ROW FORMAT SERDE 'org.apache.hadoop.hive.serde2.RegexSerDe'
        WITH SERDEPROPERTIES ('input.regex' = '{pattern}') LOCATION '{location}';"""


def sessions_of(requests: str) -> str:
    """A pause of over half an hour starts a session."""
    return f"""
        SELECT host, visit, min(moment) AS started, max(moment) AS ended, count(*) AS hits, sum(size) AS bytes
        FROM (SELECT host, moment, size, sum(is_first) OVER (PARTITION BY host ORDER BY moment) AS visit
              FROM (SELECT host, moment, size,
                           if(moment - lag(moment) OVER (PARTITION BY host ORDER BY moment) <= 1800, 0, 1) AS is_first
                    FROM ({requests}) requests) marked) numbered
        GROUP BY host, visit"""


HIVE_REQUESTS = """
    SELECT host, unix_timestamp(stamp, 'dd/MMM/yyyy:HH:mm:ss Z') AS moment, CAST(size AS BIGINT) AS size
    FROM access_log"""

DUCKDB_REQUESTS = f"""
    SELECT f.host, epoch(strptime(f.stamp, '%d/%b/%Y:%H:%M:%S %z'))::BIGINT AS moment, f.size::BIGINT AS size
    FROM (SELECT regexp_extract(line, '^{LOG_PATTERN}$', {LOG_FIELDS}) AS f FROM log_lines)"""

LATEST = f"""
    SELECT {EVENT}
    FROM (SELECT *, row_number() OVER (PARTITION BY account ORDER BY seen DESC, id DESC) AS place FROM events) ranked
    WHERE place = 1"""

SORTED = "SELECT * FROM events ORDER BY seen, id"

TOTALS = """
    SELECT store, category, count(*) AS events, sum(amount) AS amount, max(seen) AS latest
    FROM gzip_events GROUP BY store, category"""

JOBS = {
    "partitions": Job(
        hive="""
            SET hive.exec.dynamic.partition.mode=nonstrict;
            SET hive.exec.max.dynamic.partitions=1000000;
            SET hive.exec.max.dynamic.partitions.pernode=1000000;
            CREATE TABLE result (id BIGINT, account BIGINT, visitor STRING, seen TIMESTAMP, amount DECIMAL(9,2),
                                 category STRING, url STRING)
            PARTITIONED BY (store INT) STORED AS PARQUET TBLPROPERTIES ('parquet.compression' = 'SNAPPY');
            INSERT OVERWRITE TABLE result PARTITION (store) SELECT * FROM text_events""",
        duckdb="FROM text_events",
        # With its default of 100, DuckDB closes and opens files all the time.
        duckdb_settings="SET partitioned_write_max_open_files = 1000000;",
        compared=EVENT,
        partitioned_by="store",
    ),
    "json": Job(
        hive=rf"""{CREATE}
            SELECT id, name, country, cents, tag
            FROM (SELECT CAST(get_json_object(line, '$.id') AS BIGINT) AS id,
                         get_json_object(line, '$.user.name') AS name,
                         get_json_object(line, '$.user.country') AS country,
                         CAST(get_json_object(line, '$.order.cents') AS INT) AS cents,
                         get_json_object(line, '$.tags') AS tags
                  FROM json_lines) fields
            LATERAL VIEW explode(split(regexp_replace(tags, '[\\[\\]"]', ''), ',')) exploded AS tag""",
        duckdb="""
            SELECT f[1]::BIGINT AS id, f[2] AS name, f[3] AS country, f[4]::INTEGER AS cents,
                   unnest(from_json(f[5], '["VARCHAR"]')) AS tag
            FROM (SELECT json_extract_string(line,
                             ['$.id', '$.user.name', '$.user.country', '$.order.cents', '$.tags']) AS f
                  FROM json_lines)""",
        compared="id, name, country, cents, tag",
    ),
    "sessions": Job(
        hive=f"{CREATE} {sessions_of(HIVE_REQUESTS)}",
        duckdb=sessions_of(DUCKDB_REQUESTS),
        compared="host, visit::BIGINT, started, ended, hits, bytes::BIGINT",
    ),
    "latest": Job(hive=f"{CREATE} {LATEST}", duckdb=LATEST, compared=EVENT),
    "distinct": Job(
        hive=f"""{CREATE}
            SELECT visitor, count(DISTINCT account) AS accounts, collect_set(category) AS categories
            FROM events GROUP BY visitor""",
        duckdb="""
            SELECT visitor, count(DISTINCT account) AS accounts, list(DISTINCT category) AS categories
            FROM events GROUP BY visitor""",
        compared="visitor, accounts, list_sort(categories)",
    ),
    "sort": Job(hive=f"{CREATE} {SORTED}", duckdb=SORTED, compared=EVENT, is_sorted=True),
    "gzip": Job(hive=f"{CREATE} {TOTALS}", duckdb=TOTALS, compared="store, category, events, amount, latest"),
}
