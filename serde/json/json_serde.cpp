#include "serde/json/json_serde.hpp"

#include <cmath>

#include "core/ascii.hpp"
#include "core/text_conversion.hpp"
#include "serde/json/json_patch.hpp"
#include "serde/json/json_reader.hpp"
#include "serde/text/field_encoder.hpp"
#include "serde/text/line_serde.hpp"

namespace hq {
namespace {

JsonDialect read_json_dialect(const RowFormat& format) {
  constexpr std::string_view mapping = "mapping.";
  JsonDialect dialect{.is_openx = format.storage.serde.starts_with("org.openx."),
                      .skips_malformed = flag_property(format, "ignore.malformed.json"),
                      .ignores_case = flag_property(format, "case.insensitive", true),
                      .dots_in_keys = flag_property(format, "dots.in.keys")};
  for (const Properties* properties : {&format.storage.properties, &format.table_properties}) {
    for (const auto& [name, key] : *properties) {
      if (name.starts_with(mapping)) {
        dialect.keys[to_lower(name.substr(mapping.size()))] = key;
      }
    }
  }
  return dialect;
}

class JsonLineEncoder {
 public:
  JsonLineEncoder(const TextFormat& format, const JsonDialect& dialect, const StatementContext& context)
      : format_(format), dialect_(dialect), fields_(format, context) {}

  void operator()(std::string& out, const Batch& batch, size_t row) {
    append_object(out, format_.columns, batch.columns, row);
  }

  void append(std::string& out, const Vector& values, size_t row) {
    const Type& type = values.type();
    if (values.is_null(row)) {
      out += "null";
    } else if (type.is(TypeKind::structure)) {
      append_object(out, type.fields(), values.children(), values.slot(row));
    } else if (type.is(TypeKind::union_type)) {
      const auto tag = static_cast<size_t>(values.children()[0].at<int64_t>(values.slot(row)));
      append(out, values.children()[tag + 1], values.slot(row));
    } else if (!type.is_primitive()) {
      append_list(out, values, row);
    } else if (type.is_floating() ? std::isfinite(values.at<double>(row))
                                  : type.is_numeric() || type.is(TypeKind::boolean)) {
      append_text(out, values, row);
    } else {
      append_as_string(out, values, row);
    }
  }

 private:
  void append_object(std::string& out, std::span<const Field> fields, std::span<const Vector> values,
                     size_t row) {
    out += '{';
    for (size_t field = 0; field < fields.size(); ++field) {
      out += field == 0 ? "" : ",";
      append_json_string(out, dialect_.key_of(fields[field]));
      out += ':';
      append(out, values[field], row);
    }
    out += '}';
  }

  void append_list(std::string& out, const Vector& values, size_t row) {
    const bool is_map = values.type().is(TypeKind::map);
    const ListEntry list = values.at<ListEntry>(row);
    const Vector& elements = values.children()[0];
    out += is_map ? '{' : '[';
    for (size_t at = list.offset; at < size_t{list.offset} + list.length; ++at) {
      out += at == list.offset ? "" : ",";
      if (is_map) {
        append_as_string(out, elements.children()[0], elements.slot(at));
        out += ':';
        append(out, elements.children()[1], elements.slot(at));
      } else {
        append(out, elements, at);
      }
    }
    out += is_map ? '}' : ']';
  }

  void append_as_string(std::string& out, const Vector& values, size_t row) {
    text_.clear();
    fields_.append(text_, values, row);
    append_json_string(out, text_);
  }

  const TextFormat& format_;
  const JsonDialect& dialect_;
  FieldEncoder fields_;
  std::string text_;
};

class JsonSerDe : public LineSerDe {
 public:
  explicit JsonSerDe(const RowFormat& format) : LineSerDe(format), dialect_(read_json_dialect(format)) {
    format_.lines.escape.reset();
  }

  std::unique_ptr<RecordReader> make_reader(const ReadRequest& request,
                                            const StatementContext& context) const override {
    return make_json_reader(format_, dialect_, request, context);
  }

  std::unique_ptr<RecordWriter> make_writer(std::unique_ptr<ByteSink> output,
                                            const StatementContext& context) const override {
    return make_line_writer(std::move(output), context, "", JsonLineEncoder(format_, dialect_, context));
  }

  std::unique_ptr<RecordPatch> make_patch(const EditRequest& request,
                                          const StatementContext& context) const override {
    return make_json_patch(request, dialect_,
                           [encoder = JsonLineEncoder(format_, dialect_, context)](
                               std::string& out, const Vector& values, size_t row) mutable {
                             encoder.append(out, values, row);
                           });
  }

 private:
  JsonDialect dialect_;
};

}  // namespace

std::unique_ptr<const SerDe> make_json_serde(const RowFormat& format) {
  return std::make_unique<JsonSerDe>(format);
}

}  // namespace hq
