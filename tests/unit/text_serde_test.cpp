#include <fmt/core.h>

#include <boost/test/unit_test.hpp>
#include <random>

#include "core/calendar.hpp"
#include "core/text_conversion.hpp"
#include "core/vector_builder.hpp"
#include "serde/sampling.hpp"
#include "serde/serde.hpp"
#include "tests/unit/random_rows.hpp"
#include "tests/unit/scratch_folder.hpp"

namespace hq {
namespace {

/// Writes and reads seeded random tables whose types nest up to `depth` deep.
void check_line_round_trips(const StorageFormat& storage, int depth) {
  const ScratchFolder folder;
  for (unsigned seed = 0; seed < 120; ++seed) {
    RandomData random(seed);
    RowFormat format{.storage = storage,
                     .table_properties = {{"skip.header.line.count", random.text("012", 1, 1)},
                                          {"skip.footer.line.count", random.text("001", 1, 1)}}};
    for (size_t left = 1 + random.below(6); left > 0; --left) {
      format.columns.push_back({fmt::format("c{}", left), random.type(depth)});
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
                                       write_rows(*serde, format, rows, context));
    BOOST_TEST_CONTEXT("seed " << seed) {
      BOOST_REQUIRE(read_rows(*serde, format.columns.size(), file, context) == rows);
      BOOST_REQUIRE(context.warnings.merged().empty());
    }
  }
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
      read_rows(*make_serde({.columns = {{"c", type}}}), 1, folder.put("fields", text), context);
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
  for (const std::string separator : {"|", ",", "\t", "\1"}) {
    check_line_round_trips({.properties = {{"escape.delim", "\\"}, {"field.delim", separator}}}, 3);
  }
}

BOOST_AUTO_TEST_CASE(csv_rows_of_primitive_types_read_back) {
  for (const std::string escape : {"", "\\"}) {
    check_line_round_trips({.serde = "org.apache.hadoop.hive.serde2.OpenCSVSerde",
                            .properties = {{"escapeChar", escape},
                                           {"hq.csv.typed", "true"},
                                           {"hq.csv.multiline", "true"},
                                           {"hq.csv.null", "none"}}},
                           0);
  }
}

BOOST_AUTO_TEST_CASE(json_rows_of_any_types_read_back) {
  check_line_round_trips({.serde = "org.apache.hadoop.hive.serde2.JsonSerDe"}, 3);
  check_line_round_trips({.serde = "org.openx.data.jsonserde.JsonSerDe"}, 3);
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
