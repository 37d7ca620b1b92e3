#include "core/settings.hpp"

namespace hq {
namespace {

using enum SettingType;

constexpr SettingDeclaration declarations[] = {
    // Execution
    {"hive.execution.engine", text, "mr",
     "mr and tez run on hq's own engine. So does spark, with a notice, unless `spark.master` is set."},
    {"hq.batch.rows", integer, "2048", "How many rows operators pass on at a time."},
    {"hq.task.slots", integer, "0",
     "How many tasks run at once; 0 is one a core. A session cannot go above the value at start-up."},
    {"hq.task.attempts", integer, "3",
     "How often work is tried that fails for a passing reason; 1 is no retry."},
    {"hq.memory.limit", size, "0",
     "The memory that joins, aggregates and sorts may hold together; 0 is 80% of the machine's. "
     "A session cannot go above the value at start-up."},
    {"hive.query.timeout.seconds", text, "0s",
     "How long a statement may take, as `30`, `500ms` or `5min`; 0 is without limit."},
    {"hq.spill.above", size, "0",
     "Waiting rows go to disk when more memory than this is in use; 0 is a third of the limit."},
    {"hq.spill.dir", text, "/var/tmp", "Where they go. The files have no name, and vanish with the process."},

    // Optimizer
    {"hq.optimizer.disabled", text, "", "Optimizer rules to switch off, separated by commas, or `all`."},
    {"hq.optimizer.small.rows", integer, "1000",
     "Joins whose inputs and results are expected to have at most this many rows run as they are written."},
    {"hive.auto.convert.join", boolean, "true", "Whether a join with a small side runs as a map join."},
    {"hq.mapjoin.max.bytes", size, "1gb",
     "The largest build side of a map join, within a twelfth of the memory limit."},
    {"hive.optimize.reducededuplication", boolean, "true",
     "Whether a shuffle is left out when an earlier one has brought the rows together."},

    // Language
    {"hive.groupby.position.alias", boolean, "false", "Whether a number in GROUP BY names a select column."},
    {"hive.orderby.position.alias", boolean, "true", "Whether a number in ORDER BY names a select column."},
    {"hive.groupby.orderby.position.alias", boolean, "false",
     "Whether a number names a select column in both GROUP BY and ORDER BY."},
    {"hive.support.quoted.identifiers", text, "column",
     "With `none`, a select item in backticks is a regular expression over column names."},
    {"hive.autogen.columnalias.prefix.label", text, "_c",
     "What precedes the number in the name of a select item that has no alias."},
    {"hive.autogen.columnalias.prefix.includefuncname", boolean, "false",
     "Whether a function call that has no alias is named after its words, as `sum_price_0`."},
    {"hive.resultset.use.unique.column.names", boolean, "true",
     "Whether the columns of `*` are named `table.column` in a result."},

    // Functions
    {"hive.compat", text, "0.12",
     "With `latest` or `0.13`, dividing two integers gives a decimal, not a double."},
    {"hive.int.timestamp.conversion.in.seconds", boolean, "false",
     "Whether an integer that is cast to a timestamp counts seconds, not milliseconds."},
    {"hive.fetch.task.conversion", text, "more",
     "With `none`, a decimal constant prints with all digits of its type in a plain read too."},
    {"hive.local.time.zone", text, "LOCAL", "The session's time zone; LOCAL is the machine's."},

    // Strictness
    {"hq.strict.data", boolean, "false", "Whether a warning fails its statement."},
    {"hive.mapred.mode", text, "",
     "`strict` refuses a scan of all partitions, ORDER BY without LIMIT and a Cartesian product."},
    {"hive.strict.checks.no.partition.filter", boolean, "false",
     "Refuses a scan of all partitions, unless hive.mapred.mode is set."},
    {"hive.strict.checks.orderby.no.limit", boolean, "false",
     "Refuses ORDER BY without LIMIT, unless hive.mapred.mode is set."},
    {"hive.strict.checks.cartesian.product", boolean, "false",
     "Refuses a Cartesian product, unless hive.mapred.mode is set."},
    {"hive.strict.checks.type.safety", boolean, "false",
     "Refuses to compare a bigint with a string or double, unless hive.mapred.mode is set."},

    // Reading
    {"hq.parquet.decoder", text, "auto",
     "With `libparquet`, files of flat columns are not read by hq's own decoder."},
    {"hq.split.bytes", size, "4mb", "How much of a file a task reads in one go."},
    {"hq.read.mapped", boolean, "true", "Whether large local text files are mapped into memory, not copied."},
    {"hive.lazysimple.extended_boolean_literal", boolean, "false",
     "Whether `t`, `f`, `1` and `0` in a text file are booleans."},
    {"textinputformat.record.delimiter", text, "",
     "The one character that ends a record of a text file that is read; empty for line breaks."},

    // Writing
    {"hive.exec.dynamic.partition", boolean, "true",
     "Whether an insert may take partition values from rows."},
    {"hive.exec.dynamic.partition.mode", text, "strict",
     "`strict` asks for one static partition value in every insert; any other value does not."},
    {"hive.exec.max.dynamic.partitions", integer, "1000", "The most partitions that one insert may write."},
    {"hive.exec.max.dynamic.partitions.pernode", integer, "100",
     "The most partitions that one task of an insert may write. It counts only once it is set."},
    {"hive.insert.into.external.tables", boolean, "true",
     "Whether an insert may write to an external table."},
    {"avro.output.codec", text, "deflate",
     "The codec of compressed Avro output: deflate, snappy, bzip2, xz or zstandard."},
    {"hive.avro.timestamp.skip.conversion", boolean, "false",
     "Whether timestamps in an Avro file that names no time zone are read in UTC, not in the session's "
     "zone."},
    {"hive.error.on.empty.partition", boolean, "false",
     "Whether an insert into dynamic partitions fails if it has no rows."},
    {"hive.merge.cardinality.check", boolean, "true",
     "Whether a MERGE fails when a row of the target matches several rows of the source."},
    {"hive.merge.mapfiles", boolean, "true",
     "Whether an insert into dynamic partitions merges the small files that its tasks wrote."},
    {"hive.merge.smallfiles.avgsize", size, "4mb", "The size below which a file of such an insert is small."},
    {"hive.merge.size.per.task", size, "256mb",
     "The most bytes of files that an insert or CONCATENATE merges into one."},
    {"hive.exec.compress.output", boolean, "false", "Whether written files are compressed."},
    {"mapreduce.output.fileoutputformat.compress.codec", text, "org.apache.hadoop.io.compress.GzipCodec",
     "The codec of compressed output: GzipCodec, DefaultCodec, BZip2Codec, ZStandardCodec, SnappyCodec or "
     "Lz4Codec."},
    {"mapred.output.compression.codec", text, "",
     "The older name of `mapreduce.output.fileoutputformat.compress.codec`."},

    // Catalog
    {"hq.warehouse.data", text, "",
     "Where new databases and tables go, such as `s3a://bucket/warehouse`; by default the warehouse's "
     "folder."},
    {"hq.store.attempts", integer, "8",
     "How often a request to S3 or HDFS is tried. The pauses double; by default they add up to 3 s."},
    {"hq.store.timeout.seconds", integer, "30", "How long such a request may make no progress."},
    {"hive.metastore.warehouse.dir", text, "",
     "The warehouse's folder. At start-up it stands in for a missing `--warehouse`."},
    {"hq.lock.wait.seconds", integer, "600", "How long a statement waits for a lock before it fails."},
    {"fs.trash.interval", integer, "1440",
     "For how many minutes the files of what is dropped or truncated stay in the trash; 0 deletes them at "
     "once."},
    {"hive.exec.drop.ignorenonexistent", boolean, "true",
     "Whether dropping a table, view, partition or function that does not exist succeeds without IF EXISTS."},
    {"hive.typecheck.on.insert", boolean, "true",
     "Whether a value in a PARTITION clause is checked against its column's type and put in that type's "
     "form."},
    {"hive.exec.schema.evolution", boolean, "true",
     "Refuses to reorder or drop the columns of an ORC table, or to change its format."},
    {"hive.metastore.disallow.incompatible.col.type.changes", boolean, "true",
     "Whether ALTER TABLE refuses a column type that the stored values may not fit."},
    {"hive.default.fileformat", text, "TextFile", "The format of a table that is created without STORED AS."},
    {"hive.default.fileformat.managed", text, "none",
     "The same for managed tables only, unless it is `none`."},
    {"hive.default.serde", text, "org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe",
     "The SerDe of a new text or SequenceFile table that names none."},
    {"hive.default.rcfile.serde", text, "org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe",
     "The SerDe that STORED AS RCFILE stands for."},
    {"hive.table.parameters.default", text, "", "Properties of every new table, as `key=value,key=value`."},
    {"hive.ddl.createtablelike.properties.whitelist", text, "",
     "The table properties that CREATE TABLE LIKE copies, separated by commas."},
    {"hive.materializedview.fileformat", text, "ORC", "The format of a materialized view that names none."},
    {"hive.fileformat.check", boolean, "true",
     "Whether LOAD DATA refuses a file of another format than the table's."},
    {"hive.strict.checks.bucketing", boolean, "true",
     "Whether LOAD DATA sorts rows into a table's buckets, unless the files are named like buckets."},
    {"hive.exec.default.partition.name", text, "__HIVE_DEFAULT_PARTITION__",
     "The value of the dynamic partition that takes NULL and the empty string."},
    {"hive.metastore.partition.name.whitelist.pattern", text, "",
     "A regular expression that each value of a new partition must match, unless it is empty."},
    {"hive.decode.partition.name", boolean, "false",
     "Whether SHOW PARTITIONS prints values without their `%XX` escapes."},
    {"hive.msck.path.validation", text, "throw",
     "What MSCK does about a folder that is no partition's: `throw`, `skip` or `ignore`."},
    {"hive.display.partition.cols.separately", boolean, "true",
     "Whether DESCRIBE repeats the partition columns under a heading of their own."},

    // External programs
    {"hive.exec.script.allow.partial.consumption", boolean, "false",
     "Whether a TRANSFORM program may end before it has read all its input."},
    {"hive.exec.script.wrapper", text, "", "A command to put in front of every TRANSFORM command."},
    {"hive.script.operator.id.env.var", text, "HIVE_SCRIPT_OPERATOR_ID",
     "The environment variable that tells the TRANSFORM programs of one statement apart."},
    {"hive.transform.escape.input", boolean, "false",
     "Whether tabs, line breaks and backslashes travel to and from a TRANSFORM program as `\\t`, `\\n`, "
     "`\\r` and `\\\\`."},

    // Spark
    {"hq.execution.engine", text, "", "`local` or `spark`; by default as `hive.execution.engine` says."},
    {"spark.master", text, "",
     "The cluster, as `spark-submit` takes it. Spark also gets every other setting that starts with "
     "`spark.`."},
    {"hq.spark.min.input.bytes", size, "1gb", "A statement whose files are smaller in all runs locally."},
    {"hq.spark.task.bytes", size, "256mb", "How much input a task gets, unless that leaves cores idle."},
    {"hq.spark.shuffle.partitions", integer, "0",
     "Into how many parts a shuffle is cut, up to 4,096; 0 is as many as the statement's files make tasks."},
    {"hq.spark.broadcast.max.bytes", size, "32mb",
     "A join whose build side turns out larger becomes a shuffle join, if it can."},
    {"hq.spark.worker.memory", size, "2gb",
     "The `hq.memory.limit` of each task, which runs outside the executor's heap."},
    {"hq.spark.log", text, "", "A file to which the log of Spark's driver is appended."},

    // Java
    {"hq.java.hive.home", text, "", "The folder whose `lib` has Hive's jars; by default `HIVE_HOME`."},
    {"hq.java.home", text, "",
     "The JDK that runs users' classes; by default `JAVA_HOME`, or else the `PATH`'s."},
    {"hq.java.classpath", text, "",
     "Jars beside Hive's, such as Hadoop's, separated by colons. `DIR/*` is all jars in a folder."},
    {"hive.aux.jars.path", text, "",
     "Jars or folders of jars that need no ADD JAR, separated by commas; by default `HIVE_AUX_JARS_PATH`."},
    {"hq.java.options", text, "", "Options of the JVM, such as `-Xmx8g`, separated by spaces."},
    {"hq.java.timeout", integer, "600",
     "The seconds after which a call of a Java class counts as hung; 0 is never."},
    {"hq.java.log", text, "",
     "A file to which what Java classes print, and their stack traces, are appended."},
    {"hq.java.force", boolean, "false",
     "Whether `reflect`, Hive's own function classes and Thrift classes run in Java even where hq has a "
     "port."},

    // Privileges
    {"hive.users.in.admin.role", text, "",
     "The users who are administrators whatever roles they have, separated by commas. It can be set at "
     "start-up only."},
    {"hq.run.as", text, "",
     "A user as whom a local session runs its statements, with the limits of a remote one."},

    // Commands and variables
    {"hive.security.command.whitelist", text, "set,reset,dfs,add,list,delete,reload,compile",
     "The commands that a session may run. It can be set at start-up only."},
    {"hive.variable.substitute", boolean, "true", "Whether `${name}` is replaced by the variable's value."},
    {"hive.variable.substitute.depth", integer, "40", "How deeply variables may refer to other variables."},

    // Shell
    {"hive.cli.errors.ignore", boolean, "false", "Whether a script goes on after a statement has failed."},
    {"hive.cli.print.header", boolean, "false", "Whether tsv and csv results begin with the column names."},
    {"hive.cli.print.escape.crlf", boolean, "false",
     "Whether tsv results show line breaks as `\\n` and `\\r`."},
    {"hive.cli.print.current.db", boolean, "false", "Whether the prompt shows the current database."},
    {"hive.cli.prompt", text, "hq", "The word of the prompt."},
};

}  // namespace

std::span<const SettingDeclaration> declared_settings() {
  return declarations;
}

}  // namespace hq
