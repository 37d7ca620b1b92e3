#include "tests/fuzz/fuzz_target.hpp"

namespace hq {
namespace {

RowFormat fuzzed_csv_format(Properties properties) {
  properties["hq.csv.typed"] = "true";
  return {
      .storage = {.serde = "org.apache.hadoop.hive.serde2.OpenCSVSerde", .properties = std::move(properties)},
      .columns = fuzz_columns()};
}

}  // namespace

void fuzz_csv(std::string_view bytes) {
  read_fuzzed_file(fuzzed_csv_format({}), bytes);
  read_fuzzed_file(fuzzed_csv_format({{"separatorChar", "é"}, {"hq.csv.null", "x"}}), bytes);
  read_fuzzed_file(fuzzed_csv_format({{"hq.csv.multiline", "true"}, {"escapeChar", ""}}), bytes);
}

std::vector<std::string> seeds_csv() {
  return {write_seed_file(fuzzed_csv_format({})),
          "true,1, \"2\",a\"b\"c,\"x\"\"y\",\\\\z\r\n\"two\nlines\",\n"};
}

}  // namespace hq
