#include <algorithm>

#include "tools/hqsh/console.hpp"
#include "tools/hqsh/output/printers.hpp"

namespace hq {
namespace {

class DelimitedPrinter : public ResultPrinter {
 public:
  DelimitedPrinter(PrintStyle style, bool is_csv) : style_(std::move(style)), is_csv_(is_csv) {
    if (style_.with_header) {
      for (const Field& field : style_.fields) {
        const size_t start = text_.size();
        text_ += field.name;
        end_cell(start);
      }
      text_.back() = '\n';
    }
  }

  void print(const Rows& rows) override {
    for (size_t row = 0; row < rows.count(); ++row) {
      for (size_t column = 0; column < style_.fields.size(); ++column) {
        if (is_csv_ && rows.is_null(row, column)) {
          text_ += ',';
          continue;
        }
        const size_t start = text_.size();
        rows.append_text(text_, row, column);
        end_cell(start);
      }
      text_.back() = '\n';
    }
    finish();
  }

  void finish() override {
    print_output(text_);
    text_.clear();
  }

 private:
  void end_cell(size_t start) {
    if (is_csv_) {
      quote_if_needed(start);
    } else if (style_.escapes_line_breaks) {
      escape_line_breaks(text_, start);
    }
    text_ += is_csv_ ? ',' : '\t';
  }

  void quote_if_needed(size_t start) {
    const auto is_special = [](char c) { return c == ',' || c == '"' || c == '\n' || c == '\r'; };
    if (start < text_.size() && std::ranges::none_of(std::string_view(text_).substr(start), is_special)) {
      return;
    }
    const std::string cell = text_.substr(start);
    text_.resize(start);
    text_ += '"';
    for (const char c : cell) {
      text_.append(c == '"' ? 2 : 1, c);
    }
    text_ += '"';
  }

  PrintStyle style_;
  bool is_csv_;
  std::string text_;
};

}  // namespace

std::unique_ptr<ResultPrinter> make_tsv_printer(PrintStyle style) {
  return std::make_unique<DelimitedPrinter>(std::move(style), false);
}

std::unique_ptr<ResultPrinter> make_csv_printer(PrintStyle style) {
  return std::make_unique<DelimitedPrinter>(std::move(style), true);
}

}  // namespace hq
