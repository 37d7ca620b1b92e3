#include "serde/editing/record_patch.hpp"

#include <algorithm>
#include <utility>

#include "core/ascii.hpp"
#include "serde/text/field_encoder.hpp"

namespace hq {
namespace {

class DelimitedPatch final : public FieldPatch {
 public:
  DelimitedPatch(const TextFormat& format, std::string separator, const EditRequest& request,
                 const StatementContext& context)
      : FieldPatch(request, std::move(separator), format.null_text),
        format_(format),
        encoder_(format, context) {}

 private:
  std::vector<std::string_view> split(std::string_view record) override {
    const size_t most = format_.last_column_takes_rest ? format_.columns.size() : SIZE_MAX;
    std::vector<std::string_view> fields;
    size_t start = 0;
    for (size_t at = 0; at < record.size() && fields.size() + 1 < most;) {
      if (record[at] == separator_[0] && record.substr(at).starts_with(separator_)) {
        fields.push_back(record.substr(start, at - start));
        start = at += separator_.size();
      } else {
        at += record[at] == format_.lines.escape ? 2 : 1;
      }
    }
    fields.push_back(record.substr(start));
    return fields;
  }

  bool encode(std::string& out, size_t /*place*/, const Vector& values, size_t row) override {
    return encoder_.append(out, values, row);
  }

  const TextFormat& format_;
  FieldEncoder encoder_;
};

}  // namespace

std::string FieldPatch::apply(std::string_view record, const Batch& values, size_t row) {
  const std::vector<std::string_view> old_fields = split(record);
  std::vector<std::string> fields(old_fields.begin(), old_fields.end());
  fields.resize(std::max(fields.size(), request_.columns.back() + 1), null_text_);
  bool is_safe = true;
  for (size_t column = 0; column < request_.columns.size(); ++column) {
    const size_t place = request_.columns[column];
    fields[place].clear();
    is_safe &= encode(fields[place], place, values.columns[column], row);
  }
  std::string patched = join(fields, separator_);
  if (!is_safe || (!patched.empty() && !std::ranges::equal(split(patched), fields))) {
    throw unsafe_edit_error(request_,
                            "a new value holds a separator, or follows an open quote or escape, so fields "
                            "would shift. The row format needs an escape character");
  }
  return patched;
}

std::unique_ptr<RecordPatch> make_delimited_patch(const TextFormat& format, std::string separator,
                                                  const EditRequest& request,
                                                  const StatementContext& context) {
  return std::make_unique<DelimitedPatch>(format, std::move(separator), request, context);
}

}  // namespace hq
