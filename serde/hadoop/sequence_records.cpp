#include "serde/hadoop/sequence_records.hpp"

#include <utility>

namespace hq {
namespace {

constexpr std::string_view text_class = "org.apache.hadoop.io.Text";
constexpr std::string_view bytes_class = "org.apache.hadoop.io.BytesWritable";
/// Hive's key is a BytesWritable with no bytes, so it is only a length.
constexpr size_t key_bytes = 4;
// Hadoop's own: the distance between sync markers, and the size of a block before compression.
constexpr size_t sync_interval = size_t{100} << 10;
constexpr size_t block_bytes = 1'000'000;
/// Keeps a batch of long records in bounds.
constexpr size_t most_batch_bytes = size_t{4} << 20;

}  // namespace

SequenceInput::SequenceInput(const FileRange& range, bool inspects_keys)
    : input_(range, false),
      holds_text_(input_.header().value_class == text_class),
      inspects_keys_(inspects_keys) {
  if (const std::string& name = input_.header().value_class;
      range.file.size > 0 && !holds_text_ && name != bytes_class) {
    throw execution_error(
        fmt::format("its values are of the Java class {}, not Text or BytesWritable", name.substr(0, 100)));
  }
}

std::span<const std::string_view> SequenceInput::next(size_t most) {
  records_.clear();
  offsets_.clear();
  if (!input_.header().compresses_blocks) {
    read_records(most);
    return records_;
  }
  while (unread_lengths_.empty() && input_.next_entry()) {
    read_block();
  }
  while (records_.size() < most && !unread_lengths_.empty()) {
    records_.push_back(unwrap(unread_values_.take(static_cast<uint64_t>(unread_lengths_.take_vlong()))));
    offsets_.push_back(block_start_);
  }
  return records_;
}

void SequenceInput::read_records(size_t most) {
  values_.clear();
  std::vector<size_t> sizes;
  std::string value;
  while (sizes.size() < most && values_.size() < most_batch_bytes && input_.next_entry()) {
    offsets_.push_back(input_.position());
    const uint32_t size = input_.take_size();
    const uint32_t key_size = input_.take_size();
    if (key_size > size) {
      throw execution_error("it is corrupt: a key is longer than its record");
    }
    input_.take(key_size);
    note_keys(1, key_size);
    input_.take_unpacked(size - key_size, value);
    const std::string_view record = unwrap(value);
    values_ += record;
    sizes.push_back(record.size());
  }
  ByteCursor values(values_);
  for (const size_t size : sizes) {
    records_.push_back(values.take(size));
  }
}

// A count, and four compressed parts: the keys' lengths, the keys, the values' lengths and the values.
void SequenceInput::read_block() {
  block_start_ = input_.position();
  const uint32_t count = input_.take_vlong_size();
  input_.take(input_.take_vlong_size());
  if (inspects_keys_) {
    input_.take_unpacked(input_.take_vlong_size(), values_);
    note_keys(count, values_.size());
  } else {
    input_.take(input_.take_vlong_size());
  }
  input_.take_unpacked(input_.take_vlong_size(), lengths_);
  input_.take_unpacked(input_.take_vlong_size(), values_);
  unread_lengths_ = ByteCursor(lengths_);
  unread_values_ = ByteCursor(values_);
  ByteCursor lengths = unread_lengths_;
  ByteCursor values = unread_values_;
  for (uint32_t i = 0; i < count; ++i) {
    values.take(static_cast<uint64_t>(lengths.take_vlong()));
  }
  if (!lengths.empty() || !values.empty()) {
    throw execution_error("it is corrupt: a block holds more than it says");
  }
}

void SequenceInput::note_keys(size_t count, size_t bytes) {
  const std::string& name = input_.header().key_class;
  const size_t empty_key_bytes = name == bytes_class ? key_bytes : name == text_class ? 1 : 0;
  met_key_ = met_key_ || bytes > count * empty_key_bytes;
}

std::string_view SequenceInput::unwrap(std::string_view value) const {
  ByteCursor bytes(value);
  const int64_t size = holds_text_ ? bytes.take_vlong() : bytes.take_big_endian(4);
  if (size != std::ssize(bytes.rest())) {
    throw execution_error("it is corrupt: a value is not as long as its record");
  }
  return bytes.rest();
}

SequenceOutput::SequenceOutput(std::unique_ptr<ByteSink> sink, bool holds_text, const Codec* codec)
    : output_(std::move(sink), {.key_class = std::string(bytes_class),
                                .value_class = std::string(holds_text ? text_class : bytes_class),
                                .compresses_blocks = codec != nullptr,
                                .codec = codec}),
      holds_text_(holds_text) {}

void SequenceOutput::add(std::string_view record) {
  std::string length;
  holds_text_ ? append_vlong(length, std::ssize(record)) : append_big_endian(length, record.size(), 4);
  const size_t size = length.size() + record.size();
  if (output_.compresses()) {
    append_vlong(lengths_, checked_length(size));
  } else {
    append_big_endian(held_, checked_length(key_bytes + size), 4);
    append_big_endian(held_, key_bytes, 4);
    held_.append(key_bytes, 0);
  }
  held_.append(length).append(record);
  ++count_;
  if (held_.size() >= (output_.compresses() ? block_bytes : sync_interval)) {
    flush();
  }
}

ByteSink& SequenceOutput::flush() {
  ByteSink& sink = output_.sink();
  if (count_ == 0) {
    return sink;
  }
  std::string bytes = output_.sync();
  if (output_.compresses()) {
    append_vlong(bytes, checked_length(count_));
    append_counted(bytes, output_.packed(std::string(count_, key_bytes)));
    append_counted(bytes, output_.packed(std::string(count_ * key_bytes, 0)));
    append_counted(bytes, output_.packed(std::exchange(lengths_, {})));
    append_counted(bytes, output_.packed(std::exchange(held_, {})));
  } else {
    bytes += std::exchange(held_, {});
  }
  count_ = 0;
  sink.write(bytes);
  return sink;
}

}  // namespace hq
