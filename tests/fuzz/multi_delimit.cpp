#include "tests/fuzz/fuzz_target.hpp"

namespace hq {
namespace {

RowFormat fuzzed_multi_delimit_format(Properties properties) {
  properties["field.delim"] = "|~|";
  return {.storage = {.serde = "org.apache.hadoop.hive.serde2.MultiDelimitSerDe",
                      .properties = std::move(properties)},
          .columns = fuzz_columns()};
}

}  // namespace

void fuzz_multi_delimit(std::string_view bytes) {
  read_fuzzed_file(fuzzed_multi_delimit_format({{"serialization.last.column.takes.rest", "true"}}), bytes);
  read_fuzzed_file(fuzzed_multi_delimit_format({{"escape.delim", "\\"}}), bytes);
}

std::vector<std::string> seeds_multi_delimit() {
  return {write_seed_file(fuzzed_multi_delimit_format({})), "true|~|1|~\\|~||~|\\"};
}

}  // namespace hq
