#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/statement_context.hpp"
#include "core/time_zone.hpp"
#include "core/vector.hpp"
#include "serde/text/text_format.hpp"

namespace hq {

/// Writes one field of any type. One task owns it.
class FieldEncoder {
 public:
  FieldEncoder(const TextFormat& format, const StatementContext& context);

  /// False if a string within a nested value holds a separator of the levels around it, with no escape for
  /// it.
  bool append(std::string& out, const Vector& values, size_t row) { return append(out, values, row, 1); }

 private:
  bool append(std::string& out, const Vector& values, size_t row, size_t level);
  bool append_string(std::string& out, std::string_view text, size_t level) const;
  bool append_list(std::string& out, const Vector& values, size_t row, size_t level);
  bool append_record(std::string& out, const Vector& values, size_t row, size_t level);
  const TimeZone& zone();

  const TextFormat& format_;
  const StatementContext& context_;
  std::optional<TimeZone> zone_;
  /// By byte: what follows the escape character in its place, or -1.
  std::array<int16_t, 256> escaped_as_;
};

}  // namespace hq
