#pragma once

#include <span>
#include <string>
#include <string_view>

#include "core/settings.hpp"
#include "serde/file_system.hpp"

// Paths on S3 and HDFS.
namespace hq {

struct StatementContext;

/// Whether a path starts with `scheme://`.
bool is_remote_path(std::string_view path);
/// Whether it is on a store where a rename copies, file by file.
bool is_object_path(std::string_view path);
/// `scheme://authority` of a remote path, and nothing of a local one.
std::string_view store_root(std::string_view path);

/// While it lives, this thread reaches stores with a statement's settings and environment. Each actor that
/// touches files makes one, so that the code below it need not pass them along with every path.
class StoreScope {
 public:
  /// With null, no store can be reached.
  explicit StoreScope(const StatementContext* context);
  StoreScope(const StoreScope&) = delete;
  StoreScope& operator=(const StoreScope&) = delete;
  ~StoreScope();

  static const StatementContext* current();

 private:
  const StatementContext* outer_;
};

/// For `file_system_for`.
FileSystem& remote_file_system(std::string_view path);

/// A location as the catalog keeps it: `hdfs:///a` gets the cluster of `fs.defaultFS`. Throws a semantic
/// error for a store that hq does not know.
std::string qualified_location(std::string path, const StatementContext& context);

/// Copies files within an object store, several at a time. Each pair is a file and the path of its copy.
void copy_objects(std::span<const std::pair<FileStatus, std::string>> copies);

/// Every file at or below `path`, hidden ones too.
std::vector<FileStatus> all_files_at(const std::string& path);

/// Removes `path`, where `all_files_at` has found `listed`. A file that has come or changed since then stays.
void remove_as_listed(const std::string& path, std::span<const FileStatus> listed);

/// Says that these bytes will be read soon and in order, so that a remote file fetches them in one request.
void expect_reads(const InputFile& file, uint64_t offset, uint64_t size);

}  // namespace hq
