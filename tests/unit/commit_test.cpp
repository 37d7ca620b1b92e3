#include <boost/test/unit_test.hpp>
#include <cstdlib>
#include <filesystem>

#include "actors/messages/partition_name.hpp"
#include "actors/messages/record.hpp"
#include "actors/messages/staging.hpp"
#include "actors/metastore/metastore.hpp"
#include "actors/tasks/move/move_task.hpp"
#include "actors/tasks/move/transaction.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

enum class Fault : uint8_t {
  /// One change fails, as on a full disk.
  passing,
  /// From one change on nothing works, clean-up included, as if the process had been killed.
  fatal,
};

/// Stands in for the local file system while it lives.
class FaultyFileSystem final : public FileSystem {
 public:
  FaultyFileSystem(Fault fault, int good_changes) : fault_(fault), left_(good_changes) {
    replace_local_file_system(this);
  }
  ~FaultyFileSystem() override { replace_local_file_system(nullptr); }

  bool has_struck() const { return left_ < 0; }

  std::optional<FileStatus> status(const std::string& path) override { return reading().status(path); }
  std::vector<FileStatus> list(const std::string& folder) override { return reading().list(folder); }
  std::unique_ptr<InputFile> open(const std::string& path) override { return reading().open(path); }
  bool can_rename(const std::string& from, const std::string& to) override {
    return reading().can_rename(from, to);
  }
  std::unique_ptr<OutputFile> create(const std::string& path) override { return changing().create(path); }
  std::unique_ptr<OutputFile> reopen(const std::string& path) override { return changing().reopen(path); }
  bool rename(const std::string& from, const std::string& to) override { return changing().rename(from, to); }
  bool exchange(const std::string& a, const std::string& b) override { return changing().exchange(a, b); }
  void remove_tree(const std::string& path) override { changing().remove_tree(path); }
  bool remove_empty_folder(const std::string& path) override { return changing().remove_empty_folder(path); }
  void make_folders(const std::string& path) override { changing().make_folders(path); }
  /// No power is cut here, so the test spares the time of a real sync.
  void sync_folder(const std::string& /*path*/) override { changing(); }

 private:
  FileSystem& reading() const {
    if (fault_ == Fault::fatal && has_struck()) {
      throw execution_error("injected fault");
    }
    return local_file_system();
  }

  FileSystem& changing() {
    if (left_-- == 0) {
      throw execution_error("injected fault");
    }
    return reading();
  }

  Fault fault_;
  int left_;
};

/// What one process has of a warehouse.
struct WarehouseUser {
  explicit WarehouseUser(const std::string& warehouse, const std::string& name = "one")
      : metastore(warehouse),
        context(new StatementContext{.session_id = name, .statement_id = name, .warehouse = warehouse}),
        catalog(
            [this](const auto& request) {
              return std::make_shared<const CatalogReply>(metastore.answer(*request));
            },
            context) {}

  /// Writes `content` as the one file of each of the days.
  void insert(const std::vector<std::string>& days, const std::string& content) {
    const TablePtr table = catalog.table("", "sales");
    const Destination destination{.table = table,
                                  .partition = {std::nullopt},
                                  .overwrite = true,
                                  .staging = staging_folder(*table, *context, 0)};
    try {
      prepare_staging({&destination, 1}, catalog, *context);
      for (const std::string& day : days) {
        const std::string folder = child_path(destination.staging, partition_folder("day", day));
        file_system_for(folder).make_folders(folder);
        file_system_for(folder).create(folder + "/000000_0")->append(content);
      }
      publish({&destination, 1}, catalog, *context);
    } catch (const Error&) {
      discard({&destination, 1}, catalog, *context);
      throw;
    }
  }

  /// Every partition in the catalog, with the content of its files.
  std::string rows() {
    std::string text;
    for (const PartitionPtr& partition : catalog.partitions(*catalog.table("", "sales"))) {
      text += partition->values[0] + ":";
      for (const FileStatus& file : list_data_files(partition->storage.location)) {
        text += read_file(file.path) + " ";
      }
    }
    return text;
  }

  Metastore metastore;
  std::shared_ptr<StatementContext> context;
  Catalog catalog;
};

/// Has the table `sales`, with the days 1 and 2.
struct SmallWarehouse {
  SmallWarehouse() : root(std::filesystem::temp_directory_path() / "hq-commit-XXXXXX") {
    BOOST_REQUIRE(mkdtemp(root.data()) != nullptr);
    path = root + "/warehouse";
    WarehouseUser user(path);
    {
      Transaction transaction(user.catalog);
      transaction.put({.database = "default",
                       .name = "sales",
                       .storage = {.location = path + "/sales", .columns = {{"item", TypeKind::string}}},
                       .partition_keys = {{"day", TypeKind::string}}});
      transaction.commit();
    }
    user.insert({"1", "2"}, "old");
  }
  ~SmallWarehouse() { std::filesystem::remove_all(root); }

