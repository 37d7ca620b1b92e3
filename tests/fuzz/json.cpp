#include "tests/fuzz/fuzz_target.hpp"

namespace hq {
namespace {

RowFormat fuzzed_json_format(std::string serde, Properties properties) {
  RowFormat format{.storage = {.serde = std::move(serde), .properties = std::move(properties)},
                   .columns = fuzz_columns()};
  format.columns.push_back({"either", Type::union_of({TypeKind::integer, TypeKind::string})});
  return format;
}

}  // namespace

void fuzz_json(std::string_view bytes) {
  read_fuzzed_file(
      fuzzed_json_format("org.openx.data.jsonserde.JsonSerDe", {{"ignore.malformed.json", "true"}}), bytes);
  read_fuzzed_file(fuzzed_json_format("org.apache.hadoop.hive.serde2.JsonSerDe", {}), bytes);
}

std::vector<std::string> seeds_json() {
  return {
      write_seed_file(fuzzed_json_format("org.apache.hadoop.hive.serde2.JsonSerDe", {})),
      R"({"Name": {"a": [1, "\ud83d\ude00\n"]}, "_col2": 1e3, "either": "x", "parts": {"k": null, "k": {}}})"};
}

}  // namespace hq
