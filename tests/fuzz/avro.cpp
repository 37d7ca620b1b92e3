#include "serde/avro/avro_serde.hpp"
#include "tests/fuzz/fuzz_target.hpp"

namespace hq {
namespace {

RowFormat fuzzed_avro_format(Properties properties) {
  RowFormat format{.storage = {.serde = std::string(avro_serde_class), .properties = std::move(properties)},
                   .columns = fuzz_columns()};
  format.columns.push_back({"either", Type::union_of({TypeKind::integer, TypeKind::string})});
  return format;
}

/// What a schema made from columns never has.
RowFormat fuzzed_avro_format_with_schema() {
  RowFormat format = fuzzed_avro_format({{"avro.schema.literal", R"({"type":"record","name":"a.b","fields":[
      {"name":"id","type":["long","null"],"default":1,"aliases":["n"]},
      {"name":"name","type":["null","string"],"default":null},
      {"name":"either","type":["null","int",{"type":"enum","name":"e","symbols":["x"]}],"default":"x"}]})"}});
  std::erase_if(format.columns, [](const Field& field) {
    return field.name != "id" && field.name != "name" && field.name != "either";
  });
  return format;
}

}  // namespace

void fuzz_avro(std::string_view bytes) {
  read_fuzzed_file(fuzzed_avro_format_with_schema(), bytes);
  read_fuzzed_file(fuzzed_avro_format({}), bytes);
}

std::vector<std::string> seeds_avro() {
  std::vector<std::string> seeds;
  for (const char* codec : {"null", "deflate", "snappy", "bzip2", "xz", "zstandard"}) {
    seeds.push_back(write_seed_file(fuzzed_avro_format({{"avro.output.codec", codec}})));
  }
  return seeds;
}

}  // namespace hq
