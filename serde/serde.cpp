#include "serde/serde.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "core/error.hpp"
#include "serde/avro/avro_serde.hpp"
#include "serde/builtin_serdes.hpp"
#include "serde/columnar/columnar_serde.hpp"
#include "serde/csv/csv_serde.hpp"
#include "serde/editing/batch_editor.hpp"
#include "serde/hadoop/delimited_records.hpp"
#include "serde/hadoop/sequence_file.hpp"
#include "serde/java/java_serde.hpp"
#include "serde/json/json_serde.hpp"
#include "serde/lazy_binary/lazy_binary_serde.hpp"
#include "serde/multi_delimit/multi_delimit_serde.hpp"
#include "serde/plugin/plugin_serde.hpp"
#include "serde/rcfile/rcfile_serde.hpp"
#include "serde/regex/regex_serde.hpp"
#include "serde/text/text_serde.hpp"
#include "serde/thrift/thrift_serde.hpp"

namespace hq {
namespace {

struct Registration {
  std::string_view class_name;
  std::unique_ptr<const SerDe> (*make)(const RowFormat&);
  std::unique_ptr<const SerDe> (*make_for_sequence_files)(const RowFormat&) = make_line_sequence_file_serde;
};

constexpr Registration registrations[] = {
    {"org.apache.hadoop.hive.serde2.lazy.LazySimpleSerDe", make_text_serde,
     make_delimited_sequence_file_serde},
    {"org.apache.hadoop.hive.serde2.DelimitedJSONSerDe", make_delimited_json_serde},
    {"org.apache.hadoop.hive.ql.io.parquet.serde.ParquetHiveSerDe", make_parquet_serde},
    {"parquet.hive.serde.ParquetHiveSerDe", make_parquet_serde},
    {"org.apache.hadoop.hive.ql.io.orc.OrcSerde", make_orc_serde},
    {avro_serde_class, make_avro_serde},
    {csv_serde_class, make_csv_serde},
    {"org.apache.hadoop.hive.serde2.JsonSerDe", make_json_serde},
    {"org.apache.hive.hcatalog.data.JsonSerDe", make_json_serde},
    {"org.openx.data.jsonserde.JsonSerDe", make_json_serde},
    {"org.apache.hadoop.hive.serde2.columnar.ColumnarSerDe", make_text_rcfile_serde},
    {"org.apache.hadoop.hive.serde2.columnar.LazyBinaryColumnarSerDe", make_binary_rcfile_serde},
    {"org.apache.hadoop.hive.serde2.lazybinary.LazyBinarySerDe", make_lazy_binary_serde,
     make_binary_sequence_file_serde},
    {"org.apache.hadoop.hive.serde2.RegexSerDe", make_regex_serde},
    {"org.apache.hadoop.hive.contrib.serde2.RegexSerDe", make_contrib_regex_serde},
    {"org.apache.hadoop.hive.serde2.MultiDelimitSerDe", make_multi_delimit_serde},
    {"org.apache.hadoop.hive.contrib.serde2.MultiDelimitSerDe", make_multi_delimit_serde},
    {"org.apache.hadoop.hive.serde2.thrift.ThriftDeserializer", make_thrift_serde, make_thrift_serde},
};

}  // namespace

std::optional<std::string> RowFormat::property(const std::string& name) const {
  for (const Properties* properties : {&table_properties, &storage.properties}) {
    if (const auto found = properties->find(name); found != properties->end()) {
      return found->second;
    }
  }
  return std::nullopt;
}

void RecordReader::open_lines(std::string_view /*lines*/) {
  throw unsupported("A format that is not made of lines, for the output of a program,");
}

void RecordWriter::write(const Batch& batch) {
  const Selection rows = Selection::range(0, batch.rows);
  write_rows(batch, {rows.data(), rows.size()});
}

std::unique_ptr<FileEditor> SerDe::make_editor(const EditRequest& request, std::unique_ptr<ByteSink> output,
                                               const StatementContext& context) const {
  check_recoding_is_exact(*this, request, context);
  return make_recoding_editor(*this, request, std::move(output), context);
}

bool is_builtin_serde(std::string_view class_name) {
  return std::ranges::count(registrations, class_name, &Registration::class_name) > 0;
}

std::unique_ptr<const SerDe> make_serde(const RowFormat& format) {
  if (runs_in_java(format)) {
    return make_java_serde(format);
  }
  for (const Registration& registration : registrations) {
    if (registration.class_name != format.storage.serde) {
      continue;
    }
    return is_sequence_file(format.storage) ? registration.make_for_sequence_files(format)
                                            : registration.make(format);
  }
  if (auto serde = make_plugin_serde(format)) {
    return serde;
  }
  throw semantic_error(
      fmt::format("The SerDe of {}, {}, is unknown. ADD JAR or ADD PLUGIN the file that has it",
                  format.subject, format.storage.serde));
}

}  // namespace hq
