"""One table of files, as each engine declares it."""

from dataclasses import dataclass
from pathlib import Path

# No value holds the separator or this quote, so nothing is ever quoted.
COPY_OPTIONS = {
    "text": r"(FORMAT csv, HEADER false, DELIMITER '|', QUOTE '~', NULL '\N')",
    "parquet": "(FORMAT parquet, COMPRESSION snappy)",
}


@dataclass(frozen=True)
class Table:
    name: str
    columns: dict[str, str]
    """Names and DuckDB's types."""
    folder: Path
    file_format: str

    def hive_table(self) -> str:
        types = {"VARCHAR": "STRING", "INTEGER": "INT"}
        columns = ", ".join(f"`{name}` {types.get(kind, kind)}" for name, kind in self.columns.items())
        storage = {"text": "ROW FORMAT DELIMITED FIELDS TERMINATED BY '|'", "parquet": "STORED AS PARQUET"}
        return f"CREATE EXTERNAL TABLE {self.name} ({columns}) {storage[self.file_format]} LOCATION '{self.folder}';\n"

    def duckdb_view(self) -> str:
        """DuckDB is told all about text files, so it spends no time on guessing."""
        files = f"'{self.folder}/*'"
        dialect = r"auto_detect = false, header = false, delim = '|', quote = '', escape = '', nullstr = '\N'"
        csv = f"read_csv({files}, columns = {self.columns}, {dialect})"
        reader = {"text": csv, "parquet": f"read_parquet({files})"}
        return f"CREATE VIEW {self.name} AS FROM {reader[self.file_format]};\n"
