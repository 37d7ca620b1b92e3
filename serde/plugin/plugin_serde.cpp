#include "serde/plugin/plugin_serde.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/plugins/plugin_call.hpp"
#include "core/plugins/plugin_library.hpp"
#include "serde/codecs/codec.hpp"
#include "serde/text/line_serde.hpp"

namespace hq {
namespace {

constexpr size_t plugin_piece_bytes = size_t{256} << 10;

/// A SerDe of a plug-in, and the table that it serves.
struct PluginFormat {
  const hq_serde& serde;
  RowFormat rows;

  PluginUse use() const {
    return {.subject = fmt::format("the SerDe {} of {}", serde.name, rows.subject),
            .columns = rows.columns,
            .open = serde.open,
            .close = serde.close,
            .property = [this](const std::string& name) { return rows.property(name); }};
  }
};

/// The rows that a plug-in makes of some input. A subclass feeds it.
class PluginReader : public RecordReader {
 public:
  PluginReader(const PluginFormat& format, const ReadRequest& request, const StatementContext& context)
      : format_(format), context_(context), columns_(request.columns), warns_(request.warn) {}

  std::optional<size_t> next() final {
    call_->expect(format_.rows.columns, columns_);
    offsets_.clear();
    if (!feed(*call_)) {
      return std::nullopt;
    }
    batch_ = call_->take();
    return batch_.rows;
  }

  Vector decode(size_t column, const Selection& rows) final { return batch_.columns[column].select(rows); }

  Vector offsets(const Selection& rows) final {
    Vector result = Vector::allocate(TypeKind::bigint, rows.size());
    for (size_t i = 0; i < rows.size(); ++i) {
      result.mutable_values<int64_t>()[i] = static_cast<int64_t>(offsets_[rows[i]]);
    }
    return result;
  }

 protected:
  /// False at the end.
  virtual bool feed(PluginCall& call) = 0;
  virtual std::string place() = 0;

  void restart() {
    PluginUse use = format_.use();
    use.place = [this] { return place(); };
    use.warns = warns_;
    call_.emplace(std::move(use), context_);
  }

  /// The rows since the last call came from this offset.
  void note_offset(uint64_t offset) { offsets_.resize(call_->rows(), offset); }
  const hq_serde& serde() const { return format_.serde; }

 private:
  const PluginFormat& format_;
  const StatementContext& context_;
  std::vector<size_t> columns_;
  bool warns_;
  std::optional<PluginCall> call_;
  Batch batch_;
  std::vector<uint64_t> offsets_;
};

/// Opens up the line reader that text formats inherit from.
class PluginLines : public LineRecordReader {
 public:
  using LineRecordReader::line_of;
  using LineRecordReader::LineRecordReader;

  Vector decode(size_t /*column*/, const Selection& /*rows*/) override {
    throw internal_error("Lines have no columns");
  }
  uint64_t offset_of(size_t row) const {
    return lines_.block().offset + lines_.block().start(first_line_ + row);
  }
  uint64_t number_of(size_t row) { return lines_.line_number(first_line_ + row); }
};

class PluginLineReader final : public PluginReader {
 public:
  PluginLineReader(const PluginFormat& format, const TextFormat& text, const ReadRequest& request,
                   const StatementContext& context)
      : PluginReader(format, request, context), lines_(text, context) {}

  void open(const FileRange& range) override {
    lines_.open(range);
    file_ = " of " + range.file.path;
    restart();
  }

  void open_lines(std::string_view lines) override {
    lines_.open_lines(lines);
    restart();
  }

  uint64_t position() const override { return lines_.position(); }

 private:
  bool feed(PluginCall& call) override {
    const std::optional<size_t> count = lines_.next();
    for (row_ = 0; row_ < count.value_or(0); ++row_) {
      const std::string_view line = lines_.line_of(row_);
      call.run([&](hq_call* c) { serde().read_line(c, {line.data(), line.size()}); });
      note_offset(lines_.offset_of(row_));
    }
    return count.has_value();
  }

  std::string place() override { return fmt::format(" in line {}{}", lines_.number_of(row_), file_); }

  PluginLines lines_;
  std::string file_;
  size_t row_ = 0;
};

class PluginByteReader final : public PluginReader {
 public:
  using PluginReader::PluginReader;

  void open(const FileRange& range) override {
    path_ = range.file.path;
    source_ = make_file_source(path_, 0);
    if (const Codec* codec = codec_of_file(path_)) {
      source_ = decompress(*codec, std::move(source_), path_);
    }
    unused_.clear();
    offset_ = 0;
    at_end_ = false;
    restart();
  }

  uint64_t position() const override { return source_->position(); }

 private:
  bool feed(PluginCall& call) override {
    if (at_end_) {
      return false;
    }
    read_piece();
    size_t used = 0;
    call.run([&](hq_call* c) { used = serde().read_bytes(c, {unused_.data(), unused_.size()}, at_end_); });
    note_offset(offset_);
    offset_ += std::min(used, unused_.size());
    unused_.erase(0, used);
    if (at_end_ && !unused_.empty()) {
      throw execution_error(fmt::format("{} is cut off or corrupt: its last {} byte(s) make no record of {}",
                                        path_, unused_.size(), serde().name));
    }
    return true;
  }

