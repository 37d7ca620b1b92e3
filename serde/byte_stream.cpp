#include "serde/byte_stream.hpp"

#include "serde/file_system.hpp"
#include "serde/late_sync.hpp"
#include "serde/remote/stores.hpp"

namespace hq {
namespace {

class FileSource : public ByteSource {
 public:
  FileSource(const std::string& path, uint64_t offset)
      : file_(file_system_for(path).open(path)), offset_(offset) {}

  size_t read(std::span<char> into) override {
    const size_t count = file_->read(offset_, into);
    offset_ += count;
    return count;
  }
  uint64_t position() const override { return offset_; }

 private:
  std::unique_ptr<InputFile> file_;
  uint64_t offset_;
};

class MemorySource : public ByteSource {
 public:
  explicit MemorySource(std::string_view bytes) : bytes_(bytes) {}

  size_t read(std::span<char> into) override {
    const size_t count = bytes_.copy(into.data(), into.size(), offset_);
    offset_ += count;
    return count;
  }
  uint64_t position() const override { return offset_; }

 private:
  std::string_view bytes_;
  size_t offset_ = 0;
};

class FileByteSink : public ByteSink {
 public:
  FileByteSink(const std::string& path, bool syncs)
      : path_(path), syncs_(syncs), file_(file_system_for(path).create(path)) {}

  void write(std::string_view bytes) override {
    if (gathered_.size() + bytes.size() < least_write) {
      gathered_ += bytes;
      return;
    }
    write_gathered();
    file().append(bytes);
  }

  void pause() override {
    write_gathered();
    gathered_.shrink_to_fit();
    // A remote file cannot be continued once it is closed.
    if (!is_remote_path(path_)) {
      close();
    }
  }

  void finish() override {
    write_gathered();
    if (syncs_) {
      file().sync();
    }
    pause();
    close();
  }

 private:
  /// Smaller pieces are gathered, as each write is a system call.
  static constexpr size_t least_write = size_t{64} << 10;

  OutputFile& file() {
    if (!file_) {
      file_ = file_system_for(path_).reopen(path_);
    }
    return *file_;
  }

  void close() {
    if (file_) {
      file_->close();
      file_.reset();
    }
  }

  void write_gathered() {
    if (!gathered_.empty()) {
      file().append(gathered_);
      gathered_.clear();
    }
  }

  std::string path_;
  bool syncs_;
  std::unique_ptr<OutputFile> file_;
  std::string gathered_;
};

class MemorySink : public ByteSink {
 public:
  explicit MemorySink(std::string& bytes) : bytes_(bytes) {}

  void write(std::string_view bytes) override { bytes_ += bytes; }
  void pause() override {}
  void finish() override {}

 private:
  std::string& bytes_;
};

}  // namespace

std::unique_ptr<ByteSource> make_file_source(const std::string& path, uint64_t offset) {
  return std::make_unique<FileSource>(path, offset);
}

std::unique_ptr<ByteSource> make_memory_source(std::string_view bytes) {
  return std::make_unique<MemorySource>(bytes);
}

std::unique_ptr<ByteSink> make_file_byte_sink(const std::string& path) {
  return std::make_unique<FileByteSink>(path, /*syncs=*/true);
}

std::unique_ptr<ByteSink> make_unsynced_file_sink(const std::string& path) {
  return std::make_unique<FileByteSink>(path, /*syncs=*/false);
}

std::unique_ptr<ByteSink> make_memory_sink(std::string& bytes) {
  return std::make_unique<MemorySink>(bytes);
}

}  // namespace hq
