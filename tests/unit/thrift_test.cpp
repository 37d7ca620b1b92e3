#include <boost/test/unit_test.hpp>
#include <random>

#include "core/error.hpp"
#include "serde/thrift/records.hpp"

namespace hq::thrift {
namespace {

using Values = Value::Values;

// One record, as Apache Thrift's Python library writes it in each protocol.
constexpr std::string_view binary_sample =
    "0a0001fffffffed5fa0e00020002000e0028020000000201000d00290b0600000001000000016bfed40c00030400073ff8000000"
    "0000000f0008030000000f00fffefdfcfbfaf9f8f7f6f5f4f3f20000";
constexpr std::string_view compact_sample =
    "16ffc7afa025120a502101021b0184016bd7040c0677000000000000f83f19f30f00fffefdfcfbfaf9f8f7f6f5f4f3f20000";

std::string from_hex(std::string_view digits) {
  std::string bytes;
  for (size_t at = 0; at < digits.size(); at += 2) {
    bytes += static_cast<char>(std::stoi(std::string(digits.substr(at, 2)), nullptr, 16));
  }
  return bytes;
}

Schema schema_of(std::vector<Field> columns, const std::string& ids, Protocol protocol) {
  Schema schema =
      read_schema({.table_properties = {{"thrift.field.ids", ids}}, .columns = std::move(columns)});
  schema.protocol = protocol;
  return schema;
}

Schema sample_schema(Protocol protocol) {
  return schema_of(
      {{"n", TypeKind::bigint},
       {"flag", TypeKind::boolean},
       {"flags", Type::array(TypeKind::boolean)},
       {"counts", Type::map(TypeKind::string, TypeKind::smallint)},
       {"inner", Type::structure({{"x", TypeKind::float64}, {"bytes", Type::array(TypeKind::tinyint)}})}},
      "flags=40:set, inner=3, inner.x=7", protocol);
}

Values sample_row() {
  Values bytes;
  for (int64_t i = 0; i < 15; ++i) {
    bytes.emplace_back(-i);
  }
  return {Value(int64_t{-5'000'000'000}), Value(false), Value(Values{Value(true), Value(false)}),
          Value(Values{Value(Values{Value("k"), Value(int64_t{-300})})}),
          Value(Values{Value(1.5), Value(bytes)})};
}

std::string encoded(const Schema& schema, const Values& row) {
  Batch batch{.rows = 1};
  for (size_t i = 0; i < row.size(); ++i) {
    batch.columns.push_back(Vector::constant(schema.row.children[i].type, row[i], 1));
  }
  std::string record;
  encode_record(schema, batch, 0, record);
  return record;
}

Values decoded(const Schema& schema, std::string_view record) {
  std::vector<VectorBuilder> builders;
  builders.reserve(schema.row.children.size());
  std::vector<VectorBuilder*> columns;
  for (const Node& column : schema.row.children) {
    columns.push_back(&builders.emplace_back(column.type));
  }
  decode_record(schema, record, columns);
  Values row;
  for (VectorBuilder& builder : builders) {
    row.push_back(builder.finish().value_at(0));
  }
  return row;
}

Type random_thrift_type(std::mt19937_64& random, int depth) {
  const auto inner = [&] { return random_thrift_type(random, depth - 1); };
  const std::array primitives = {TypeKind::boolean, TypeKind::integer, TypeKind::bigint, TypeKind::float64,
                                 TypeKind::binary};
  switch (depth == 0 ? SIZE_MAX : random() % 6) {
    case 0:
      return Type::array(inner());
    case 1:
      return Type::map(TypeKind::binary, inner());
    case 2:
      return Type::structure({{"a", inner()}, {"b", inner()}});
    default:
      return primitives[random() % primitives.size()];
  }
}

Value random_thrift_value(std::mt19937_64& random, const Type& type) {
  const int64_t number = static_cast<int64_t>(random()) >> (random() % 64);
  Values parts;
  switch (type.kind()) {
    case TypeKind::boolean:
      return Value(number < 0);
    case TypeKind::integer:
      return Value(int64_t{static_cast<int32_t>(number)});
    case TypeKind::bigint:
      return Value(number);
    case TypeKind::float64:
      return Value(static_cast<double>(number) / 7);
    case TypeKind::binary:
      return Value(std::string(random() % 200, static_cast<char>(number)));
    case TypeKind::structure:
      for (const Field& field : type.fields()) {
        parts.push_back(random() % 4 == 0 ? Value() : random_thrift_value(random, field.type));
      }
      return Value(parts);
    default:
      for (size_t left = random() % 18; left > 0; --left) {
        parts.push_back(type.is(TypeKind::array) ? random_thrift_value(random, type.element())
                                                 : Value(Values{random_thrift_value(random, type.key()),
                                                                random_thrift_value(random, type.value())}));
      }
      return Value(parts);
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(thrift_records)

BOOST_AUTO_TEST_CASE(agrees_with_apache_thrift) {
  for (const Protocol protocol : {Protocol::binary, Protocol::compact}) {
    const std::string record = from_hex(protocol == Protocol::binary ? binary_sample : compact_sample);
    BOOST_CHECK(decoded(sample_schema(protocol), record) == sample_row());
    BOOST_CHECK(encoded(sample_schema(protocol), sample_row()) == record);
  }
}

BOOST_AUTO_TEST_CASE(skips_unknown_fields_and_leaves_missing_ones_null) {
  for (const Protocol protocol : {Protocol::binary, Protocol::compact}) {
    const Schema schema =
        schema_of({{"new", TypeKind::string}, {"n", TypeKind::bigint}}, "new=9,n=1", protocol);
    const Values row = decoded(schema, encoded(sample_schema(protocol), sample_row()));
    BOOST_CHECK(row == (Values{Value(), sample_row()[0]}));
  }
}

BOOST_AUTO_TEST_CASE(refuses_a_record_of_any_other_length) {
  for (const Protocol protocol : {Protocol::binary, Protocol::compact}) {
    const Schema schema = sample_schema(protocol);
    const std::string record = encoded(schema, sample_row());
    for (size_t size = 0; size < record.size(); ++size) {
      BOOST_CHECK_THROW(decoded(schema, record.substr(0, size)), Error);
    }
    BOOST_CHECK_THROW(decoded(schema, record + '\0'), Error);
  }
}

BOOST_AUTO_TEST_CASE(refuses_endless_nesting) {
  const Schema schema = schema_of({{"n", TypeKind::bigint}}, "n=9", Protocol::compact);
  BOOST_CHECK_THROW(decoded(schema, std::string(1'000'000, '\x1c')), Error);
}

BOOST_AUTO_TEST_CASE(random_rows_come_back) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    std::mt19937_64 random(seed);
    const Type row_type =
        Type::structure({{"a", random_thrift_type(random, 3)}, {"b", random_thrift_type(random, 3)}});
    const Schema schema = schema_of({row_type.fields().begin(), row_type.fields().end()},
                                    "b=" + std::to_string(2 + random() % 40),
                                    seed % 2 == 0 ? Protocol::binary : Protocol::compact);
    const Values row = random_thrift_value(random, row_type).as_values();
    BOOST_CHECK_MESSAGE(decoded(schema, encoded(schema, row)) == row, "seed " << seed);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq::thrift
