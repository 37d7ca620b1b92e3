#include "serde/java/java_serde.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "core/ascii.hpp"
#include "core/jvm/installation.hpp"
#include "core/jvm/java_object.hpp"
#include "serde/builtin_serdes.hpp"
#include "serde/hadoop/sequence_file.hpp"
#include "serde/hadoop/sequence_records.hpp"
#include "serde/plugin/plugin_serde.hpp"
#include "serde/text/line_serde.hpp"

namespace hq {
namespace {

/// In the order of host/Records.java.
enum class SerDeUse : uint8_t { describe, read, write };

constexpr std::string_view thrift_deserializer = "org.apache.hadoop.hive.serde2.thrift.ThriftDeserializer";

bool names_thrift_class(const RowFormat& format) {
  return format.storage.serde == thrift_deserializer && format.property("serialization.class");
}

/// A zip file has the names of its entries as plain text.
bool is_in_a_jar(std::string entry, const std::vector<std::string>& jars) {
  std::ranges::replace(entry, '.', '/');
  entry += ".class";
  return std::ranges::any_of(jars, [&](const std::string& jar) {
    const std::optional<FileStatus> file =
        jar.starts_with('/') ? file_system_for(jar).status(jar) : std::nullopt;
    return file && !file->is_folder && read_file(jar).find(entry) != std::string::npos;
  });
}

/// The session's jars come first, so that adding a newer one takes effect.
std::vector<std::string> jars_for(const RowFormat& format, const StatementContext& context) {
  std::vector<std::string> jars = context.added_jars;
  const std::string noted = format.property(serde_jars_property).value_or("");
  for (const std::string_view jar : split(noted, ',')) {
    if (!jar.empty() && std::ranges::count(jars, jar) == 0) {
      jars.emplace_back(jar);
    }
  }
  return jars;
}

JavaClass class_of(const RowFormat& format, const StatementContext& context) {
  return {format.storage.serde, jars_for(format, context)};
}

JavaRequest details_of(const RowFormat& format, SerDeUse use, std::span<const size_t> wanted = {}) {
  Properties properties = format.table_properties;
  properties.insert(format.storage.properties.begin(), format.storage.properties.end());
  properties["name"] = format.subject.substr(format.subject.find(' ') + 1);
  properties["serialization.lib"] = format.storage.serde;
  properties["file.inputformat"] = format.storage.input_format;
  properties["file.outputformat"] = format.storage.output_format;
  JavaRequest request;
  request.add_type(Type::structure(format.columns)).add_properties(properties);
  request.add_byte(static_cast<uint8_t>(use)).add_count(wanted.size());
  for (const size_t place : wanted) {
    request.add_count(place);
  }
  return request;
}

/// Has a class make columns of records.
class JavaDeserializer {
 public:
  JavaDeserializer(const RowFormat& format, const ReadRequest& request, const StatementContext& context)
      : format_(format),
        wanted_(request.columns),
        object_(JavaVerb::open_serde, class_of(format, context), details_of(format, SerDeUse::read, wanted_),
                context),
        columns_(format.columns.size()) {}

  void load(std::span<const std::string_view> records, bool are_text,
            std::function<std::string(size_t)> place) {
    JavaRequest request = object_.new_call();
    request.add_byte(are_text ? 1 : 0).add_count(records.size());
    for (const std::string_view record : records) {
      request.add_text(record);
    }
    JavaReply reply = object_.call(request, std::move(place));
    reply.take_count();
    for (const size_t field : wanted_) {
      columns_[field] = reply.take_column(format_.columns[field].type, records.size());
    }
  }

  Vector field(size_t place, const Selection& rows) const { return columns_[place].select(rows); }
  Vector wanted(size_t column, const Selection& rows) const { return field(wanted_[column], rows); }

