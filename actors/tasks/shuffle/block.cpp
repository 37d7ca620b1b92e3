#include "actors/tasks/shuffle/block.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <system_error>
#include <utility>

#include "actors/messages/location.hpp"
#include "actors/messages/memory_shares.hpp"
#include "actors/tasks/shuffle/batch_bytes.hpp"

namespace hq {

/// It has no name, so it goes when it is closed, however the process ends.
class SpillFile {
 public:
  SpillFile(std::string folder, std::vector<Type> types)
      : folder_(std::move(folder)), types_(std::move(types)) {
    std::string path = folder_ + "/hq-spill-XXXXXX";
    descriptor_ = mkostemp(path.data(), O_CLOEXEC);
    check(descriptor_ >= 0);
    unlink(path.c_str());
  }
  SpillFile(const SpillFile&) = delete;
  SpillFile& operator=(const SpillFile&) = delete;
  ~SpillFile() { close(descriptor_); }

  void append(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t written = write(descriptor_, bytes.data(), bytes.size());
      check(written > 0);
      bytes.remove_prefix(static_cast<size_t>(written));
    }
  }

  Batch load(uint64_t offset, size_t size) const {
    const auto bytes = std::make_shared<std::string>(size, '\0');
    for (size_t done = 0; done < size;) {
      const ssize_t read =
          pread(descriptor_, bytes->data() + done, size - done, static_cast<off_t>(offset + done));
      check(read > 0);
      done += static_cast<size_t>(read);
    }
    return batch_from_bytes(types_, bytes);
  }

 private:
  void check(bool worked) const {
    if (!worked) {
      throw execution_error(fmt::format("Cannot spill to {}: {}. Set hq.spill.dir to another folder", folder_,
                                        std::generic_category().message(errno)));
    }
  }

  std::string folder_;
  std::vector<Type> types_;
  int descriptor_ = -1;
};

Batch RowBlock::load() const {
  return file_ ? file_->load(offset_, stored_bytes_) : rows_;
}

BlockMaker::BlockMaker(std::vector<Type> types, const StatementContext& context)
    : types_(std::move(types)), context_(context), spill_above_(spill_threshold(context)) {}

RowBlock BlockMaker::make(BatchBuilder& builder) {
  RowBlock block;
  block.bytes_ = builder.bytes();
  block.rows_ = builder.finish();
  if (context_.memory->used() + block.bytes_ <= spill_above_ && !is_crowded(*context_.memory)) {
    block.memory_ = std::make_shared<Reservation>(context_.memory);
    block.memory_->resize(block.bytes_);
    held_bytes_ += block.bytes_;
    return block;
  }
  if (!file_) {
    file_ = std::make_shared<SpillFile>(
        resolve_location(context_.settings.text("hq.spill.dir"), context_.working_directory), types_);
  }
  const std::string bytes = batch_to_bytes(block.rows_);
  file_->append(bytes);
  block.rows_.columns = {};
  block.file_ = file_;
  block.offset_ = std::exchange(spilled_bytes_, spilled_bytes_ + bytes.size());
  block.stored_bytes_ = bytes.size();
  return block;
}

uint64_t bytes_in(std::span<const RowBlock> blocks) {
  uint64_t bytes = 0;
  for (const RowBlock& block : blocks) {
    bytes += block.bytes();
  }
  return bytes;
}

std::vector<Batch> take_rows(std::vector<RowBlock> blocks) {
  std::vector<Batch> rows;
  rows.reserve(blocks.size());
  for (RowBlock& block : blocks) {
    rows.push_back(std::exchange(block, {}).load());
  }
  return rows;
}

}  // namespace hq
