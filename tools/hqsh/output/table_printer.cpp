#include <algorithm>

#include "tools/hqsh/console.hpp"
#include "tools/hqsh/output/printers.hpp"

namespace hq {
namespace {

// The widths come from this many rows. A later cell that is wider pushes its own line out.
constexpr size_t rows_to_measure = 10000;

class TablePrinter : public ResultPrinter {
 public:
  explicit TablePrinter(PrintStyle style) : style_(std::move(style)) {
    for (const Field& field : style_.fields) {
      header_.push_back(printable(field.name));
      widths_.push_back(display_width(header_.back()));
    }
  }

  void print(const Rows& rows) override {
    for (size_t row = 0; row < rows.count(); ++row) {
      Cells& cells = waiting_.emplace_back();
      for (size_t column = 0; column < style_.fields.size(); ++column) {
        std::string cell;
        rows.append_text(cell, row, column);
        cells.push_back(printable(std::move(cell)));
      }
    }
    if (has_begun_ || waiting_.size() >= rows_to_measure) {
      print_waiting();
    }
  }

  void finish() override {
    const bool has_rows = has_begun_ || !waiting_.empty();
    print_waiting();
    print_output(has_rows ? rule() : "");
  }

 private:
  using Cells = std::vector<std::string>;

  /// Control characters would break the frame, or command the terminal.
  static std::string printable(std::string cell) {
    escape_line_breaks(cell, 0);
    std::ranges::replace(cell, '\t', ' ');
    std::ranges::replace_if(cell, [](unsigned char c) { return c < ' ' || c == '\x7f'; }, '?');
    return cell;
  }

  void measure() {
    for (const Cells& cells : waiting_) {
      for (size_t i = 0; i < cells.size(); ++i) {
        widths_[i] = std::max(widths_[i], display_width(cells[i]));
      }
    }
  }

  void print_waiting() {
    std::string text;
    if (!has_begun_) {
      measure();
      text = rule() + line(header_) + rule();
      has_begun_ = true;
    }
    for (const Cells& cells : waiting_) {
      text += line(cells);
    }
    waiting_.clear();
    print_output(text);
  }

  std::string rule() const {
    std::string text = "+";
    for (const size_t width : widths_) {
      text.append(width + 2, '-') += '+';
    }
    return text + '\n';
  }

  std::string line(const Cells& cells) const {
    std::string text = "|";
    for (size_t i = 0; i < cells.size(); ++i) {
      const size_t padding = widths_[i] - std::min(widths_[i], display_width(cells[i]));
      const size_t left = style_.fields[i].type.is_numeric() ? padding : 0;
      text.append(left + 1, ' ').append(cells[i]).append(padding - left + 1, ' ') += '|';
    }
    return text + '\n';
  }

  PrintStyle style_;
  Cells header_;
  std::vector<size_t> widths_;
  std::vector<Cells> waiting_;
  bool has_begun_ = false;
};

}  // namespace

std::unique_ptr<ResultPrinter> make_table_printer(PrintStyle style) {
  return std::make_unique<TablePrinter>(std::move(style));
}

}  // namespace hq