  /// At least doubles what is left over, so that a long record is not offered many times.
  void read_piece() {
    const size_t kept = unused_.size();
    if (kept > max_record_bytes) {
      throw execution_error(fmt::format("{} finds no end of the record{} within {} MiB", serde().name,
                                        place(), max_record_bytes >> 20));
    }
    const size_t wanted = std::max(plugin_piece_bytes, std::min(kept, max_record_bytes + 1 - kept));
    unused_.resize(kept + wanted);
    const size_t count = source_->read(std::span(unused_).subspan(kept));
    unused_.resize(kept + count);
    at_end_ = count < wanted;
  }

  std::string place() override { return fmt::format(" after byte {} of {}", offset_, path_); }

  std::string path_;
  std::unique_ptr<ByteSource> source_;
  std::string unused_;
  uint64_t offset_ = 0;
  bool at_end_ = true;
};

/// Appends what a plug-in makes of a row.
class PluginEncoder {
 public:
  PluginEncoder(const PluginFormat& format, const StatementContext& context)
      : format_(format), call_(std::make_shared<PluginCall>(format.use(), context)) {}

  void operator()(std::string& out, const Batch& batch, size_t row) const {
    call_->expect(TypeKind::binary);
    call_->run([&](hq_call* c) { format_.serde.write(c, call_->row_of(batch.columns, row)); });
    call_->settle_value(0);
    const Vector record = call_->take().columns.front();
    const std::string_view bytes = record.at<StringRef>(0).view();
    const bool breaks_line =
        format_.serde.read_line != nullptr && bytes.find_first_of("\r\n") != std::string_view::npos;
    if (record.is_null(0) || breaks_line) {
      throw execution_error(fmt::format("The SerDe {} gave {} for a row of {}", format_.serde.name,
                                        breaks_line ? "more than one line" : "nothing",
                                        format_.rows.subject));
    }
    out += bytes;
  }

 private:
  const PluginFormat& format_;
  std::shared_ptr<PluginCall> call_;
};

class PluginByteWriter final : public RecordWriter {
 public:
  PluginByteWriter(std::unique_ptr<ByteSink> output, PluginEncoder encode)
      : output_(std::move(output)), encode_(std::move(encode)) {}

  void write_rows(const Batch& batch, std::span<const uint32_t> rows) override {
    std::string bytes;
    for (const uint32_t row : rows) {
      const size_t start = bytes.size();
      encode_(bytes, batch, row);
      check_record_bytes(bytes.size() - start, "A row to be written");
    }
    output_->write(bytes);
  }

  void pause() override { output_->pause(); }
  void finish() override { output_->finish(); }

 private:
  std::unique_ptr<ByteSink> output_;
  PluginEncoder encode_;
};

class PluginSerDe final : public LineSerDe {
 public:
  PluginSerDe(const hq_serde& serde, const RowFormat& format) : LineSerDe(format), plugin_{serde, format} {}

  bool can_split(const FileStatus& file) const override {
    return reads_lines() && LineSerDe::can_split(file);
  }

  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    if (reads_lines()) {
      return std::make_unique<PluginLineReader>(plugin_, format_, request, context);
    }
    return std::make_unique<PluginByteReader>(plugin_, request, context);
  }

  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    if (plugin_.serde.write == nullptr) {
      throw execution_error(
          fmt::format("The SerDe {} of {} can only read", plugin_.serde.name, plugin_.rows.subject));
    }
    if (reads_lines()) {
      return make_line_writer(std::move(output), context, "", PluginEncoder(plugin_, context));
    }
    return std::make_unique<PluginByteWriter>(open_output(std::move(output), context),
                                              PluginEncoder(plugin_, context));
  }

 private:
  bool reads_lines() const { return plugin_.serde.read_line != nullptr; }

  PluginFormat plugin_;
};

}  // namespace

void note_serde_plugin(StorageFormat& format, const Settings& settings) {
  for (const std::string& path : added_plugins(settings)) {
    if (load_plugin(path).serde(format.serde) != nullptr) {
      format.properties[serde_plugin_property] = path;
      return;
    }
  }
}

std::unique_ptr<const SerDe> make_plugin_serde(const RowFormat& format) {
  const std::optional<std::string> path = format.property(serde_plugin_property);
  if (!path) {
    return nullptr;
  }
  const hq_serde* serde = path->starts_with('/') ? load_plugin(*path).serde(format.storage.serde) : nullptr;
  if (serde == nullptr) {
    throw semantic_error(fmt::format("The SerDe of {}, {}, is not in the plug-in {}", format.subject,
                                     format.storage.serde, *path));
  }
  for (const Field& column : format.columns) {
    if (!plugins_take(column.type)) {
      throw unsupported(fmt::format("A union, as in column {}, with a plug-in's SerDe", column.name));
    }
  }
  return std::make_unique<PluginSerDe>(*serde, format);
}

}  // namespace hq
