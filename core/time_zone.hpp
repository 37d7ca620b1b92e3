#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "core/type.hpp"

namespace hq {

class Settings;

/// A time zone from the system's database, or a fixed offset. Cheap to copy, and thread-safe.
class TimeZone {
 public:
  /// UTC.
  TimeZone() = default;

  /// Takes the names that Java takes: `Europe/Paris`, `PST`, `UTC`, `Z`, `GMT+8`, `-05:30`.
  static std::optional<TimeZone> find(std::string_view name);
  /// The zone that `TZ` or the system names.
  static TimeZone system();
  /// The value of `TZ` that gives that zone on any machine, if there is one.
  static std::optional<std::string> system_as_variable();
  /// The zone of `hive.local.time.zone`. Throws a semantic error for an unknown one.
  static TimeZone of_session(const Settings& settings);

  /// As Java prints it.
  std::string name() const;
  /// Seconds east of UTC at an instant.
  int offset_at(int64_t utc_seconds) const;
  /// Such as `PDT`.
  std::string abbreviation_at(int64_t utc_seconds) const;

  /// What the zone's clocks show at an instant.
  Int128 to_local(Int128 utc_nanos) const;
  /// When the clocks show this time: the earlier instant if they do twice, and by the offset before the gap
  /// if they skip it.
  Int128 to_utc(Int128 local_nanos) const;

 private:
  struct Rules;
  explicit TimeZone(std::shared_ptr<const Rules> rules) : rules_(std::move(rules)) {}

  std::shared_ptr<const Rules> rules_;
};

}  // namespace hq
