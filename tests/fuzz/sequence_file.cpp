#include "tests/fuzz/fuzz_target.hpp"

namespace hq {
namespace {

std::vector<RowFormat> fuzzed_sequence_formats() {
  RowFormat text{.storage = {.input_format = "org.apache.hadoop.mapred.SequenceFileInputFormat",
                             .output_format = "org.apache.hadoop.hive.ql.io.HiveSequenceFileOutputFormat"},
                 .columns = fuzz_columns()};
  text.columns.push_back({"either", Type::union_of({TypeKind::integer, TypeKind::string})});
  RowFormat binary = text;
  binary.storage.serde = "org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe";
  return {text, binary};
}

}  // namespace

void fuzz_sequence_file(std::string_view bytes) {
  const bool holds_text = bytes.find("io.Text") != std::string_view::npos;
  read_fuzzed_file(fuzzed_sequence_formats()[holds_text ? 0 : 1], bytes);
}

std::vector<std::string> seeds_sequence_file() {
  Settings compressed;
  compressed.set("hive.exec.compress.output", "true");
  compressed.set("mapred.output.compression.codec", "SnappyCodec");
  std::vector<std::string> seeds;
  for (const RowFormat& format : fuzzed_sequence_formats()) {
    seeds.push_back(write_seed_file(format));
    seeds.push_back(write_seed_file(format, compressed));
  }
  return seeds;
}

}  // namespace hq
