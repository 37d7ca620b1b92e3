#include "core/text_conversion.hpp"
#include "tools/hqsh/console.hpp"
#include "tools/hqsh/output/printers.hpp"

namespace hq {
namespace {

class JsonPrinter : public ResultPrinter {
 public:
  explicit JsonPrinter(const PrintStyle& style) {
    for (const Field& field : style.fields) {
      std::string& key = keys_.emplace_back(keys_.empty() ? "{" : ",");
      append_json_string(key, field.name);
      key += ':';
    }
  }

  void print(const Rows& rows) override {
    text_.clear();
    for (size_t row = 0; row < rows.count(); ++row) {
      for (size_t column = 0; column < keys_.size(); ++column) {
        text_ += keys_[column];
        rows.append_json(text_, row, column);
      }
      text_ += "}\n";
    }
    print_output(text_);
  }

 private:
  /// What comes before each column's value.
  std::vector<std::string> keys_;
  std::string text_;
};

}  // namespace

std::unique_ptr<ResultPrinter> make_json_printer(const PrintStyle& style) {
  return std::make_unique<JsonPrinter>(style);
}

}  // namespace hq
