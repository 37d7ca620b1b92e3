#include "actors/messages/export_record.hpp"

#include "actors/messages/location.hpp"
#include "actors/messages/record.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_record.hpp"
#include "core/error.hpp"

namespace hq {
namespace {

constexpr int64_t export_version = 1;

}  // namespace

std::string ExportRecord::encode(std::string_view folder) const {
  RecordBuilder record;
  record.add_number("version", export_version).add("table", encode_table(table, folder));
  for (const Partition& partition : partitions) {
    record.add("partition", encode_partition(partition, folder));
  }
  return record.bytes();
}

ExportRecord ExportRecord::decode(std::string_view bytes, std::string_view folder) {
  const Record record(bytes);
  if (record.number("version") != export_version) {
    throw execution_error("It has an unknown version");
  }
  ExportRecord exported{.table = decode_table(record.text("table"), folder)};
  // An export comes from elsewhere, so its locations are not trusted to stay inside it.
  exported.table.storage.location = folder;
  for (const std::string& text : record.texts("partition")) {
    Partition partition = decode_partition(text, folder);
    if (partition.values.empty() || partition.values.size() != exported.table.partition_keys.size()) {
      throw execution_error("A partition does not fit the table's keys");
    }
    partition.storage.location = default_location(exported.table, partition.values);
    exported.partitions.push_back(std::move(partition));
  }
  exported.table.storage.location = absolute_location("./data", folder);
  return exported;
}

}  // namespace hq
