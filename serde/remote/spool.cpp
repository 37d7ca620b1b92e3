#include "serde/remote/spool.hpp"

#include <fcntl.h>
#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include "core/error.hpp"

namespace hq {
namespace {

/// An insert may have thousands of files under way, and must not need a descriptor for each.
constexpr size_t most_held_bytes = size_t{512} << 10;

}  // namespace

void Spool::append(std::string_view bytes) {
  if (held_.size() + bytes.size() <= most_held_bytes) {
    held_ += bytes;
  } else {
    write(std::exchange(held_, {}));
    write(bytes);
  }
}

size_t Spool::read(uint64_t offset, std::span<char> into) const {
  size_t done = 0;
  while (done < into.size() && offset + done < written_) {
    const ssize_t count =
        pread(file_.get(), into.data() + done, into.size() - done, static_cast<off_t>(offset + done));
    check(count > 0);
    done += static_cast<size_t>(count);
  }
  if (done == into.size() || offset + done >= size()) {
    return done;
  }
  return done + held_.copy(into.data() + done, into.size() - done, offset + done - written_);
}

void Spool::write(std::string_view bytes) {
  if (!file_.is_open()) {
    std::string path = folder_ + "/hq-upload-XXXXXX";
    file_ = Descriptor(mkostemp(path.data(), O_CLOEXEC));
    check(file_.is_open());
    unlink(path.c_str());
  }
  while (!bytes.empty()) {
    const ssize_t count = ::write(file_.get(), bytes.data(), bytes.size());
    check(count > 0);
    bytes.remove_prefix(static_cast<size_t>(count));
    written_ += static_cast<uint64_t>(count);
  }
}

void Spool::check(bool has_worked) const {
  if (!has_worked) {
    throw execution_error(fmt::format("Cannot keep a file for upload in {} (hq.spill.dir): {}", folder_,
                                      std::generic_category().message(errno)));
  }
}

}  // namespace hq
