#include "actors/tasks/move/file_rewriter.hpp"

#include <algorithm>
#include <utility>

#include "actors/messages/row_format.hpp"
#include "actors/tasks/scan/table_reader.hpp"
#include "serde/codecs/codec.hpp"
#include "serde/late_sync.hpp"

namespace hq {
namespace {

/// Without a byte order mark, which only a file's first line may have, and with a last line end.
void append_lines(const std::string& path, ByteSink& output, std::span<char> buffer,
                  const StatementContext& context) {
  constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
  std::unique_ptr<ByteSource> input = make_file_source(path, 0);
  if (const Codec* codec = codec_of_file(path)) {
    input = decompress(*codec, std::move(input), path);
  }
  bool line_is_open = false;
  for (bool first = true; const size_t count = input->read(buffer); first = false) {
    context.throw_if_cancelled();
    std::string_view bytes(buffer.data(), count);
    if (first && bytes.starts_with(byte_order_mark)) {
      bytes.remove_prefix(byte_order_mark.size());
    }
    output.write(bytes);
    line_is_open = !bytes.empty() && bytes.back() != '\n';
  }
  if (line_is_open) {
    output.write("\n");
  }
}

}  // namespace

FileRewriter::FileRewriter(TablePtr table, PartitionPtr partition, const StatementContext& context)
    : table_(std::move(table)), partition_(std::move(partition)), context_(context) {}

bool FileRewriter::copies_lines() const {
  return storage().format.input_format.ends_with("TextInputFormat");
}

bool FileRewriter::can_merge() const {
  const RowFormat format = row_format_of(*table_, storage());
  const auto skips_lines = [&](const char* key) { return format.property(key).value_or("0") != "0"; };
  return !copies_lines() ||
         (format.storage.output_format.ends_with("TextOutputFormat") &&
          !skips_lines("skip.header.line.count") && !skips_lines("skip.footer.line.count") &&
          !format.property("serialization.encoding") &&
          context_.settings.text("textinputformat.record.delimiter").empty());
}

void FileRewriter::rewrite(std::span<const FileStatus> files, const std::string& target,
                           std::span<const size_t> cleared) const {
  if (copies_lines()) {
    copy_lines(files, target);
    return;
  }
  const std::vector<TableColumn>& columns = table_->storage.columns;
  TableScan scan{.table = table_, .partitions = {partition_}};
  std::vector<ColumnId> ids;
  for (const TableColumn& column : columns) {
    scan.reads.push_back(
        {.column = {static_cast<ColumnId>(ids.size()), column.name, column.type}, .index = ids.size()});
    ids.push_back(scan.reads.back().column.id);
  }
  StorageDescriptor written = storage();
  written.columns = columns;
  const std::unique_ptr<const SerDe> serde = make_serde(row_format_of(*table_, written));
  const std::unique_ptr<RecordWriter> writer = serde->make_writer(make_unsynced_file_sink(target), context_);
  TableReader reader(scan, ids, {}, context_);
  for (const FileStatus& file : files) {
    if (file.size == 0) {
      continue;
    }
    const std::unique_ptr<BatchStream> batches =
        reader.open({.range = {file, 0, file.size}, .bytes = file.size});
    while (std::optional<Batch> batch = batches->next()) {
      for (const size_t place : cleared) {
        batch->columns[place] = Vector::constant(columns[place].type, Value(), batch->rows);
      }
      if (batch->rows > 0) {
        writer->write(*batch);
      }
    }
  }
  writer->finish();
}

void FileRewriter::copy_lines(std::span<const FileStatus> files, const std::string& target) const {
  std::unique_ptr<ByteSink> output = make_unsynced_file_sink(target);
  if (const Codec* codec = codec_of_file(files.front().path)) {
    output = compress(*codec, std::move(output));
  }
  std::vector<char> buffer(size_t{64} << 10);
  for (const FileStatus& file : files) {
    append_lines(file.path, *output, buffer, context_);
  }
  output->finish();
}

std::vector<std::span<const FileStatus>> runs_of_small_files(std::span<const FileStatus> files,
                                                             int64_t small_size, const Settings& settings) {
  const int64_t run_limit = settings.integer("hive.merge.size.per.task");
  std::vector<std::span<const FileStatus>> runs;
  while (!files.empty()) {
    size_t count = 0;
    uint64_t bytes = 0;
    while (count < files.size() && std::cmp_less(files[count].size, small_size) &&
           std::cmp_less_equal(bytes + files[count].size, run_limit)) {
      bytes += files[count++].size;
    }
    runs.push_back(files.first(std::max<size_t>(count, 1)));
    files = files.subspan(runs.back().size());
  }
  return runs;
}

}  // namespace hq
