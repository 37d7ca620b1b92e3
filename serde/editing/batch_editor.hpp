#pragma once

#include <optional>
#include <vector>

#include "core/vector_builder.hpp"
#include "serde/editing/file_editor.hpp"

namespace hq {

/// An editor that decodes all rows, and encodes them again.
class BatchEditor : public FileEditor {
 public:
  void keep(uint64_t rows) final;
  void remove() final;
  void update(const Batch& values, size_t row) final;
  bool finish() final;

 protected:
  /// `places` says where the batches have each of the request's columns.
  BatchEditor(const EditRequest& request, std::vector<size_t> places, const StatementContext& context);

  /// The file's next rows, which may be none; nothing at its end.
  virtual std::optional<Batch> read() = 0;
  virtual void write(const Batch& rows) = 0;
  virtual void finish_output() = 0;
  /// These two bring the values of one of the request's columns into the type that is written: those that
  /// stay, and those that an update gave.
  virtual Vector old_values(size_t /*column*/, const Vector& values) { return values; }
  virtual Vector new_values(size_t /*column*/, const Vector& values) { return values; }

  const EditRequest& request_;
  const StatementContext& context_;

 private:
  bool reach_row();
  uint32_t take_row();
  void write_batch();

  std::vector<size_t> places_;
  Batch batch_;
  uint32_t next_row_ = 0;
  bool ended_ = false;
  bool wrote_rows_ = false;
  /// The batch's rows that reach the copy, and whether each is updated.
  std::vector<uint32_t> kept_;
  std::vector<bool> updated_;
  std::vector<VectorBuilder> updates_;
};

/// Goes through the SerDe's reader and writer, which must lose nothing of the file.
std::unique_ptr<FileEditor> make_recoding_editor(const SerDe& serde, const EditRequest& request,
                                                 std::unique_ptr<ByteSink> output,
                                                 const StatementContext& context);

/// Throws unless the SerDe's writer makes the file's very bytes of what its reader makes of them.
void check_recoding_is_exact(const SerDe& serde, const EditRequest& request, const StatementContext& context);

}  // namespace hq
