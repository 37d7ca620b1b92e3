#include "serde/editing/line_editor.hpp"

#include <algorithm>
#include <utility>

#include "serde/codecs/codec.hpp"
#include "serde/text/encoding.hpp"

namespace hq {
namespace {

constexpr size_t copied_piece_bytes = size_t{256} << 10;

/// Passes the text of a file on to its copy. Offsets count the text as a `LineReader` sees it.
class TextCopy {
 public:
  TextCopy(const EditRequest& request, const std::string& encoding, std::unique_ptr<ByteSink> output,
           const StatementContext& context)
      : request_(request),
        context_(context),
        is_decoded_(!encoding.empty()),
        input_(make_file_source(request.file.path, 0)),
        output_(std::move(output)) {
    if (const Codec* codec = codec_of_file(request.file.path)) {
      input_ = decompress(*codec, std::move(input_), request.file.path);
      output_ = compress(*codec, std::move(output_));
    }
    if (is_decoded_) {
      input_ = decode_text(encoding, std::move(input_));
      output_ = encode_text(encoding, std::move(output_));
    }
  }

  /// What has been read of the text that is neither copied nor dropped. Valid until `read_more`.
  std::string_view ahead() const { return std::string_view(read_).substr(used_); }

  /// False at the file's end.
  bool read_more() {
    context_.throw_if_cancelled();
    read_.erase(0, std::exchange(used_, 0));
    const size_t held = read_.size();
    read_.resize(held + copied_piece_bytes);
    read_.resize(held + input_->read({read_.data() + held, copied_piece_bytes}));
    return read_.size() > held;
  }

  void drop(size_t bytes) {
    used_ += bytes;
    offset_ += bytes;
  }

  void copy_up_to(uint64_t offset) {
    while (offset_ < offset && (!ahead().empty() || read_more())) {
      const std::string_view text = ahead().substr(0, offset - offset_);
      write(text);
      drop(text.size());
    }
  }

  void write(std::string_view text) {
    unwritten_ += text;
    if (unwritten_.size() >= copied_piece_bytes) {
      // An encoder takes whole characters.
      size_t whole = unwritten_.size() - 1;
      while (is_decoded_ && whole > 0 && (unwritten_[whole] & 0xc0) == 0x80) {
        --whole;
      }
      pass_on(whole);
    }
  }

  /// Whether the copy has any text.
  bool finish() {
    copy_up_to(UINT64_MAX);
    const bool has_text = !unwritten_.empty();
    pass_on(unwritten_.size());
    output_->finish();
    return has_text;
  }

 private:
  void pass_on(size_t bytes) {
    const std::string_view text(unwritten_.data(), bytes);
    if (is_decoded_ && text.find("\xef\xbf\xbd") != std::string_view::npos) {
      throw unsafe_edit_error(request_, "it has bytes that are no characters in its serialization.encoding");
    }
    output_->write(text);
    unwritten_.erase(0, bytes);
  }

  const EditRequest& request_;
  const StatementContext& context_;
  bool is_decoded_;
  std::unique_ptr<ByteSource> input_;
  std::unique_ptr<ByteSink> output_;
  std::string read_;
  size_t used_ = 0;
  uint64_t offset_ = 0;
  /// Never empty once there was text.
  std::string unwritten_;
};

class LineEditor final : public FileEditor {
 public:
  LineEditor(const EditRequest& request, const LineFormat& format, std::unique_ptr<RecordReader> reader,
             std::unique_ptr<RecordPatch> patch, std::unique_ptr<ByteSink> output,
             const StatementContext& context)
      : request_(request),
        context_(context),
        breaks_(format.terminator ? std::string(1, *format.terminator) : "\n\r"),
        reader_(std::move(reader)),
        patch_(std::move(patch)),
        text_(request, format.encoding, std::move(output), context) {
    reader_->open({request.file, 0, request.file.size});
  }

  void keep(uint64_t rows) override {
    while (rows > 0 && reach_row()) {
      const size_t count = std::min<uint64_t>(rows, offsets_.size() - next_row_);
      next_row_ += count;
      rows -= count;
    }
  }

  void remove() override { text_.drop(after_break(start_record())); }

  void update(const Batch& values, size_t row) override {
    const size_t length = start_record();
    const std::string record = patch_->apply(text_.ahead().substr(0, length), values, row);
    if (!patch_->spans_lines() && record.find_first_of(breaks_) != std::string::npos) {
      throw unsafe_edit_error(request_, "a new value holds a line break, which would split its row");
    }
    text_.write(record);
    text_.drop(length);
    // Without a break after it, an empty last line would be no line.
    if (record.empty() && text_.ahead().empty()) {
      text_.write(breaks_.substr(0, 1));
    }
  }

  bool finish() override { return text_.finish(); }

 private:
  bool reach_row() {
    while (next_row_ == offsets_.size()) {
      context_.throw_if_cancelled();
      const std::optional<size_t> rows = reader_->next();
      if (!rows) {
        return false;
      }
      offsets_ = *rows == 0 ? Vector() : reader_->offsets(Selection::range(0, *rows));
      next_row_ = 0;
    }
    return true;
  }

  /// Copies all before the next row, and returns the length of its record.
  size_t start_record() {
    if (!reach_row()) {
      throw missing_row_error(request_);
    }
    text_.copy_up_to(static_cast<uint64_t>(offsets_.at<int64_t>(next_row_++)));
    size_t length = line_end(0);
    while (length < text_.ahead().size() && patch_->is_unfinished(text_.ahead().substr(0, length))) {
      length = line_end(after_break(length));
    }
    return length;
  }

  size_t line_end(size_t from) {
    size_t end = text_.ahead().find_first_of(breaks_, from);
    while (end == std::string_view::npos) {
      from = text_.ahead().size();
      end = text_.read_more() ? text_.ahead().find_first_of(breaks_, from) : from;
    }
    return end;
  }

  size_t after_break(size_t end) {
    if (end + 2 > text_.ahead().size()) {
      text_.read_more();
    }
    const std::string_view rest = text_.ahead().substr(end);
    return end + (breaks_.size() > 1 && rest.starts_with("\r\n") ? 2 : std::min<size_t>(rest.size(), 1));
  }

  const EditRequest& request_;
  const StatementContext& context_;
  std::string breaks_;
  std::unique_ptr<RecordReader> reader_;
  std::unique_ptr<RecordPatch> patch_;
  TextCopy text_;
  /// Of the rows of the reader's batch.
  Vector offsets_;
  size_t next_row_ = 0;
};

}  // namespace

std::unique_ptr<FileEditor> make_line_editor(const EditRequest& request, const LineFormat& format,
                                             std::unique_ptr<RecordReader> reader,
                                             std::unique_ptr<RecordPatch> patch,
                                             std::unique_ptr<ByteSink> output,
                                             const StatementContext& context) {
  return std::make_unique<LineEditor>(request, format, std::move(reader), std::move(patch), std::move(output),
                                      context);
}

}  // namespace hq
