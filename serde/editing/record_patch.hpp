#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "serde/editing/file_editor.hpp"
#include "serde/text/text_format.hpp"

namespace hq {

/// Puts the new values of an update into the bytes of one record, and leaves the others as they are. One task
/// owns it. What it is made of outlives it.
class RecordPatch {
 public:
  virtual ~RecordPatch() = default;

  /// `values` has the columns of the `EditRequest`.
  virtual std::string apply(std::string_view record, const Batch& values, size_t row) = 0;
  /// Whether the text is only the first lines of a record.
  virtual bool is_unfinished(std::string_view /*lines*/) { return false; }
  /// Whether a record may hold line breaks.
  virtual bool spans_lines() const { return false; }
};

/// For records that are fields with a separator between them. A short record is filled up with NULLs.
class FieldPatch : public RecordPatch {
 public:
  std::string apply(std::string_view record, const Batch& values, size_t row) final;

 protected:
  FieldPatch(const EditRequest& request, std::string separator, std::string null_text)
      : request_(request), separator_(std::move(separator)), null_text_(std::move(null_text)) {}

  /// The fields as they are written.
  virtual std::vector<std::string_view> split(std::string_view record) = 0;
  /// False if the value would not read back as it is.
  virtual bool encode(std::string& out, size_t place, const Vector& values, size_t row) = 0;

  const EditRequest& request_;
  std::string separator_;

 private:
  std::string null_text_;
};

/// For the fields of LazySimpleSerDe, and with a longer separator those of MultiDelimitSerDe.
std::unique_ptr<RecordPatch> make_delimited_patch(const TextFormat& format, std::string separator,
                                                  const EditRequest& request,
                                                  const StatementContext& context);

}  // namespace hq
