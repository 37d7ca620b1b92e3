#include <fmt/core.h>

#include <bit>
#include <boost/test/unit_test.hpp>
#include <random>

#include "core/calendar.hpp"
#include "core/text_conversion.hpp"
#include "core/vector_builder.hpp"
#include "serde/sampling.hpp"
#include "serde/serde.hpp"
#include "tests/unit/scratch_folder.hpp"

namespace hq {
namespace {

using Rows = std::vector<Value::Values>;

class RandomData {
 public:
  explicit RandomData(unsigned seed) : random_(seed) {}

  size_t below(size_t limit) { return random_() % limit; }

  Type primitive_type() {
    const Type types[] = {TypeKind::boolean, TypeKind::tinyint, TypeKind::integer,   TypeKind::bigint,
                          TypeKind::float64, TypeKind::string,  TypeKind::timestamp, TypeKind::date,
                          TypeKind::binary,  Type::varchar(40)};
    const int precision = 1 + static_cast<int>(below(Type::max_precision));
    return below(4) == 0 ? Type::decimal(precision, static_cast<int>(below(precision + 1)))
                         : types[below(std::size(types))];
  }

  Type type(int depth) {
    switch (depth == 0 ? SIZE_MAX : below(8)) {
      case 0:
        return Type::array(type(depth - 1));
      case 1:
        return Type::map(TypeKind::integer, type(depth - 1));
      case 2:
        return Type::structure({{"a", primitive_type()}, {"b", type(depth - 1)}});
      default:
        return primitive_type();
    }
  }

  Value value(const Type& type) { return below(8) == 0 ? Value() : present_value(type); }

  std::string text(std::string_view alphabet, size_t least, size_t most) {
    std::string text;
    for (size_t left = least + below(most - least + 1); left > 0; --left) {
      text += alphabet[below(alphabet.size())];
    }
    return text;
  }

 private:
  int64_t number(int bits) { return static_cast<int64_t>(random_()) >> (63 - below(bits)); }

  /// Text cannot tell an empty list from a list of one empty or NULL element, so lists begin with a value.
  Value present_value(const Type& type) {
    Value::Values parts;
    switch (type.kind()) {
      case TypeKind::structure:
        return Value(Value::Values{value(type.fields()[0].type), value(type.fields()[1].type)});
      case TypeKind::array:
        for (size_t left = 1 + below(3); left > 0; --left) {
          parts.push_back(parts.empty() ? present_value(type.element()) : value(type.element()));
        }
        return Value(parts);
      case TypeKind::map:
        for (auto key = static_cast<int64_t>(below(3)); key >= 0; --key) {
          parts.emplace_back(Value::Values{Value(key), value(type.value())});
        }
        return Value(parts);
      default:
        return primitive_value(type);
    }
  }

  Value primitive_value(const Type& type) {
    switch (type.kind()) {
      case TypeKind::boolean:
        return Value(below(2) == 0);
      case TypeKind::tinyint:
        return Value(number(8));
      case TypeKind::integer:
        return Value(number(32));
      case TypeKind::bigint:
        return Value(number(64));
      case TypeKind::float64:
        return Value(below(2) == 0 ? std::bit_cast<double>(random_())
                                   : static_cast<double>(number(40)) / 1000);
      case TypeKind::decimal:
        return Value(Int128{number(64)} * (below(2) == 0 ? 1 : number(64)) % power_of_ten(type.precision()));
      case TypeKind::date:
        return Value(number(20));
      case TypeKind::timestamp:
        return Value(Int128{number(35)} * nanos_per_second + (below(2) == 0 ? 0 : number(31)));
      default:
        return Value(text("abNnr |,\t\n\r\\\1\2\3\4", 1, 30));
    }
  }

