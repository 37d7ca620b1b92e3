#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "serde/file_system.hpp"

// What hq asks of the clients of S3 and HDFS, which live in the module.
namespace hq {

/// One bucket or cluster. Thread-safe. Its paths start with a slash, or are empty for the root. It retries
/// passing failures, and then throws any exception. The calls mean what those of `FileSystem` do.
class RemoteStore {
 public:
  virtual ~RemoteStore() = default;

  virtual std::optional<FileStatus> status(const std::string& path) = 0;
  /// In any order.
  virtual std::vector<FileStatus> list(const std::string& folder) = 0;
  /// Each read is one request, and stays within the `size` that `status` has given.
  virtual std::unique_ptr<InputFile> open(const std::string& path, uint64_t size) = 0;
  /// Replaces a file that exists.
  virtual void upload(const std::string& path, const InputFile& content, uint64_t size) = 0;
  virtual void remove_tree(const std::string& path) = 0;
  virtual bool remove_empty_folder(const std::string& path) = 0;
  virtual void make_folders(const std::string& path) = 0;

  /// False if the store cannot. `to` does not exist.
  virtual bool rename(const std::string& /*from*/, const std::string& /*to*/) { return false; }
  /// Copies a file without fetching it. False if the store cannot.
  virtual bool copy(const FileStatus& /*from*/, const std::string& /*to*/) { return false; }
};

struct StoreConnection {
  /// A file of trusted certificates; may be empty.
  std::string certificates;
  int attempts = 1;
  int timeout_seconds = 0;

  auto operator<=>(const StoreConnection&) const = default;
};

struct S3Address {
  std::string bucket;
  /// `host[:port]`; empty for Amazon's.
  std::string endpoint;
  std::string region;
  bool uses_tls = true;
  /// Whether the bucket's name goes in front of an endpoint of the user's.
  bool bucket_in_host = false;
  bool is_anonymous = false;
  /// Without these, Amazon's library looks for credentials in its usual places.
  std::string access_key;
  std::string secret_key;
  std::string session_token;
  StoreConnection connection;

  auto operator<=>(const S3Address&) const = default;
};

struct HdfsAddress {
  /// As `http://host:9870`. Of several, one is active.
  std::vector<std::string> namenodes;
  std::string user;
  StoreConnection connection;

  auto operator<=>(const HdfsAddress&) const = default;
};

}  // namespace hq
