#include <cerrno>

#include "actors/driver/arrow/arrow_export.hpp"
#include "actors/driver/internals.hpp"
#include "hq/arrow.hpp"

namespace hq {
namespace {

struct StreamState {
  Statement statement;
  std::string last_error;
};

StreamState& state_of(ArrowArrayStream* stream) {
  return *static_cast<StreamState*>(stream->private_data);
}

/// No exception may pass through the caller, which may be C.
template <class Body>
int as_error_number(ArrowArrayStream* stream, Body body) {
  StreamState& state = state_of(stream);
  try {
    body(state.statement);
    return 0;
  } catch (const Error& error) {
    state.last_error = failure_line(error);
    return error.kind() == ErrorKind::parse || error.kind() == ErrorKind::semantic ? EINVAL : EIO;
  } catch (const std::exception& problem) {
    state.last_error = problem.what();
    return EIO;
  }
}

int get_schema(ArrowArrayStream* stream, ArrowSchema* out) {
  return as_error_number(
      stream, [&](const Statement& statement) { *out = arrow_schema_of(statement.shape().fields); });
}

int get_next(ArrowArrayStream* stream, ArrowArray* out) {
  return as_error_number(stream, [&](const Statement& statement) {
    const std::optional<RowBatch> rows = statement.next();
    *out = rows ? arrow_array_of(statement.shape().fields, Internals::batch(*rows)) : ArrowArray();
  });
}

const char* get_last_error(ArrowArrayStream* stream) {
  const std::string& error = state_of(stream).last_error;
  return error.empty() ? nullptr : error.c_str();
}

void release_stream(ArrowArrayStream* stream) {
  delete &state_of(stream);
  stream->release = nullptr;
}

}  // namespace

void export_arrow_stream(Statement statement, ArrowArrayStream* out) {
  *out = {get_schema, get_next, get_last_error, release_stream, new StreamState{std::move(statement)}};
}

}  // namespace hq
