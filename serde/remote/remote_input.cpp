#include "serde/remote/remote_input.hpp"

#include <algorithm>

#include "serde/remote/stores.hpp"

namespace hq {
namespace {

/// One connection to S3 takes about as long for this as for the request itself.
constexpr uint64_t piece_bytes = uint64_t{4} << 20;
/// A shorter run is a header or a footer.
constexpr uint64_t least_run_bytes = uint64_t{32} << 10;
constexpr uint64_t most_ahead_bytes = 4 * piece_bytes;
/// A reader may skip this much and still count as going straight on.
constexpr uint64_t most_gap_bytes = 256;
/// These bound the threads and the memory of a file. What is past them is fetched when it is read.
constexpr size_t most_pieces = 64;
constexpr uint64_t most_expected_bytes = 4 * piece_bytes;

}  // namespace

size_t RemoteInput::read(uint64_t offset, std::span<char> into) const {
  const size_t wanted = std::min<uint64_t>(into.size(), size_ - std::min(offset, size_));
  if (wanted > 0) {
    const std::scoped_lock lock(mutex_);
    read_ahead(offset, offset + wanted);
  }
  for (size_t done = 0; done < wanted;) {
    done += read_some(offset + done, into.subspan(done, wanted - done));
  }
  return wanted;
}

void RemoteInput::expect(uint64_t offset, uint64_t size) const {
  const std::scoped_lock lock(mutex_);
  if (offset < size_) {
    fetch(offset, offset + std::min({size, size_ - offset, most_expected_bytes}), /*is_expected=*/true);
  }
}

size_t RemoteInput::read_some(uint64_t offset, std::span<char> into) const {
  std::unique_lock lock(mutex_);
  const auto found = piece_at(offset);
  if (found == pieces_.end()) {
    lock.unlock();
    return file_->read(offset, into);
  }
  const uint64_t begin = found->begin;
  const bool is_used_up = offset + into.size() >= found->end;
  const std::shared_future<std::string> bytes = is_used_up ? std::move(found->bytes) : found->bytes;
  if (is_used_up) {
    pieces_.erase(found);
  }
  lock.unlock();
  return bytes.get().copy(into.data(), into.size(), offset - begin);
}

void RemoteInput::fetch(uint64_t begin, uint64_t end, bool is_expected) const {
  for (; begin < end; begin += piece_bytes) {
    if (pieces_.size() == most_pieces) {
      pieces_.pop_front();
    }
    const uint64_t size = std::min(piece_bytes, end - begin);
    const auto request = [this, begin, size] {
      std::string bytes(size, '\0');
      file_->read(begin, bytes);
      return bytes;
    };
    pieces_.push_back({begin, begin + size, is_expected, std::async(std::launch::async, request)});
  }
}

/// By half of the run so far, so that at most a third of what is fetched is in vain.
void RemoteInput::read_ahead(uint64_t offset, uint64_t end) const {
  if (const auto piece = piece_at(offset); piece != pieces_.end() && piece->is_expected) {
    return;
  }
  if (offset < run_begin_ || offset > run_end_ + most_gap_bytes) {
    run_begin_ = run_end_ = fetched_end_ = offset;
  }
  const uint64_t run = run_end_ - run_begin_;
  const uint64_t ahead = run < least_run_bytes ? 0 : std::min(run / 2, most_ahead_bytes);
  run_end_ = std::max(run_end_, end);
  if (ahead == 0 && end - offset <= piece_bytes) {
    fetched_end_ = std::max(fetched_end_, end);
  } else if (fetched_end_ < end + ahead / 2) {
    const uint64_t begin = std::max(fetched_end_, offset);
    fetched_end_ = std::min({size_, end + ahead, begin + most_pieces / 2 * piece_bytes});
    fetch(begin, fetched_end_, /*is_expected=*/false);
  }
}

std::deque<RemoteInput::Piece>::iterator RemoteInput::piece_at(uint64_t offset) const {
  return std::ranges::find_if(
      pieces_, [&](const Piece& piece) { return piece.begin <= offset && offset < piece.end; });
}

void expect_reads(const InputFile& file, uint64_t offset, uint64_t size) {
  if (const auto* remote = dynamic_cast<const RemoteInput*>(&file)) {
    remote->expect(offset, size);
  }
}

}  // namespace hq
