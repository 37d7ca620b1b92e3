#include "tests/fuzz/fuzz_target.hpp"

namespace hq {
namespace {

RowFormat fuzzed_rcfile_format(const std::string& serde) {
  return {.storage = {.serde = "org.apache.hadoop.hive.serde2.columnar." + serde,
                      .input_format = "org.apache.hadoop.hive.ql.io.RCFileInputFormat",
                      .output_format = "org.apache.hadoop.hive.ql.io.RCFileOutputFormat"},
          .columns = fuzz_columns()};
}

}  // namespace

// Any cell can be read as text, so the binary seeds serve both SerDes.
void fuzz_rcfile(std::string_view bytes) {
  read_fuzzed_file(fuzzed_rcfile_format("ColumnarSerDe"), bytes);
  read_fuzzed_file(fuzzed_rcfile_format("LazyBinaryColumnarSerDe"), bytes);
}

std::vector<std::string> seeds_rcfile() {
  Settings compressed;
  compressed.set("hive.exec.compress.output", "true");
  compressed.set("mapred.output.compression.codec", "Lz4Codec");
  const RowFormat format = fuzzed_rcfile_format("LazyBinaryColumnarSerDe");
  return {write_seed_file(format), write_seed_file(format, compressed)};
}

}  // namespace hq
