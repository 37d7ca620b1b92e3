#pragma once

#include <string>
#include <string_view>

#include "core/statement_context.hpp"
#include "core/time_zone.hpp"
#include "core/vector_builder.hpp"
#include "serde/text/text_format.hpp"

namespace hq {

/// Reads one field of any type, however it is written. One task owns it.
class FieldDecoder {
 public:
  FieldDecoder(const TextFormat& format, const StatementContext& context);

  /// Adds the field's value. False if text in it became NULL because it does not fit its type; an empty field
  /// is NULL without that.
  bool add(std::string_view text, VectorBuilder& builder) { return add(text, 1, builder); }

  /// For a primitive type, with no text that stands for NULL. It adds nothing when it returns false.
  bool add_primitive(std::string_view text, VectorBuilder& builder);

 private:
  class Pieces;

  bool add(std::string_view text, size_t level, VectorBuilder& builder);
  bool add_array(std::string_view text, size_t level, VectorBuilder& builder);
  bool add_map(std::string_view text, size_t level, VectorBuilder& builder);
  bool add_struct(std::string_view text, size_t level, VectorBuilder& builder);
  bool add_union(std::string_view text, size_t level, VectorBuilder& builder);
  std::string_view unescape(std::string_view text);
  std::optional<Int128> read_timestamp(std::string_view text) const;

  const TextFormat& format_;
  const StatementContext& context_;
  int64_t this_year_;
  bool extended_booleans_;
  std::optional<TimeZone> zone_;
  std::string unescaped_;
};

}  // namespace hq