 private:
  const RowFormat& format_;
  std::vector<size_t> wanted_;
  JavaObject object_;
  std::vector<Vector> columns_;
};

class JavaLineReader final : public LineRecordReader {
 public:
  JavaLineReader(const RowFormat& format, const TextFormat& text, const ReadRequest& request,
                 const StatementContext& context)
      : LineRecordReader(text, context), source_(format.subject), deserializer_(format, request, context) {}

  void open(const FileRange& range) override {
    LineRecordReader::open(range);
    source_ = range.file.path;
  }

  std::optional<size_t> next() override {
    const std::optional<size_t> count = LineRecordReader::next();
    std::vector<std::string_view> records;
    while (records.size() < count.value_or(0)) {
      records.push_back(line_of(records.size()));
    }
    if (count) {
      deserializer_.load(records, true, [&](size_t row) {
        return fmt::format("In line {} of {}: ", lines_.line_number(first_line_ + row), source_);
      });
    }
    return count;
  }

  Vector decode(size_t column, const Selection& rows) override { return deserializer_.wanted(column, rows); }

 private:
  std::string source_;
  JavaDeserializer deserializer_;
};

class JavaRecordDecoder final : public RecordDecoder {
 public:
  JavaRecordDecoder(const RowFormat& format, const ReadRequest& request, const StatementContext& context)
      : deserializer_(format, request, context) {}

  void load(std::span<const std::string_view> records, const FileRange& range) override {
    if (records.empty()) {
      return;
    }
    if (std::exchange(path_, range.file.path) != range.file.path) {
      holds_text_ = SequenceInput(range).holds_text();
    }
    deserializer_.load(records, holds_text_, {});
  }

  Vector decode(size_t field, const Selection& rows) override { return deserializer_.field(field, rows); }

 private:
  JavaDeserializer deserializer_;
  std::string path_;
  bool holds_text_ = false;
};

/// Has a class make the records of a batch, which the writer of the files then asks for one by one.
class JavaWriter final : public RecordWriter {
 public:
  JavaWriter(const RowFormat& format, const StatementContext& context)
      : object_(JavaVerb::open_serde, class_of(format, context), details_of(format, SerDeUse::write),
                context) {}

  bool writes_text() {
    JavaReply description = object_.description();
    description.take_type();
    return description.take_byte() != 0;
  }

  RecordEncoder encoder() {
    return [this](std::string& out, const Batch& /*batch*/, size_t /*row*/) { out += records_.take_text(); };
  }

  /// `owner` is what `files` needs to stay.
  void write_to(std::unique_ptr<RecordWriter> files, std::unique_ptr<const SerDe> owner = nullptr) {
    owner_ = std::move(owner);
    files_ = std::move(files);
  }

  void write_rows(const Batch& batch, std::span<const uint32_t> rows) override {
    JavaRequest request = object_.new_call();
    request.add_count(rows.size());
    for (const Vector& column : batch.select(Selection::of(rows)).columns) {
      request.add_column(column, rows.size());
    }
    records_ = object_.call(request);
    files_->write_rows(batch, rows);
    records_ = JavaReply("");
  }

  void pause() override { files_->pause(); }
  void finish() override { files_->finish(); }

 private:
  JavaObject object_;
  JavaReply records_{""};
  std::unique_ptr<const SerDe> owner_;
  std::unique_ptr<RecordWriter> files_;
};

/// Without the properties that are the class's business, such as the encoding.
RowFormat files_of(const RowFormat& format) {
  RowFormat files = format;
  for (Properties* properties : {&files.table_properties, &files.storage.properties}) {
    std::erase_if(*properties, [](const auto& property) { return !property.first.starts_with("skip."); });
  }
  for (Field& column : files.columns) {
    column.type = TypeKind::string;
  }
  return files;
}

class JavaLineSerDe final : public LineSerDe {
 public:
  explicit JavaLineSerDe(const RowFormat& format) : LineSerDe(files_of(format)), rows_(format) {}

  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    return std::make_unique<JavaLineReader>(rows_, format_, request, context);
  }

  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    auto writer = std::make_unique<JavaWriter>(rows_, context);
    writer->write_to(make_line_writer(std::move(output), context, "", writer->encoder()));
    return writer;
  }

