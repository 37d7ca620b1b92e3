#include <fmt/core.h>

#include <cmath>

#include "core/text_conversion.hpp"
#include "tools/hqsh/console.hpp"
#include "tools/hqsh/output/printers.hpp"

namespace hq {
namespace {

/// Hive's own form of nested values will not do: it leaves map keys and NaN without quotes.
class JsonPrinter : public ResultPrinter {
 public:
  explicit JsonPrinter(PrintStyle style) : style_(std::move(style)) {}

  void print(const Batch& batch) override {
    text_.clear();
    for (size_t row = 0; row < batch.rows; ++row) {
      add_object(style_.fields, batch.columns, row);
      text_ += '\n';
    }
    print_output(text_);
  }

 private:
  void add_value(const Vector& vector, size_t row) {
    const Type& type = vector.type();
    if (vector.is_null(row)) {
      text_ += "null";
    } else if (type.is(TypeKind::structure)) {
      add_object(type.fields(), vector.children(), vector.slot(row));
    } else if (type.is(TypeKind::union_type)) {
      add_union(vector.children(), vector.slot(row));
    } else if (!type.is_primitive()) {
      add_list(vector.children().front(), vector.at<ListEntry>(row), type.is(TypeKind::map));
    } else if (type.is(TypeKind::binary)) {
      add_hexadecimal(vector.value_at(row).as_string());
    } else if (type.is_floating() ? std::isfinite(vector.at<double>(row))
                                  : type.is_numeric() || type.is(TypeKind::boolean)) {
      append_text(text_, vector, row);
    } else {
      add_quoted(vector, row);
    }
  }

  void add_object(std::span<const Field> fields, std::span<const Vector> values, size_t row) {
    text_ += '{';
    for (size_t i = 0; i < fields.size(); ++i) {
      text_ += i > 0 ? "," : "";
      append_json_string(text_, fields[i].name);
      text_ += ':';
      add_value(values[i], row);
    }
    text_ += '}';
  }

  void add_union(std::span<const Vector> parts, size_t row) {
    const int64_t tag = parts.front().at<int64_t>(row);
    text_ += fmt::format("{{\"{}\":", tag);
    add_value(parts[tag + 1], row);
    text_ += '}';
  }

  void add_list(const Vector& elements, ListEntry list, bool is_map) {
    text_ += is_map ? '{' : '[';
    for (size_t row = list.offset; row < list.offset + list.length; ++row) {
      text_ += row > list.offset ? "," : "";
      if (is_map) {
        add_quoted(elements.children()[0], elements.slot(row));
        text_ += ':';
        add_value(elements.children()[1], elements.slot(row));
      } else {
        add_value(elements, row);
      }
    }
    text_ += is_map ? '}' : ']';
  }

  void add_hexadecimal(std::string_view bytes) {
    text_ += '"';
    for (const unsigned char byte : bytes) {
      text_ += fmt::format("{:02X}", byte);
    }
    text_ += '"';
  }

  void add_quoted(const Vector& vector, size_t row) {
    cell_.clear();
    append_text(cell_, vector, row, style_.zone);
    append_json_string(text_, cell_);
  }

  PrintStyle style_;
  std::string text_;
  std::string cell_;
};

}  // namespace

std::unique_ptr<ResultPrinter> make_json_printer(PrintStyle style) {
  return std::make_unique<JsonPrinter>(std::move(style));
}

}  // namespace hq
