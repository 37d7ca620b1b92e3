#include "core/text_conversion.hpp"
#include "serde/thrift/records.hpp"
#include "tests/fuzz/fuzz_target.hpp"

// The first byte chooses the protocol, and the rest is one record.
namespace hq {
namespace {

thrift::Schema fuzzed_thrift_schema(char protocol) {
  RowFormat format{.columns = {
                       {"flag", TypeKind::boolean},
                       {"small", TypeKind::smallint},
                       {"words", Type::array(Type::varchar(3))},
                       {"lists", Type::map(TypeKind::bigint, Type::array(TypeKind::boolean))},
                       {"pair", Type::structure({{"x", TypeKind::float32}, {"y", TypeKind::string}})},
                       {"either", Type::union_of({TypeKind::integer, TypeKind::binary})},
                   }};
  format.table_properties["serialization.format"] = protocol == 'c' ? "TCompactProtocol" : "TBinaryProtocol";
  return thrift::read_schema(format);
}

}  // namespace

void fuzz_thrift(std::string_view bytes) {
  if (bytes.empty()) {
    return;
  }
  const thrift::Schema schema = fuzzed_thrift_schema(bytes[0]);
  std::vector<VectorBuilder> builders;
  builders.reserve(schema.row.children.size());
  std::vector<VectorBuilder*> columns;
  for (const thrift::Node& column : schema.row.children) {
    columns.push_back(&builders.emplace_back(column.type));
  }
  thrift::decode_record(schema, bytes.substr(1), columns);
  std::string text;
  for (VectorBuilder& builder : builders) {
    append_text(text, builder.finish(), 0);
  }
}

std::vector<std::string> seeds_thrift() {
  using Values = Value::Values;
  const Values row = {
      Value(true),
      Value(int64_t{-7}),
      Value(Values{Value("a"), Value("bcd")}),
      Value(Values{Value(Values{Value(int64_t{1} << 40), Value(Values{Value(false), Value(true)})})}),
      Value(Values{Value(1.5), Value("a string that is not inline")}),
      Value(Values{Value(int64_t{1}), Value(), Value("bytes")}),
  };
  std::vector<std::string> seeds = {"b", "c"};
  for (std::string& seed : seeds) {
    const thrift::Schema schema = fuzzed_thrift_schema(seed[0]);
    Batch batch{.rows = 1};
    for (size_t i = 0; i < row.size(); ++i) {
      batch.columns.push_back(Vector::constant(schema.row.children[i].type, row[i], 1));
    }
    thrift::encode_record(schema, batch, 0, seed);
  }
  return seeds;
}

}  // namespace hq
