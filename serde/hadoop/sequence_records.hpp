#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/writable.hpp"
#include "serde/hadoop/container.hpp"

// A SequenceFile as Hive uses it: each value is a record, and keys mean nothing.
namespace hq {

/// Its errors give only the cause.
class SequenceInput {
 public:
  explicit SequenceInput(const FileRange& range, bool inspects_keys = false);

  /// Up to `most` records, valid until the next call. None at the range's end.
  std::span<const std::string_view> next(size_t most);
  /// Where each of them starts in the file; in a compressed block, where that does.
  std::span<const uint64_t> offsets() const { return offsets_; }
  uint64_t position() const { return input_.position(); }
  bool compresses_blocks() const { return input_.header().compresses_blocks; }
  const Codec* codec() const { return input_.header().codec; }
  bool holds_text() const { return holds_text_; }
  /// With `inspects_keys`: whether a record so far had a key that says something.
  bool met_key() const { return met_key_; }

 private:
  void read_records(size_t most);
  void read_block();
  void note_keys(size_t count, size_t bytes);
  std::string_view unwrap(std::string_view value) const;

  ContainerInput input_;
  bool holds_text_;
  bool inspects_keys_;
  bool met_key_ = false;
  std::string values_;
  std::vector<std::string_view> records_;
  std::vector<uint64_t> offsets_;

  // Of the current block.
  std::string lengths_;
  ByteCursor unread_lengths_;
  ByteCursor unread_values_;
  uint64_t block_start_ = 0;
};

/// With a codec it compresses blocks of records.
class SequenceOutput {
 public:
  /// Hadoop has one class for text and another for bytes.
  SequenceOutput(std::unique_ptr<ByteSink> sink, bool holds_text, const Codec* codec);

  void add(std::string_view record);
  /// Passes on what is held back, and returns the sink.
  ByteSink& flush();

 private:
  ContainerOutput output_;
  bool holds_text_;
  size_t count_ = 0;
  /// Whole entries; or for a block, its values and their lengths.
  std::string held_;
  std::string lengths_;
};

}  // namespace hq
