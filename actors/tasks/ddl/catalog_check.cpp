#include <algorithm>
#include <set>

#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/location.hpp"
#include "actors/messages/partition_name.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "actors/tasks/ddl/operations.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

/// Compares the catalog with the files. The statement's lock keeps all commits out meanwhile.
class CatalogCheck {
 public:
  explicit CatalogCheck(DdlRun& run) : run_(run) {}

  void run() {
    gather_places();
    for (const Place& place : places_) {
      run_.context.throw_if_cancelled();
      try {
        check(place);
      } catch (const Error& error) {
        run_.rows.push_back({error.message(), place.name, place.folder});
      }
    }
    const std::string system = system_folder(run_.context.warehouse);
    for (const FileStatus& child : file_system_for(system).list(system)) {
      note_if_leftover(child.path, "");
    }
    report_strays();
  }

 private:
  /// The folder of a database, a table or a partition.
  struct Place {
    std::string name;
    std::string folder;
    /// Whether it is for files of rows, rather than for the folders of tables or partitions.
    bool holds_rows = false;
    Properties properties;
  };

  void gather_places() {
    for (const std::string& name : run_.catalog.database_names()) {
      places_.push_back({name, run_.catalog.database(name)->location});
    }
    for (const TablePtr& table : all_tables(run_.catalog)) {
      if (table->temporary || table->kind == TableKind::view) {
        continue;
      }
      const std::string name = table->qualified_name();
      places_.push_back({name, table->storage.location, table->partition_keys.empty(), table->properties});
      for (const PartitionPtr& partition : run_.catalog.partitions(*table)) {
        places_.push_back({name + ":" + partition_name(table->partition_keys, partition->values),
                           partition->storage.location, true, partition->properties});
      }
    }
    for (const Place& place : places_) {
      folders_.insert(place.folder);
    }
  }

  void check(const Place& place) {
    FileSystem& files = file_system_for(place.folder);
    if (!files.status(place.folder)) {
      run_.rows.push_back({"folder is missing", place.name, place.folder});
    } else if (!place.holds_rows) {
      search(place.folder, place.name);
    } else {
      for (const FileStatus& child : files.list(place.folder)) {
        note_if_leftover(child.path, place.name);
      }
      check_statistics(place);
    }
  }

  void search(const std::string& folder, const std::string& name) {
    for (const FileStatus& child : file_system_for(folder).list(folder)) {
      if (folders_.contains(child.path)) {
        continue;
      }
      const auto below = folders_.lower_bound(child.path + "/");
      if (below != folders_.end() && is_within(*below, child.path)) {
        search(child.path, name);
      } else if (is_hidden_name(base_name(child.path))) {
        note_if_leftover(child.path, name);
      } else {
        strays_.push_back({"not in the catalog", name, child.path});
      }
    }
  }

  void check_statistics(const Place& place) {
    const auto count = place.properties.find(file_count_property);
    const auto size = place.properties.find(total_size_property);
    if (count == place.properties.end() || size == place.properties.end()) {
      return;
    }
    const std::vector<FileStatus> files = list_data_files(place.folder);
    uint64_t bytes = 0;
    for (const FileStatus& file : files) {
      bytes += file.size;
    }
    if (count->second != std::to_string(files.size()) || size->second != std::to_string(bytes)) {
      run_.rows.push_back({"files differ from the statistics", place.name, place.folder});
    }
  }

  void note_if_leftover(const std::string& path, const std::string& name) {
    const std::string_view base = base_name(path);
    if (base.starts_with(".hq-staging-") || base.starts_with(".hq-removed-")) {
      strays_.push_back({"leftover of a write", name, path});
    }
  }

  /// Running statements have folders of their own, and CREATE TABLE AS has made its table's already.
  void report_strays() {
    const std::vector<std::string> in_use = run_.catalog.ask({request::KnownScratch{}})->names;
    for (std::vector<std::string>& stray : strays_) {
      const std::string& path = stray.back();
      if (std::ranges::none_of(in_use, [&](const std::string& used) { return is_within(used, path); }) &&
          file_system_for(path).has_name(path)) {
        run_.rows.push_back(std::move(stray));
      }
    }
  }

  DdlRun& run_;
  std::vector<Place> places_;
  std::set<std::string> folders_;
  /// Rows of the result, unless they turn out to be in use.
  std::vector<std::vector<std::string>> strays_;
};

}  // namespace

void execute(const ddl::CheckCatalog&, DdlRun& run) {
  CatalogCheck(run).run();
}

}  // namespace hq
