#include "serde/text/text_window.hpp"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <utility>

namespace hq {
namespace {

static_assert(TextWindow::padding <= FileMapping::padding);

constexpr size_t max_spare_buffers = 2;

bool is_unshared(const std::shared_ptr<char[]>& buffer) {
  if (buffer.use_count() != 1) {
    return false;
  }
  // Another thread may have let go of it just now: its reads must come before our writes.
  std::atomic_thread_fence(std::memory_order_acquire);
  return true;
}

}  // namespace

void TextWindow::open(std::unique_ptr<ByteSource> source) {
  close();
  source_ = std::move(source);
}

void TextWindow::open(std::shared_ptr<const FileMapping> mapping) {
  close();
  mapping_ = std::move(mapping);
  text_ = mapping_->bytes().substr(0, 0);
}

void TextWindow::close() {
  source_.reset();
  text_ = {};
  is_last_ = false;
  if (const auto mapping = std::exchange(mapping_, nullptr)) {
    mapping->check();
  }
}

void TextWindow::slide(size_t used, size_t more) {
  const std::string_view kept = text_.substr(used);
  size_t count = 0;
  if (mapping_) {
    mapping_->check();
    const std::string_view all = mapping_->bytes();
    count = std::min(more, static_cast<size_t>(all.data() + all.size() - (kept.data() + kept.size())));
    text_ = {kept.data(), kept.size() + count};
  } else {
    char* start = make_room(kept, kept.size() + more);
    count = source_->read({start + kept.size(), more});
    text_ = {start, kept.size() + count};
    std::memset(start + text_.size(), 0, padding);
  }
  is_last_ = count < more;
}

std::shared_ptr<const void> TextWindow::owner() const {
  return mapping_ ? std::shared_ptr<const void>(mapping_) : std::shared_ptr<const void>(buffer_);
}

/// Leaves `buffer_` ours alone, with room for `bytes`, and returns the start of its text, where `kept` is
/// now.
char* TextWindow::make_room(std::string_view kept, size_t bytes) {
  std::shared_ptr<char[]> old;
  if (bytes > capacity_) {
    // The eighth is for the end of the last block, which comes on top of the usual amount.
    capacity_ = bytes + bytes / 8;
    spare_buffers_.clear();
    old = std::exchange(buffer_, nullptr);
  } else if (!is_unshared(buffer_)) {
    old = std::exchange(buffer_, nullptr);
    if (auto spare = std::ranges::find_if(spare_buffers_, is_unshared); spare != spare_buffers_.end()) {
      buffer_ = std::exchange(*spare, old);
    } else {
      spare_buffers_.insert(spare_buffers_.begin(), old);
      spare_buffers_.resize(std::min(spare_buffers_.size(), max_spare_buffers));
    }
  }
  if (!buffer_) {
    buffer_ = std::make_shared_for_overwrite<char[]>(capacity_ + 2 * padding);
    std::memset(buffer_.get(), 0, padding);
  }
  char* start = buffer_.get() + padding;
  if (!kept.empty()) {
    std::memmove(start, kept.data(), kept.size());
  }
  return start;
}

}  // namespace hq
