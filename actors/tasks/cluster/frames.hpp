#pragma once

#include <endian.h>

#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

#include "core/error.hpp"

// The pipes between hq, the adapter and a worker carry frames: a kind, a length and so many bytes. Numbers
// are as Java's `DataOutput.writeInt` writes them.
namespace hq {

constexpr size_t frame_head_bytes = 8;

inline void append_number(std::string& out, size_t number) {
  if (number > INT32_MAX) {
    throw execution_error("A plan or a block of rows has more than the 2 GiB that Spark can carry");
  }
  const uint32_t stored = htobe32(static_cast<uint32_t>(number));
  out.append(reinterpret_cast<const char*>(&stored), sizeof stored);
}

inline void append_sized(std::string& out, std::string_view bytes) {
  append_number(out, bytes.size());
  out += bytes;
}

struct FrameHead {
  uint32_t kind = 0;
  uint32_t length = 0;

  static FrameHead at(const char* bytes) {
    FrameHead head;
    std::memcpy(&head, bytes, frame_head_bytes);
    return {be32toh(head.kind), be32toh(head.length)};
  }
};

}  // namespace hq
