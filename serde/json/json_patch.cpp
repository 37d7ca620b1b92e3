#include "serde/json/json_patch.hpp"

#include <utility>

#include "core/ascii.hpp"
#include "core/text_conversion.hpp"
#include "serde/json/json_decoder.hpp"

namespace hq {
namespace {

class JsonPatch final : public RecordPatch {
 public:
  JsonPatch(const EditRequest& request, const JsonDialect& dialect, JsonValueEncoder encode)
      : request_(request),
        dialect_(dialect),
        encode_(std::move(encode)),
        members_(request.format.columns, dialect) {}

  std::string apply(std::string_view record, const Batch& values, size_t row) override {
    // A blank line is a row of NULLs.
    std::string patched(trim(record).empty() ? "{}" : record);
    for (size_t column = 0; column < request_.columns.size(); ++column) {
      std::string value;
      encode_(value, values.columns[column], row);
      set(patched, request_.columns[column], value);
    }
    return patched;
  }

 private:
  void set(std::string& record, size_t place, const std::string& value) {
    tokens_.clear();
    const JsonScan scan = tokenize_json(record, tokens_);
    if (!scan.is_valid) {
      throw missing_row_error(request_);
    }
    std::vector<const JsonToken*> found(request_.format.columns.size());
    members_.find(tokens_.data(), record.data(), found.data());
    if (const JsonToken* old = found[place]) {
      const size_t quote = old->kind == JsonKind::string || old->kind == JsonKind::escaped_string ? 1 : 0;
      std::vector<JsonToken> parts;
      const size_t length = old->kind == JsonKind::object || old->kind == JsonKind::array
                                ? tokenize_json(std::string_view(record).substr(old->offset), parts).end
                                : old->length + 2 * quote;
      record.replace(old->offset - quote, length, value);
      return;
    }
    if (tokens_[0].kind != JsonKind::object) {
      throw unsafe_edit_error(request_, "a record is an array that is too short for the updated column");
    }
    std::string member = tokens_[0].span > 1 ? "," : "";
    append_json_string(member, dialect_.key_of(request_.format.columns[place]));
    record.insert(record.rfind('}', scan.end - 1), member + ":" + value);
  }

  const EditRequest& request_;
  const JsonDialect& dialect_;
  JsonValueEncoder encode_;
  JsonMembers members_;
  std::vector<JsonToken> tokens_;
};

}  // namespace

std::unique_ptr<RecordPatch> make_json_patch(const EditRequest& request, const JsonDialect& dialect,
                                             JsonValueEncoder encode) {
  return std::make_unique<JsonPatch>(request, dialect, std::move(encode));
}

}  // namespace hq
