"""Runs HiveQL in Spark, with hqd as its catalog: `spark_job.py PORT WAREHOUSE`.

Each line of input is a statement as JSON, and is answered with one: its rows, or the text of its error.
"""

import json
import sys

from pyspark.errors import PySparkException
from pyspark.sql import SparkSession

port, warehouse = sys.argv[1:]
settings = {
    "spark.hadoop.hive.metastore.uris": f"thrift://127.0.0.1:{port}",
    "spark.sql.warehouse.dir": warehouse,
    "spark.hadoop.hive.exec.dynamic.partition.mode": "nonstrict",
    "spark.hadoop.hive.exec.scratchdir": "scratch",
    "spark.driver.host": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.sql.shuffle.partitions": "1",
    # The job is too short for compiling to pay.
    "spark.sql.codegen.wholeStage": "false",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
}
with SparkSession.builder.master("local[1]").config(map=settings).enableHiveSupport().getOrCreate() as spark:
    for line in sys.stdin:
        try:
            answer = [list(row) for row in spark.sql(json.loads(line)).collect()]
        except PySparkException as error:
            answer = str(error)
        print(json.dumps(answer, default=str), flush=True)
