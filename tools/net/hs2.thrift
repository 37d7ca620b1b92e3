// The part of HiveServer2's protocol, version 10, that hqd speaks. Only field numbers and types travel, so calls
// whose messages look alike share a struct. Each call takes one struct as its argument 1 and gives one as its
// result 0, which is why no service is declared: see `thrift_calls.hpp`. The enumerations are in `hs2_codes.hpp`.
namespace cpp hq.wire

include "shell.thrift"

struct Status {
  1: i32 code
  3: optional string sql_state
  4: optional i32 error_code
  5: optional string message
}

struct Identifier {
  1: required binary guid
  2: required binary secret
}

struct SessionHandle {
  1: required Identifier id
}

struct OperationHandle {
  1: required Identifier id
  2: i32 type
  3: bool has_result_set
}

// CloseSession, SetClientInfo, the calls on delegation tokens, and the listings that take no arguments.
struct SessionRequest {
  1: required SessionHandle session
}

// GetOperationStatus, CancelOperation, CloseOperation, GetResultSetMetadata, GetQueryId.
struct OperationRequest {
  1: required OperationHandle operation
}

struct StatusResponse {
  1: Status status
}

struct OperationResponse {
  1: Status status
  2: optional OperationHandle operation
}

struct OpenSessionRequest {
  1: required i32 protocol
  4: map<string, string> configuration
}

struct OpenSessionResponse {
  1: Status status
  2: i32 protocol
  3: optional SessionHandle session
  4: map<string, string> configuration
}

struct InfoRequest {
  1: required SessionHandle session
  2: required i32 type
}

union InfoValue {
  1: string text
  2: i16 small
  3: i32 mask
  6: i64 length
}

struct InfoResponse {
  1: Status status
  2: InfoValue value
}

struct ExecuteRequest {
  1: required SessionHandle session
  2: required string statement
  3: map<string, string> settings
  4: bool run_async
  5: i64 timeout_seconds
}

// GetSchemas, GetTables, GetFunctions, GetPrimaryKeys. Field 2, the catalog, means nothing to Hive.
struct ListingRequest {
  1: required SessionHandle session
  3: optional string schema
  4: optional string name
  5: list<string> table_types
}

struct ColumnsRequest {
  1: required SessionHandle session
  3: optional string schema
  4: optional string table
  5: optional string column
}

struct CrossReferenceRequest {
  1: required SessionHandle session
  3: string parent_schema
  4: string parent_table
  6: string foreign_schema
  7: string foreign_table
}

struct OperationStatusResponse {
  1: Status status
  2: optional i32 state
  3: optional string sql_state
  4: optional i32 error_code
  5: optional string message
  7: optional i64 started
  8: optional i64 completed
  9: optional bool has_result_set
  11: optional i64 modified_rows
}

struct QueryIdResponse {
  1: string id
}

union Qualifier {
  1: i32 number
}

struct Qualifiers {
  1: map<string, Qualifier> by_name
}

struct PrimitiveType {
  1: i32 id
  2: optional Qualifiers qualifiers
}

// Hive calls nested types primitive too.
union TypeEntry {
  1: PrimitiveType primitive
}

struct TypeDescription {
  1: list<TypeEntry> entries
}

struct ColumnDescription {
  1: string name
  2: TypeDescription type
  3: i32 position
}

struct Schema {
  1: list<ColumnDescription> columns
}

struct SchemaResponse {
  1: Status status
  2: optional Schema schema
}

struct FetchRequest {
  1: required OperationHandle operation
  2: i32 orientation
  3: required i64 max_rows
  4: i16 type
}

// `nulls` has a bit a row, from the lowest of its first byte.
struct BoolColumn { 1: list<bool> values; 2: binary nulls }
struct ByteColumn { 1: list<i8> values; 2: binary nulls }
struct ShortColumn { 1: list<i16> values; 2: binary nulls }
struct IntColumn { 1: list<i32> values; 2: binary nulls }
struct LongColumn { 1: list<i64> values; 2: binary nulls }
struct DoubleColumn { 1: list<double> values; 2: binary nulls }
struct BytesColumn { 1: list<binary> values; 2: binary nulls }

union Column {
  1: BoolColumn booleans
  2: ByteColumn bytes
  3: ShortColumn shorts
  4: IntColumn ints
  5: LongColumn longs
  6: DoubleColumn doubles
  7: BytesColumn strings
  8: BytesColumn binaries
}

struct Row {}

struct RowSet {
  1: i64 first_row
  // Always empty, but clients require it.
  2: list<Row> rows
  3: list<Column> columns
}

struct FetchResponse {
  1: Status status
  2: optional bool has_more
  3: optional RowSet rows
}

// HqShell, the call that hq adds.
struct ShellRequest {
  1: required SessionHandle session
  2: required shell.Request request
}

struct ShellResponse {
  1: Status status
  2: shell.Reply reply
}