 private:
  RowFormat rows_;
};

class JavaSequenceSerDe final : public SerDe {
 public:
  explicit JavaSequenceSerDe(RowFormat format) : rows_(std::move(format)) {
    RecordCodec codec;
    codec.make_decoder = [this](const ReadRequest& request, const StatementContext& context) {
      return std::make_unique<JavaRecordDecoder>(rows_, request, context);
    };
    files_ = make_sequence_file_serde(rows_, std::move(codec));
  }

  bool can_split(const FileStatus& file) const override { return files_->can_split(file); }
  std::optional<uint64_t> stored_row_count(const FileStatus& file) const override {
    return files_->stored_row_count(file);
  }
  std::string file_extension(const Settings& settings) const override {
    return files_->file_extension(settings);
  }

  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    return files_->make_reader(request, context);
  }

  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    auto writer = std::make_unique<JavaWriter>(rows_, context);
    RecordCodec codec;
    codec.make_encoder = [encode = writer->encoder()](const StatementContext& /*context*/) { return encode; };
    codec.is_text = writer->writes_text();
    std::unique_ptr<const SerDe> files = make_sequence_file_serde(rows_, std::move(codec));
    std::unique_ptr<RecordWriter> file = files->make_writer(std::move(output), context);
    writer->write_to(std::move(file), std::move(files));
    return writer;
  }

 private:
  RowFormat rows_;
  std::unique_ptr<const SerDe> files_;
};

Type described_row(const RowFormat& format, SerDeUse use, const StatementContext& context) {
  std::vector<size_t> wanted(use == SerDeUse::read ? format.columns.size() : 0);
  std::iota(wanted.begin(), wanted.end(), 0);
  return try_java_class(JavaVerb::open_serde, class_of(format, context), details_of(format, use, wanted),
                        context)
      .take_type();
}

}  // namespace

bool runs_in_java(const RowFormat& format) {
  if (is_builtin_serde(format.storage.serde)) {
    return names_thrift_class(format) && format.property(serde_jars_property);
  }
  return !format.property(serde_plugin_property) &&
         (format.storage.serde.find('.') != std::string::npos || format.property(serde_jars_property));
}

std::unique_ptr<const SerDe> make_java_serde(const RowFormat& format) {
  if (is_sequence_file(format.storage)) {
    return std::make_unique<JavaSequenceSerDe>(format);
  }
  return std::make_unique<JavaLineSerDe>(format);
}

void note_serde_jars(RowFormat& format, const StatementContext& context) {
  bool is_java = runs_in_java(format);
  if (!is_java && names_thrift_class(format)) {
    // With declared columns hq can do without the class.
    is_java = format.columns.empty() || context.settings.boolean("hq.java.force") ||
              is_in_a_jar(*format.property("serialization.class"), session_jars(context));
  } else if (!is_java && !is_builtin_serde(format.storage.serde) && !format.property(serde_plugin_property)) {
    is_java = is_in_a_jar(format.storage.serde, session_jars(context));
  }
  if (is_java) {
    format.storage.properties[serde_jars_property] = join(jars_for(format, context), ",");
  } else {
    format.storage.properties.erase(serde_jars_property);
  }
}

std::vector<Field> java_serde_columns(const RowFormat& format, const StatementContext& context) {
  // Refuses files that hq cannot take apart, before a JVM is started for them.
  make_java_serde(format);
  const Type row = described_row(format, SerDeUse::describe, context);
  std::vector<Field> columns;
  for (const Field& field : row.fields()) {
    columns.push_back({to_lower(field.name), field.type});
  }
  return columns;
}

void check_java_serde(const RowFormat& format, bool writes, const StatementContext& context) {
  if (runs_in_java(format)) {
    described_row(format, writes ? SerDeUse::write : SerDeUse::read, context);
  }
}

}  // namespace hq
