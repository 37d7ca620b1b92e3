#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "serde/serde.hpp"
#include "serde/text/line_reader.hpp"
#include "serde/text/text_format.hpp"

// What all formats share whose records are the lines of text files: splits, codecs, the encoding, headers and
// footers. Such a format says only how a line becomes fields, and the reverse.
namespace hq {

class RecordPatch;

class LineSerDe : public SerDe {
 public:
  /// Throws for an input format other than text.
  explicit LineSerDe(const RowFormat& format);

  bool can_split(const FileStatus& file) const override;
  std::string file_extension(const Settings& settings) const override;
  std::unique_ptr<FileEditor> make_editor(const EditRequest& request, std::unique_ptr<ByteSink> output,
                                          const StatementContext& context) const override;
  /// Null for a format that cannot change some fields of a line alone.
  virtual std::unique_ptr<RecordPatch> make_patch(const EditRequest& request,
                                                  const StatementContext& context) const;

 protected:
  /// Adds one row's line to `out`, without its break.
  using LineEncoder = std::function<void(std::string& out, const Batch& batch, size_t row)>;

  /// Puts the codec and the encoding in front of a file. Throws for an output format other than text.
  std::unique_ptr<ByteSink> open_output(std::unique_ptr<ByteSink> file,
                                        const StatementContext& context) const;
  /// It writes the header and footer lines that a reader will skip, `header` as the first of them.
  std::unique_ptr<RecordWriter> make_line_writer(std::unique_ptr<ByteSink> file,
                                                 const StatementContext& context, const std::string& header,
                                                 LineEncoder encode) const;

  TextFormat format_;

 private:
  std::string output_class_;
};

/// Serves the lines of a range in batches. Row `i` of a batch is line `first_line_ + i` of `lines_.block()`.
class LineRecordReader : public RecordReader {
 public:
  LineRecordReader(const TextFormat& format, const StatementContext& context);

  void open(const FileRange& range) override;
  void open_lines(std::string_view lines) override;
  std::optional<size_t> next() override;
  Vector offsets(const Selection& rows) override;
  uint64_t position() const override;

 protected:
  std::string_view line_of(size_t row) const { return lines_.block().line(first_line_ + row); }

  LineReader lines_;
  size_t first_line_ = 0;
  size_t line_count_ = 0;

 private:
  size_t batch_rows_;
};

}  // namespace hq
