// The values of the Hive Metastore's protocol, as far as hqd uses them. Only the numbers and types of fields
// travel, so the names are hq's own, and one struct serves for all of Hive's that have its shape. The calls
// are in calls.hpp.

namespace cpp hq.hms

// Every exception.
struct Failure {
  1: string message
}

struct Column {
  1: string name
  2: string type
  3: optional string comment
}

// An owner's kind is 1 for a user, 2 for a role and 3 for a group.
struct Database {
  1: string name
  2: optional string comment
  3: string location
  4: map<string, string> properties
  6: optional string owner
  7: optional i32 owner_kind
  8: optional string catalog
}

struct SerDe {
  1: optional string name
  2: optional string class_name
  3: map<string, string> properties
}

struct SortKey {
  1: string column
  2: i32 ascending
}

struct Skew {
  1: list<string> columns
  2: list<list<string>> values
  3: map<list<string>, string> locations
}

struct Storage {
  1: list<Column> columns
  2: optional string location
  3: optional string input_format
  4: optional string output_format
  5: bool compressed
  6: i32 buckets
  7: SerDe serde
  8: list<string> bucket_columns
  9: list<SortKey> sorted_by
  10: map<string, string> properties
  11: Skew skew
  12: bool stored_as_directories
}

struct Table {
  1: string name
  2: string database
  3: string owner
  4: i32 created
  5: i32 last_read
  6: i32 retention
  7: Storage storage
  8: list<Column> partition_keys
  9: map<string, string> properties
  10: optional string view_text
  11: optional string expanded_view_text
  12: string kind
  15: bool rewrites_queries
  17: optional string catalog
  18: optional i32 owner_kind
}

struct Partition {
  1: list<string> values
  2: string database
  3: string table
  4: i32 created
  5: i32 last_read
  6: Storage storage
  7: map<string, string> properties
  9: optional string catalog
}

struct TableSummary {
  1: string database
  2: string name
  3: string kind
  4: optional string comment
}

// Hints that come with a change, such as `ifPurge`.
struct Hints {
  1: map<string, string> values
}

// 2 says that the client knows insert-only tables.
struct Capabilities {
  1: list<i32> values
}

struct TableRequest {
  1: string database
  2: string table
  3: optional Capabilities capabilities
}

struct TableReply {
  1: Table table
}

struct TablesRequest {
  1: string database
  2: list<string> tables
}

struct TablesReply {
  1: list<Table> tables
}

struct AddPartitionsRequest {
  1: string database
  2: string table
  3: list<Partition> partitions
  4: bool if_not_exists
  5: bool wants_reply = true
}

// Hive's other alternative is an expression as a serialized Java object.
struct PartitionChoice {
  1: optional list<string> names
}

struct DropPartitionsRequest {
  1: string database
  2: string table
  3: PartitionChoice partitions
  4: bool delete_files
  5: bool if_exists = true
  7: Hints hints
}

struct PartitionsReply {
  1: list<Partition> partitions
}

// hqd lists no functions, so their fields do not matter.
struct Function {}

struct FunctionsReply {
  1: list<Function> functions
}

// A constraint travels as one struct for each of its columns, whose places count from 1.
struct PrimaryKeyColumn {
  1: string database
  2: string table
  3: string column
  4: i32 place
  5: string name
  6: bool enabled
  7: bool validated
  8: bool relied_on
}

struct PrimaryKeysRequest {
  1: string database
  2: string table
}

struct PrimaryKeys {
  1: list<PrimaryKeyColumn> columns
}

struct ForeignKeyColumn {
  1: string parent_database
  2: string parent_table
  3: string parent_column
  4: string database
  5: string table
  6: string column
  7: i32 place
  10: string name
  12: bool enabled
  13: bool validated
  14: bool relied_on
}

struct ForeignKeysRequest {
  1: optional string parent_database
  2: optional string parent_table
  3: string database
  4: string table
}

struct ForeignKeys {
  1: list<ForeignKeyColumn> columns
}

// For the four kinds below.
struct ConstraintsRequest {
  1: string catalog
  2: string database
  3: string table
}

struct UniqueColumn {
  2: string database
  3: string table
  4: string column
  5: i32 place
  6: string name
  7: bool enabled
  8: bool validated
  9: bool relied_on
}

struct UniqueKeys {
  1: list<UniqueColumn> columns
}

struct NotNullColumn {
  2: string database
  3: string table
  4: string column
  5: string name
  6: bool enabled
  7: bool validated
  8: bool relied_on
}

struct NotNulls {
  1: list<NotNullColumn> columns
}

// A default or a check.
struct ColumnRule {
  2: string database
  3: string table
  4: string column
  5: string expression
  6: string name
  7: bool enabled
  8: bool validated
  9: bool relied_on
}

struct ColumnRules {
  1: list<ColumnRule> columns
}

// Those that are open or aborted.
struct Transactions {
  1: i64 latest
  2: list<i64> uncommitted
}

struct WritesRequest {
  1: list<string> tables
  2: string transactions
}

struct TableWrites {
  3: list<i64> uncommitted
}

struct WritesReply {
  1: list<TableWrites> tables
}
