#include "tools/hqsh/console.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>
#include <utf8proc.h>

#include <array>
#include <cerrno>
#include <cstring>

#include "hq/error.hpp"
#include "tools/hqsh/signals.hpp"

namespace hq {
namespace {

/// Returns 0, or the number of the error.
int write_all(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written >= 0) {
      text.remove_prefix(written);
    } else if (errno != EINTR) {
      return errno;
    }
  }
  return 0;
}

}  // namespace

void reserve_standard_streams() {
  int descriptor = 0;
  do {
    descriptor = open("/dev/null", O_RDONLY);
  } while (descriptor >= 0 && descriptor <= STDERR_FILENO);
  close(descriptor);
}

void print_output(std::string_view text) {
  const int error = write_all(STDOUT_FILENO, text);
  if (error == EPIPE) {
    throw OutputClosed();
  }
  if (error != 0) {
    throw Error(ErrorKind::execution,
                fmt::format("Cannot write to standard output: {}", std::strerror(error)));
  }
}

void print_message(std::string_view text) {
  write_all(STDERR_FILENO, text);
}

bool read_more(int descriptor, std::string_view source, std::string& text) {
  std::array<char, 65536> piece;
  const ssize_t count = read(descriptor, piece.data(), piece.size());
  if (stop_signal() != 0) {
    throw stopped_by_signal();
  }
  if (count < 0 && errno != EINTR) {
    throw Error(ErrorKind::execution, fmt::format("Cannot read {}: {}", source, std::strerror(errno)));
  }
  if (count > 0) {
    text.append(piece.data(), count);
  }
  return count != 0;
}

size_t display_width(std::string_view text) {
  size_t width = 0;
  while (!text.empty()) {
    utf8proc_int32_t character = 0;
    const utf8proc_ssize_t length = utf8proc_iterate(reinterpret_cast<const utf8proc_uint8_t*>(text.data()),
                                                     static_cast<utf8proc_ssize_t>(text.size()), &character);
    // A terminal shows a stray byte as one replacement character.
    width += length > 1 ? utf8proc_charwidth(character) : 1;
    text.remove_prefix(length > 1 ? length : 1);
  }
  return width;
}

}  // namespace hq
