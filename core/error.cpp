#include "core/error.hpp"

#include <utility>

#include "core/utf8.hpp"

namespace hq {
namespace {

/// A message may quote a value or a type of megabytes. What it has to say is at its two ends.
std::string without_middle(std::string message) {
  constexpr size_t end_bytes = 4000;
  if (message.size() > 3 * end_bytes) {
    const size_t head = first_characters(message, end_bytes / 4).size();
    const size_t tail = next_character(message, message.size() - end_bytes);
    message.replace(head, tail - head, " [...] ");
  }
  return message;
}

}  // namespace

Error::Error(ErrorKind kind, ErrorCode code, std::string message, Position position)
    : kind_(kind), code_(code), message_(without_middle(std::move(message))), position_(position) {}

Error::Error(ErrorKind kind, std::string message, Position position)
    : Error(kind, ErrorCode::generic, std::move(message), position) {}

Error Error::at(Position position) const {
  return {kind_, code_, message_, position_ ? position_ : position};
}

Error parse_error(std::string message, Position position) {
  return {ErrorKind::parse, ErrorCode::generic, std::move(message), position};
}

Error semantic_error(ErrorCode code, std::string message, Position position) {
  return {ErrorKind::semantic, code, std::move(message), position};
}

Error semantic_error(std::string message, Position position) {
  return semantic_error(ErrorCode::generic, std::move(message), position);
}

Error unsupported(std::string_view feature, Position position) {
  return semantic_error(std::string(feature) + " is not supported", position);
}

Error execution_error(std::string message) {
  return {ErrorKind::execution, ErrorCode::generic, std::move(message)};
}

Error cancelled_error() {
  return {ErrorKind::cancelled, ErrorCode::generic, "The statement was cancelled"};
}

Error internal_error(std::string message) {
  return {ErrorKind::internal, ErrorCode::generic, std::move(message)};
}

}  // namespace hq
