// What hqsh and hqd say to each other: over the warehouse's socket, and in HiveServer2's port as one more call.
// Releases that differ meet on that port, so a field's number and meaning never change.
namespace cpp hq.wire

struct Range {
  1: i64 offset
  2: i64 length
}

// An error, or a warning, which has only the last two fields.
struct Problem {
  1: i32 kind
  2: i32 number
  3: string message
  4: optional Range position
}

// The first message on the socket.
struct Hello {
  // See `process_traits`.
  1: map<string, string> traits
  2: map<string, string> settings
  3: map<string, string> variables
  4: string working_directory
  5: map<string, string> environment
}

// One thing to do. A session has one statement at a time.
struct Request {
  // Starts a statement in place of the last. It may come with `wait_milliseconds`.
  1: optional string statement
  // For rows, or the end.
  2: optional i32 wait_milliseconds
  3: optional bool cancel
  4: optional string setting
  5: optional string is_enabled
  6: optional string substitute
  7: optional bool database
  // Whether each value comes as two cells: Hive's text, and JSON.
  8: bool with_json
}

struct Heading {
  1: string name
  // A `TypeKind`.
  2: i32 kind
}

struct Shape {
  1: list<Heading> headings
  2: bool is_command
}

// A row after another. A cell is its size plus one in LEB128 and then its text; NULL is the byte 0.
struct Cells {
  1: i32 rows
  2: binary bytes
}

struct Progress {
  1: i32 stages
  2: i32 finished_stages
  3: i64 splits
  4: i64 finished_splits
}

struct Reply {
  // Of the statement, or of the request itself.
  1: optional Problem error
  2: list<Problem> warnings
  3: optional string text
  4: Progress progress
  // Only once.
  5: optional Shape shape
  6: optional Cells cells
  7: bool has_ended
}
