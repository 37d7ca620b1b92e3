#include "actors/messages/export_record.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace hq {

/// An export's metadata holds the records of a table and its partitions, as the catalog does.
void fuzz_catalog_record(std::string_view bytes) {
  ExportRecord::decode(bytes, "/export").encode("/export");
}

std::vector<std::string> seeds_catalog_record() {
  Table table{.database = "shop",
              .name = "sales",
              .storage = {.bucketing = {2, {"id"}, {{"id", false}}}, .skew = {{"id"}, {{"1"}}}},
              .partition_keys = {{"day", TypeKind::date}},
              .properties = {{"comment", "seed"}},
              .constraints = {{.name = "has_id", .columns = {"id"}}}};
  for (const Field& column : fuzz_columns()) {
    table.storage.columns.push_back({column.name, column.type});
  }
  return {ExportRecord{table, {{.values = {"2024-03-05"}, .storage = table.storage}}}.encode("/export")};
}

}  // namespace hq
