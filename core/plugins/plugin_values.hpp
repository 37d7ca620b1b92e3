#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "core/plugins/include/hq/plugin.h"
#include "core/settings.hpp"
#include "core/time_zone.hpp"
#include "core/vector_builder.hpp"

namespace hq {

/// Whether values of this type can pass to and from a plug-in: all but unions can.
bool plugins_take(const Type& type);

/// Converts between rows of vectors and the values of the plug-in interface.
class PluginValues {
 public:
  /// Is told of each value that became NULL.
  using Misfit = std::function<void(std::string_view text, const Type& type)>;

  PluginValues(const Settings& settings, Misfit misfit) : settings_(settings), misfit_(std::move(misfit)) {}

  /// One value a column. They are valid until the next call.
  const hq_value* row_of(std::span<const Vector> columns, size_t row);
  /// Throws if `value` has not the shape of the builder's type.
  void append(VectorBuilder& out, const hq_value& value);

 private:
  hq_value value_of(const Vector& vector, size_t row);
  hq_value list_of(const Vector& vector, size_t row);
  void append_nested(VectorBuilder& out, std::span<const hq_value> items);
  void append_converted(VectorBuilder& out, const hq_value& value);
  const TimeZone& zone_for(const Type& type);

  const Settings& settings_;
  Misfit misfit_;
  std::vector<hq_value> row_;
  std::deque<std::string> texts_;
  std::deque<std::vector<hq_value>> lists_;
  TimeZone utc_;
  std::optional<TimeZone> session_zone_;
};

}  // namespace hq
