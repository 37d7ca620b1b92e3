#pragma once

#include <cstdint>
#include <exception>
#include <optional>
#include <string>
#include <string_view>

namespace hq {

/// A stretch of a statement's text, in bytes.
struct SourceRange {
  uint32_t offset = 0;
  uint32_t length = 0;
};

/// Where in the text something stands, if it stands anywhere.
using Position = std::optional<SourceRange>;

/// A later release may add kinds at the end.
enum class ErrorKind : uint8_t {
  parse,
  semantic,
  execution,
  cancelled,
  /// A fault of hq's, never of the user's.
  internal,
  timed_out,
  /// The user lacks a privilege.
  denied,
};

/// Hive's number for an error. Those without a number of their own have 40000.
enum class ErrorCode : int32_t;

/// The one exception that hq throws.
class Error : public std::exception {
 public:
  Error(ErrorKind kind, ErrorCode code, std::string message, Position position = {});
  /// With the number 40000.
  Error(ErrorKind kind, std::string message, Position position = {});

  ErrorKind kind() const { return kind_; }
  ErrorCode code() const { return code_; }
  int number() const { return static_cast<int>(code_); }
  /// The five characters that HiveServer2 reports, such as `42S02`.
  std::string_view sql_state() const;
  const std::string& message() const { return message_; }
  Position position() const { return position_; }
  const char* what() const noexcept override { return message_.c_str(); }

  /// This error, placed at `position` unless it has a place already.
  Error at(Position position) const;

 private:
  ErrorKind kind_;
  ErrorCode code_;
  std::string message_;
  Position position_;
};

/// As Hive reports an error: `FAILED: SemanticException [Error 10001]: ...`.
std::string failure_line(const Error& error);

}  // namespace hq
