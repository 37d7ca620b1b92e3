#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "actors/messages/table.hpp"

namespace hq {

constexpr std::string_view export_metadata_name = "_metadata";

/// What EXPORT writes beside the files. Each location is the folder in the export that holds the files.
struct ExportRecord {
  Table table;
  std::vector<Partition> partitions;

  std::string encode(std::string_view folder) const;
  /// Throws for bytes that `encode` did not write.
  static ExportRecord decode(std::string_view bytes, std::string_view folder);
};

}  // namespace hq
