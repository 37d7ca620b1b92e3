#include "tools/hqd/random_bytes.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <stdexcept>

namespace hq::server {

std::string random_bytes(size_t count) {
  std::string bytes(count, '\0');
  if (getentropy(bytes.data(), count) != 0) {
    throw std::runtime_error("The system gives no random numbers");
  }
  return bytes;
}

std::string hexadecimal(std::string_view bytes) {
  std::string text;
  for (const unsigned char byte : bytes) {
    text += fmt::format("{:02x}", byte);
  }
  return text;
}

}  // namespace hq::server
