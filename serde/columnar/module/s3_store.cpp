#include <arrow/filesystem/s3fs.h>
#include <arrow/io/interfaces.h>

#include <chrono>
#include <cstdlib>
#include <mutex>
#include <stdexcept>

#include "serde/columnar/module/store_clients.hpp"

namespace hq {
namespace {

namespace afs = arrow::fs;

/// S3 refuses to copy more in one request.
constexpr uint64_t most_copied_bytes = uint64_t{5} << 30;
constexpr size_t upload_piece_bytes = size_t{10} << 20;

void require_ok(const arrow::Status& status) {
  if (!status.ok()) {
    throw std::runtime_error(status.message());
  }
}

template <class Value>
Value required(arrow::Result<Value> result) {
  require_ok(result.status());
  return std::move(result).ValueUnsafe();
}

class S3Input : public InputFile {
 public:
  explicit S3Input(std::shared_ptr<arrow::io::RandomAccessFile> file) : file_(std::move(file)) {}

  size_t read(uint64_t offset, std::span<char> into) const override {
    return required(file_->ReadAt(static_cast<int64_t>(offset), std::ssize(into), into.data()));
  }

 private:
  std::shared_ptr<arrow::io::RandomAccessFile> file_;
};

class S3Store : public RemoteStore {
 public:
  S3Store(std::string bucket, const afs::S3Options& options)
      : bucket_(std::move(bucket)), s3_(required(afs::S3FileSystem::Make(options))) {
    // Or else a misspelt name would read as an empty table.
    if (!required(s3_->GetFileInfo(bucket_)).IsDirectory()) {
      throw std::runtime_error("there is no such bucket");
    }
  }

  std::optional<FileStatus> status(const std::string& path) override {
    const afs::FileInfo info = required(s3_->GetFileInfo(bucket_ + path));
    return info.type() == afs::FileType::NotFound ? std::nullopt : std::optional(status_of(info));
  }

  std::vector<FileStatus> list(const std::string& folder) override {
    afs::FileSelector selector;
    selector.base_dir = bucket_ + folder;
    selector.allow_not_found = true;
    std::vector<FileStatus> entries;
    for (const afs::FileInfo& info : required(s3_->GetFileInfo(selector))) {
      // Arrow gives `a//` as `a`, which would then hold itself.
      if (info.path() == selector.base_dir) {
        throw std::runtime_error("the name of an object there has two slashes in a row");
      }
      // Hadoop's older clients mark a folder with such an object beside it.
      if (!info.path().ends_with("_$folder$")) {
        entries.push_back(status_of(info));
      }
    }
    return entries;
  }

  std::unique_ptr<InputFile> open(const std::string& path, uint64_t size) override {
    afs::FileInfo info(bucket_ + path, afs::FileType::File);
    info.set_size(static_cast<int64_t>(size));
    return std::make_unique<S3Input>(required(s3_->OpenInputFile(info)));
  }

  void upload(const std::string& path, const InputFile& content, uint64_t size) override {
    const auto output = required(s3_->OpenOutputStream(bucket_ + path));
    try {
      std::string piece(std::min<uint64_t>(size, upload_piece_bytes), '\0');
      for (uint64_t offset = 0; offset < size; offset += piece.size()) {
        piece.resize(std::min<uint64_t>(piece.size(), size - offset));
        content.read(offset, piece);
        require_ok(output->Write(piece));
      }
      require_ok(output->Close());
    } catch (...) {
      // The stream's destructor would complete the object as far as it has come.
      std::ignore = output->Abort();
      throw;
    }
  }

  void remove_tree(const std::string& path) override {
    if (const std::optional<FileStatus> found = status(path)) {
      require_ok(found->is_folder ? s3_->DeleteDir(bucket_ + path) : s3_->DeleteFile(bucket_ + path));
    }
  }

  /// Arrow removes a folder only with all in it, which would take a file that has just arrived along.
  bool remove_empty_folder(const std::string& /*path*/) override { return false; }

  void make_folders(const std::string& path) override { require_ok(s3_->CreateDir(bucket_ + path, true)); }

  bool copy(const FileStatus& from, const std::string& to) override {
    if (from.size > most_copied_bytes) {
      return false;
    }
    require_ok(s3_->CopyFile(bucket_ + from.path, bucket_ + to));
    return true;
  }

 private:
  FileStatus status_of(const afs::FileInfo& info) const {
    FileStatus entry{
        .path = info.path().substr(bucket_.size()), .is_folder = !info.IsFile(), .permissions = 0777};
    if (info.IsFile()) {
      // A listing has milliseconds, and an object's own header does not.
      const auto seconds = std::chrono::floor<std::chrono::seconds>(info.mtime().time_since_epoch());
      entry.modified = std::chrono::nanoseconds(seconds).count();
      entry.size = static_cast<uint64_t>(info.size());
      entry.permissions = 0666;
    }
    return entry;
  }

  std::string bucket_;
  std::shared_ptr<afs::S3FileSystem> s3_;
};

void start_s3_library() {
  afs::S3GlobalOptions options = afs::S3GlobalOptions::Defaults();
  options.log_level = afs::S3LogLevel::Off;
  if (!afs::IsS3Initialized()) {
    require_ok(afs::InitializeS3(options));
    // Exit handlers run in reverse, and this one needs the statics that Arrow makes for its first client.
    afs::S3Options unused = afs::S3Options::Anonymous();
    unused.region = "us-east-1";
    required(afs::S3FileSystem::Make(unused));
    std::atexit([] { std::ignore = afs::FinalizeS3(); });
  }
}

afs::S3Options credentials_for(const S3Address& address) {
  if (address.is_anonymous) {
    return afs::S3Options::Anonymous();
  }
  return address.access_key.empty()
             ? afs::S3Options::Defaults()
             : afs::S3Options::FromAccessKey(address.access_key, address.secret_key, address.session_token);
}

}  // namespace

std::unique_ptr<RemoteStore> connect_s3(const S3Address& address) {
  static std::once_flag started;
  std::call_once(started, start_s3_library);
  afs::S3Options options = credentials_for(address);
  options.endpoint_override = address.endpoint;
  options.scheme = address.uses_tls ? "https" : "http";
  options.force_virtual_addressing = address.bucket_in_host;
  options.tls_ca_file_path = address.connection.certificates;
  options.connect_timeout = options.request_timeout = address.connection.timeout_seconds;
  // It waits 50 ms before the second retry, and twice as long before each further one.
  options.retry_strategy = afs::S3RetryStrategy::GetAwsDefaultRetryStrategy(address.connection.attempts - 1);
  // A small file then takes one request. Parts are sent in turn, or a slow store would fill the memory.
  options.allow_delayed_open = true;
  options.background_writes = false;
  options.region = !address.region.empty()    ? address.region
                   : address.endpoint.empty() ? required(afs::ResolveS3BucketRegion(address.bucket))
                                              : "us-east-1";
  return std::make_unique<S3Store>(address.bucket, options);
}

}  // namespace hq