  /// Whether the fault struck; `succeeded` tells what the user heard.
  bool overwrite_with(Fault fault, int good_changes, bool& succeeded) const {
    WarehouseUser user(path);
    const FaultyFileSystem files(fault, good_changes);
    try {
      user.insert({"2", "3"}, "new");
      succeeded = true;
    } catch (const Error&) {
      succeeded = false;
    }
    return files.has_struck();
  }

  void check_whole(bool succeeded) const {
    BOOST_TEST(WarehouseUser(path).rows() == (succeeded ? "1:old 2:new 3:new " : "1:old 2:old "));
    BOOST_TEST(local_file_system().list(path + "/sales").size() == (succeeded ? 3U : 2U));
    BOOST_TEST(local_file_system().list(path + "/.hq/scratch").empty());
    BOOST_TEST(glob(path + "/.hq/.hq-*").empty());
  }

  std::string root;
  std::string path;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(commit)

BOOST_AUTO_TEST_CASE(a_fault_at_any_step_leaves_all_old_or_all_new) {
  for (const Fault fault : {Fault::passing, Fault::fatal}) {
    int failures = 0;
    for (int step = 0, struck = true; struck; ++step) {
      BOOST_TEST_INFO_SCOPE("fault " << static_cast<int>(fault) << " at step " << step);
      const SmallWarehouse warehouse;
      bool succeeded = false;
      struck = warehouse.overwrite_with(fault, step, succeeded);
      warehouse.check_whole(succeeded);
      failures += succeeded ? 0 : 1;
    }
    BOOST_TEST(failures > 10);
  }
}

BOOST_AUTO_TEST_CASE(recovery_may_itself_be_interrupted_again_and_again) {
  for (int step = 0, struck = true; struck; ++step) {
    BOOST_TEST_INFO_SCOPE("killed at step " << step);
    const SmallWarehouse warehouse;
    bool succeeded = false;
    struck = warehouse.overwrite_with(Fault::fatal, step, succeeded);
    for (int good_changes = 0, interrupted = true; interrupted; ++good_changes) {
      const FaultyFileSystem files(Fault::fatal, good_changes);
      try {
        const Metastore recovering(warehouse.path);
      } catch (const Error&) {
        BOOST_TEST(files.has_struck());
      }
      interrupted = files.has_struck();
    }
    warehouse.check_whole(succeeded);
  }
}

BOOST_FIXTURE_TEST_CASE(reading_changes_and_syncs_no_file, SmallWarehouse) {
  const FaultyFileSystem files(Fault::passing, 0);
  BOOST_TEST(WarehouseUser(path).rows() == "1:old 2:old ");
  BOOST_TEST(!files.has_struck());
}

BOOST_FIXTURE_TEST_CASE(a_second_writer_waits_and_a_reader_does_not, SmallWarehouse) {
  WarehouseUser first(path, "first");
  WarehouseUser second(path, "second");
  second.context->settings.set("hq.lock.wait.seconds", "0");
  {
    const Transaction holding(first.catalog);
    BOOST_CHECK_THROW(second.insert({"1"}, "new"), Error);
    BOOST_TEST(second.rows() == "1:old 2:old ");
  }
  second.insert({"1"}, "new");
  BOOST_TEST(first.rows() == "1:new 2:old ");
}

BOOST_FIXTURE_TEST_CASE(the_staging_of_a_live_process_is_left_alone, SmallWarehouse) {
  WarehouseUser first(path, "first");
  const StagingFolder staging(first.catalog, path + "/sales");
  WarehouseUser(path, "second").insert({"1"}, "new");
  BOOST_TEST(local_file_system().status(staging.path()).has_value());
}

BOOST_FIXTURE_TEST_CASE(a_warehouse_can_be_moved, SmallWarehouse) {
  std::filesystem::rename(path, root + "/moved");
  BOOST_TEST(WarehouseUser(root + "/moved").rows() == "1:old 2:old ");
}

BOOST_FIXTURE_TEST_CASE(a_newer_format_is_refused, SmallWarehouse) {
  LmdbStore(path + "/.hq/catalog").write([](KeyValues& entries) {
    entries.put("format", RecordBuilder().add_number("version", Metastore::format_version + 1).bytes());
  });
  BOOST_CHECK_EXCEPTION(Metastore{path}, Error,
                        [](const Error& error) { return error.message().ends_with("Use a newer hq"); });
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