  std::mt19937_64 random_;
};

std::string write_text(const SerDe& serde, const RowFormat& format, const Rows& rows,
                       const StatementContext& context) {
  Batch batch{.rows = rows.size()};
  for (const Field& column : format.columns) {
    VectorBuilder builder(column.type);
    for (const Value::Values& row : rows) {
      builder.add_value(row[batch.columns.size()]);
    }
    batch.columns.push_back(builder.finish());
  }
  std::string bytes;
  const auto writer = serde.make_writer(make_memory_sink(bytes), context);
  writer->write(batch);
  writer->finish();
  return bytes;
}

Rows read_text(const SerDe& serde, size_t columns, const FileStatus& file, const StatementContext& context) {
  ReadRequest request;
  while (request.columns.size() < columns) {
    request.columns.push_back(request.columns.size());
  }
  const auto reader = serde.make_reader(request, context);
  reader->open({file, 0, file.size});
  Rows rows;
  while (const std::optional<size_t> count = reader->next()) {
    const size_t first = rows.size();
    rows.resize(first + *count);
    for (size_t column = 0; column < columns; ++column) {
      const Vector values = reader->decode(column, Selection::range(0, *count));
      for (size_t row = 0; row < *count; ++row) {
        rows[first + row].push_back(values.value_at(row));
      }
    }
  }
  return rows;
}

/// Whatever shortcut the reader takes, a field must read as `parse_value` says.
void check_against_parse_value(const Type& type, const std::vector<std::string>& fields) {
  const ScratchFolder folder;
  const StatementContext context;
  std::string text;
  for (const std::string& field : fields) {
    text += field + "\n";
  }
  const Rows rows =
      read_text(*make_serde({.columns = {{"c", type}}}), 1, folder.put("fields", text), context);
  BOOST_REQUIRE_EQUAL(rows.size(), fields.size());
  for (size_t row = 0; row < rows.size(); ++row) {
    if (value_text(rows[row][0], type) != value_text(parse_value(fields[row], type), type)) {
      BOOST_FAIL(
          fmt::format("'{}' as {} reads as {}", fields[row], type.name(), value_text(rows[row][0], type)));
    }
  }
}

}  // namespace

BOOST_AUTO_TEST_SUITE(text_serde)

BOOST_AUTO_TEST_CASE(escaped_rows_of_any_types_read_back) {
  const ScratchFolder folder;
  for (unsigned seed = 0; seed < 300; ++seed) {
    RandomData random(seed);
    RowFormat format{.table_properties = {{"escape.delim", "\\"},
                                          {"field.delim", random.text("|,\t\1", 1, 1)},
                                          {"skip.header.line.count", random.text("012", 1, 1)},
                                          {"skip.footer.line.count", random.text("001", 1, 1)}}};
    for (size_t left = 1 + random.below(6); left > 0; --left) {
      format.columns.push_back({"c", random.type(3)});
    }
    Rows rows(random.below(60));
    for (Value::Values& row : rows) {
      for (const Field& column : format.columns) {
        row.push_back(random.value(column.type));
      }
    }
    StatementContext context{.batch_rows = 1 + random.below(40)};
    const std::string_view codecs[] = {"GzipCodec", "BZip2Codec", "DefaultCodec"};
    context.settings.set("hive.exec.compress.output", random.below(4) == 0 ? "true" : "false");
    context.settings.set("mapred.output.compression.codec", std::string(codecs[random.below(3)]));

    const auto serde = make_serde(format);
    const FileStatus file = folder.put("rows" + serde->file_extension(context.settings),
                                       write_text(*serde, format, rows, context));
    BOOST_TEST_CONTEXT("seed " << seed) {
      BOOST_REQUIRE(read_text(*serde, format.columns.size(), file, context) == rows);
      BOOST_REQUIRE(context.warnings.merged().empty());
    }
  }
}

BOOST_AUTO_TEST_CASE(numbers_read_as_the_general_parsers_say) {
  RandomData random(1);
  std::vector<std::string> fields;
  while (fields.size() < 6000) {
    fields.push_back(random.text("0123456789012345678901234567890123456789.-+ e/:", 0, 1 + random.below(22)));
    fields.push_back(random.text("-", 0, 1) + random.text("0123456789", 0, 7) + "." +
                     random.text("0123456789", 0, 7));
  }
  for (const Type& type :
       {Type(TypeKind::tinyint), Type(TypeKind::smallint), Type(TypeKind::integer), Type(TypeKind::bigint),
        Type(TypeKind::float64), Type::decimal(5, 0), Type::decimal(2, 2), Type::decimal(7, 2),
        Type::decimal(7, 6), Type::decimal(18, 7), Type::decimal(38, 1)}) {
    check_against_parse_value(type, fields);
  }
}

BOOST_AUTO_TEST_CASE(dates_and_timestamps_read_as_the_general_parsers_say) {
  RandomData random(2);
  std::vector<std::string> dates;
  std::vector<std::string> timestamps;
  while (dates.size() < 20'000) {
    std::string text = fmt::format("{}-{:02}-{:02} {:02}:{:02}:{:02}.{}", 1890 + random.below(280),
                                   random.below(18), random.below(33), random.below(25), random.below(61),
                                   random.below(61), random.text("0123456789", 0, 10));
    if (random.below(3) == 0) {
      text[random.below(text.size())] = random.text("09-:/ .T", 1, 1)[0];
    }
    dates.push_back(text.substr(0, random.below(8) == 0 ? random.below(12) : 10));
    timestamps.push_back(text.substr(0, 18 + random.below(14)));
  }
  check_against_parse_value(TypeKind::date, dates);
  check_against_parse_value(TypeKind::timestamp, timestamps);
}

BOOST_AUTO_TEST_CASE(a_sample_spans_the_file_and_estimates_its_rows) {
  const ScratchFolder folder;
  const StatementContext context;
  std::string text;
  for (int number = 100'000; number < 300'000; ++number) {
    text += std::to_string(number) + "\n";
  }
  const FileStatus file = folder.put("numbers", text);
  const size_t column = 0;
  const RowSample sample =
      sample_rows({&file, 1}, {.columns = {{"n", TypeKind::integer}}}, {&column, 1}, context);
  BOOST_TEST(!sample.complete);
  BOOST_CHECK_CLOSE(sample.estimated_rows, 200'000, 1);
  BOOST_TEST(sample.rows.columns[0].at<int64_t>(0) == 100'000);
  BOOST_TEST(sample.rows.columns[0].at<int64_t>(sample.rows.rows - 1) > 295'000);
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
