#include <boost/test/unit_test.hpp>

#include "tests/unit/random_rows.hpp"
#include "tests/unit/scratch_folder.hpp"

namespace hq {
namespace {

StorageFormat hadoop_storage(size_t number) {
  const std::string serdes[] = {"lazy.LazySimpleSerDe", "lazybinary.LazyBinarySerDe",
                                "columnar.ColumnarSerDe", "columnar.LazyBinaryColumnarSerDe"};
  const std::string container = number % 4 < 2 ? "mapred.SequenceFile" : "hive.ql.io.RCFile";
  return {.serde = "org.apache.hadoop.hive.serde2." + serdes[number % 4],
          .input_format = "org.apache.hadoop." + container + "InputFormat",
          .output_format = "org.apache.hadoop." + container + "OutputFormat",
          .properties = {{"escape.delim", "\\"}}};
}

Rows fill_randomly(RowFormat& format, RandomData& random, size_t count) {
  for (size_t left = 1 + random.below(20); left > 0; --left) {
    format.columns.push_back({"c", random.type(3)});
  }
  Rows rows(count);
  for (Value::Values& row : rows) {
    for (const Field& column : format.columns) {
      row.push_back(random.value(column.type));
    }
  }
  return rows;
}

}  // namespace

BOOST_AUTO_TEST_SUITE(hadoop_formats)

BOOST_AUTO_TEST_CASE(any_ranges_give_each_row_once) {
  const ScratchFolder folder;
  const std::string codecs[] = {"DefaultCodec", "GzipCodec", "SnappyCodec", "Lz4Codec", "ZStandardCodec"};
  for (unsigned seed = 0; seed < 120; ++seed) {
    RandomData random(seed);
    RowFormat format{.storage = hadoop_storage(seed)};
    const Rows rows = fill_randomly(format, random, random.below(60));
    StatementContext context{.batch_rows = 1 + random.below(20)};
    context.settings.set("hive.exec.compress.output", random.below(2) == 0 ? "true" : "false");
    context.settings.set("mapred.output.compression.codec", codecs[random.below(std::size(codecs))]);
    const auto serde = make_serde(format);
    const FileStatus file = folder.put("rows", write_rows(*serde, format, rows, context));

    context.batch_rows = 1 + random.below(20);
    Rows read;
    for (uint64_t begin = 0, end = 0; begin < file.size; begin = end) {
      end = begin + 1 + random.below(file.size / 5);
      const Rows part = read_rows(*serde, format.columns.size(), file, context, begin, end);
      read.insert(read.end(), part.begin(), part.end());
    }
    BOOST_TEST_CONTEXT("seed " << seed) {
      BOOST_REQUIRE(read == rows);
      BOOST_REQUIRE(context.warnings.merged().empty());
    }
  }
}

// The formats have no end mark, so a cut between two entries cannot be noticed: here, after the header
// or after the sync marker.
BOOST_AUTO_TEST_CASE(a_cut_within_an_entry_is_an_error) {
  const ScratchFolder folder;
  const StatementContext context;
  for (unsigned seed = 0; seed < 4; ++seed) {
    RandomData random(seed);
    RowFormat format{.storage = hadoop_storage(seed)};
    const Rows rows = fill_randomly(format, random, 1);
    const auto serde = make_serde(format);
    const std::string bytes = write_rows(*serde, format, rows, context);
    size_t unnoticed = 0;
    for (size_t size = 1; size < bytes.size(); ++size) {
      const FileStatus file = folder.put("cut", std::string_view(bytes).substr(0, size));
      try {
        read_rows(*serde, format.columns.size(), file, context);
        ++unnoticed;
      } catch (const Error& error) {
        BOOST_REQUIRE(error.message().starts_with("Cannot read " + file.path));
      }
    }
    BOOST_TEST(unnoticed == 2U);
  }
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
