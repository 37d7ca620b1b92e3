#pragma once

#include <deque>
#include <future>
#include <memory>
#include <mutex>
#include <string>

#include "serde/file_system.hpp"

namespace hq {

/// A file for which each request is slow. It fetches what is expected, and ahead of a reader that goes
/// straight on, with several requests at a time.
class RemoteInput : public InputFile {
 public:
  RemoteInput(std::unique_ptr<InputFile> file, uint64_t size) : file_(std::move(file)), size_(size) {}

  size_t read(uint64_t offset, std::span<char> into) const override;
  void expect(uint64_t offset, uint64_t size) const;

 private:
  struct Piece {
    uint64_t begin = 0;
    uint64_t end = 0;
    bool is_expected = false;
    std::shared_future<std::string> bytes;
  };

  /// Some of the bytes from `offset` on.
  size_t read_some(uint64_t offset, std::span<char> into) const;
  /// The lock is held for these.
  void fetch(uint64_t begin, uint64_t end, bool is_expected) const;
  void read_ahead(uint64_t offset, uint64_t end) const;
  std::deque<Piece>::iterator piece_at(uint64_t offset) const;

  std::unique_ptr<InputFile> file_;
  uint64_t size_;
  mutable std::mutex mutex_;
  /// The stretch that the latest reads have covered without a gap, and how far it has been fetched.
  mutable uint64_t run_begin_ = 0;
  mutable uint64_t run_end_ = 0;
  mutable uint64_t fetched_end_ = 0;
  /// The oldest first. Destroying one waits for its request, which uses `file_`.
  mutable std::deque<Piece> pieces_;
};

}  // namespace hq
