#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <set>
#include <vector>

#include "serde/columnar/module_interface.hpp"

// The ORC files of a fully transactional table hold events. An insert event wraps a row and gives it an id; a
// delete event names such an id. An update is one of each.
namespace hq {

struct AcidRowId {
  int64_t write = 0;
  /// The bucket and the statement, in Hive's encoding.
  int64_t bucket = 0;
  int64_t row = 0;

  friend auto operator<=>(const AcidRowId&, const AcidRowId&) = default;
};

/// What all files of a table or partition share.
struct AcidHistory {
  /// Sorted.
  std::vector<AcidRowId> deleted;
  std::set<int64_t> aborted;
};

struct AcidFile {
  std::shared_ptr<const AcidHistory> history;
  /// For a file of plain rows, which must be read whole: the id of its first. The others follow on.
  std::optional<AcidRowId> first_row;
};

/// The places of an event's fields.
namespace acid_field {
constexpr size_t operation = 0;
constexpr size_t original_write = 1;
constexpr size_t bucket = 2;
constexpr size_t row_id = 3;
constexpr size_t current_write = 4;
constexpr size_t row = 5;
}  // namespace acid_field

enum class AcidOperation : uint8_t { insert = 0, remove = 2 };

bool holds_acid_events(const std::vector<Field>& fields);

/// The events of the batch that a file is at. Its request starts with the fields before `acid_field::row`.
class AcidEvents {
 public:
  /// Throws for an event that does anything but `expected`.
  AcidEvents(ColumnarFile& file, AcidOperation expected);
  static std::vector<size_t> requested_fields();

  AcidRowId id(size_t row) const;
  int64_t current_write(size_t row) const { return fields_[acid_field::current_write].at<int64_t>(row); }

 private:
  std::vector<Vector> fields_;
};

/// The file as one of plain rows, without those that are deleted or were never committed.
std::unique_ptr<ColumnarFile> with_visible_rows(std::unique_ptr<ColumnarFile> file,
                                                std::shared_ptr<const AcidFile> acid);

}  // namespace hq
