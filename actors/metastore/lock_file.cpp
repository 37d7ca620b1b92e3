#include "actors/metastore/lock_file.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <xxhash.h>

#include <algorithm>
#include <cerrno>
#include <chrono>
#include <map>
#include <random>
#include <system_error>
#include <thread>
#include <utility>

#include "actors/messages/record.hpp"

namespace hq {
namespace {

/// Set aside when the file is made, so that a full disk stops no reader. It holds some 200 claims, twice.
constexpr uint64_t first_capacity = uint64_t{128} << 10;
/// Locked while a process reads and writes the queue.
constexpr int64_t guard_byte = 0;

std::string encode_claim(const QueuedClaim& claim) {
  RecordBuilder record;
  record.add_number("kind", static_cast<int64_t>(claim.kind)).add_number("owner", claim.owner);
  record.add_text("user", claim.user).add_text("session", claim.session_id);
  record.add_text("statement", claim.statement_id).add_number("process", claim.process);
  record.add_number("since", claim.since);
  for (const TableLock& lock : claim.locks) {
    record.add("lock", fmt::format("{}{}", static_cast<int>(lock.mode), lock.path));
  }
  return RecordBuilder().add("claim", record).bytes();
}

QueuedClaim decode_claim(const std::string& bytes) {
  const Record record(bytes);
  QueuedClaim claim{{.kind = static_cast<LockClaim::Kind>(record.number("kind")),
                     .user = record.text("user"),
                     .session_id = record.text("session"),
                     .statement_id = record.text("statement"),
                     .process = record.number("process"),
                     .since = record.number("since")},
                    record.number("owner"),
                    RecordBuilder().add("claim", bytes).bytes()};
  for (const std::string& lock : record.texts("lock")) {
    claim.locks.push_back({lock.substr(1), static_cast<LockMode>(lock.at(0) - '0')});
  }
  return claim;
}

std::string encode_queue(LockQueue& queue) {
  std::string bytes;
  std::string granted;
  for (QueuedClaim& claim : queue) {
    if (claim.encoded.empty()) {
      claim.encoded = encode_claim(claim);
    }
    bytes += claim.encoded;
    granted += claim.granted ? '1' : '0';
  }
  return bytes + RecordBuilder().add("granted", granted).bytes();
}

LockQueue decode_queue(std::string_view bytes) {
  const Record record(bytes);
  const std::string granted = record.text("granted");
  LockQueue queue;
  for (const std::string& claim : record.texts("claim")) {
    queue.push_back(decode_claim(claim));
    queue.back().granted = granted.at(queue.size() - 1) == '1';
  }
  return queue;
}

struct flock one_byte(int64_t byte, int type) {
  struct flock range{};
  range.l_type = static_cast<short>(type);
  range.l_whence = SEEK_SET;
  range.l_start = byte;
  range.l_len = 1;
  return range;
}

}  // namespace

LockFile::LockFile(std::string path)
    : path_(std::move(path)), file_(open(path_.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666)) {
  struct stat facts{};
  if (!file_.is_open() || fstat(file_.get(), &facts) != 0) {
    throw failure();
  }
  if (facts.st_size == 0) {
    // Should this fail, `store` tries again and reports it.
    posix_fallocate(file_.get(), 0, first_capacity);
  }
  std::random_device random;
  do {
    owner_ = std::uniform_int_distribution<int64_t>(guard_byte + 1, int64_t{1} << 62)(random);
  } while (!set_lock(owner_, F_WRLCK));
}

void LockFile::update(const std::function<bool(LockQueue&)>& change) {
  enter();
  try {
    load();
    is_loaded_ = false;
    const bool any_dead = drop_dead();
    if (change(queue_) || any_dead) {
      grant_claims(queue_);
      store();
    }
    is_loaded_ = true;
  } catch (...) {
    set_lock(guard_byte, F_UNLCK);
    throw;
  }
  set_lock(guard_byte, F_UNLCK);
}

/// Others are inside for microseconds. The wait has an end all the same, since one of them may be suspended.
void LockFile::enter() const {
  using namespace std::chrono_literals;
  const auto end = std::chrono::steady_clock::now() + 30s;
  while (!set_lock(guard_byte, F_WRLCK)) {
    if (std::chrono::steady_clock::now() > end) {
      throw execution_error(fmt::format("Cannot use {}: a suspended process is holding it", path_));
    }
    std::this_thread::sleep_for(50us);
  }
}

void LockFile::load() {
  Header header;
  struct stat facts{};
  if (pread(file_.get(), &header, sizeof header, 0) < 0) {
    throw failure();
  }
  if (is_loaded_ && header == header_) {
    return;
  }
  if (fstat(file_.get(), &facts) != 0) {
    throw failure();
  }
  header_ = {};
  queue_.clear();
  // After a power cut the file may hold anything, and nobody holds a lock.
  if (header.capacity > static_cast<uint64_t>(facts.st_size) || header.size > header.capacity / 2 ||
      header.offset > header.capacity / 2) {
    return;
  }
  std::string bytes(header.size, '\0');
  if (pread(file_.get(), bytes.data(), bytes.size(), static_cast<off_t>(header.offset)) < 0) {
    throw failure();
  }
  if (XXH3_64bits(bytes.data(), bytes.size()) == header.checksum) {
    queue_ = decode_queue(bytes);
    header_ = header;
  }
}

bool LockFile::drop_dead() {
  std::map<int64_t, bool> is_dead = {{owner_, false}};
  for (const QueuedClaim& claim : queue_) {
    if (!is_dead.contains(claim.owner)) {
      struct flock range = one_byte(claim.owner, F_WRLCK);
      if (fcntl(file_.get(), F_OFD_GETLK, &range) != 0) {
        throw failure();
      }
      is_dead[claim.owner] = range.l_type == F_UNLCK;
    }
  }
  return std::erase_if(queue_, [&](const QueuedClaim& claim) { return is_dead[claim.owner]; }) > 0;
}

void LockFile::store() {
  const std::string bytes = encode_queue(queue_);
  Header header{.capacity = std::max(header_.capacity, first_capacity),
                .size = bytes.size(),
                .checksum = XXH3_64bits(bytes.data(), bytes.size())};
  while (sizeof header + bytes.size() > header.capacity / 2) {
    header.capacity *= 2;
  }
  const bool grows = header.capacity != header_.capacity;
  if (const int cause = grows ? posix_fallocate(file_.get(), 0, static_cast<off_t>(header.capacity)) : 0) {
    errno = cause;
    throw failure();
  }
  header.offset = grows || header_.offset == sizeof header ? header.capacity / 2 : sizeof header;
  write_at(header.offset, bytes.data(), bytes.size());
  write_at(0, &header, sizeof header);
  header_ = header;
}

/// False if another holds the byte. The lock belongs to the descriptor, so it works within a process too.
bool LockFile::set_lock(int64_t byte, int type) const {
  struct flock range = one_byte(byte, type);
  if (fcntl(file_.get(), F_OFD_SETLK, &range) == 0) {
    return true;
  }
  if (errno != EAGAIN && errno != EACCES) {
    throw failure();
  }
  return false;
}

void LockFile::write_at(uint64_t offset, const void* bytes, size_t size) const {
  errno = ENOSPC;  // What a short write means.
  if (std::cmp_not_equal(pwrite(file_.get(), bytes, size, static_cast<off_t>(offset)), size)) {
    throw failure();
  }
}

Error LockFile::failure() const {
  return execution_error(fmt::format("Cannot use {}: {}", path_, std::generic_category().message(errno)));
}

}  // namespace hq
