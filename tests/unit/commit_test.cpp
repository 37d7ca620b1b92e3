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
#include "tests/faults/faulty_file_system.hpp"

namespace hq {
namespace {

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

  /// Whether the disk broke before the end.
  bool overwrite_until_broken(int good_steps) const {
    WarehouseUser user(path);
    FaultyFileSystem files(Fault::broken_disk, good_steps);
    try {
      user.insert({"2", "3"}, "new");
    } catch (const Error&) {
      BOOST_TEST(files.has_struck());
    }
    return files.has_struck();
  }

  /// Commits until the disk breaks, which leaves things as a kill would.
  void commit_until_broken(int good_steps, const Commit& commit) const {
    WarehouseUser user(path);
    const Transaction transaction(user.catalog);
    FaultyFileSystem files(Fault::broken_disk, good_steps);
    BOOST_CHECK_THROW(user.catalog.ask({request::Apply{commit}}), Error);
  }

  void check_whole() const {
    const std::string rows = WarehouseUser(path).rows();
    const bool is_new = rows != "1:old 2:old ";
    BOOST_TEST((!is_new || rows == "1:old 2:new 3:new "), rows);
    BOOST_TEST(local_file_system().list(path + "/sales").size() == (is_new ? 3U : 2U));
    BOOST_TEST(local_file_system().list(path + "/.hq/scratch").empty());
    BOOST_TEST(glob(path + "/.hq/.hq-*").empty());
  }

  std::string root;
  std::string path;
};

}  // namespace

BOOST_AUTO_TEST_SUITE(commit)

BOOST_AUTO_TEST_CASE(recovery_may_itself_be_interrupted_again_and_again) {
  for (int step = 0, struck = true; struck; ++step) {
    BOOST_TEST_INFO_SCOPE("killed at step " << step);
    const SmallWarehouse warehouse;
    struck = warehouse.overwrite_until_broken(step);
    for (int good_changes = 0, interrupted = true; interrupted; ++good_changes) {
      FaultyFileSystem files(Fault::broken_disk, good_changes);
      try {
        const Metastore recovering(warehouse.path);
      } catch (const Error&) {
        BOOST_TEST(files.has_struck());
      }
      interrupted = files.has_struck();
    }
    warehouse.check_whole();
  }
}

BOOST_FIXTURE_TEST_CASE(reading_changes_and_syncs_no_file, SmallWarehouse) {
  FaultyFileSystem files(Fault::full_disk, 0);
  BOOST_TEST(WarehouseUser(path).rows() == "1:old 2:old ");
  BOOST_TEST(!files.has_struck());
}

BOOST_FIXTURE_TEST_CASE(a_second_writer_waits_for_a_commit, SmallWarehouse) {
  WarehouseUser first(path, "first");
  WarehouseUser second(path, "second");
  const CatalogRequest begin{request::BeginCommit{}, "second", "second", second.context};
  RequestWait wait;
  {
    const Transaction holding(first.catalog);
    BOOST_TEST(!second.metastore.try_answer(begin, wait).has_value());
    BOOST_TEST(second.rows() == "1:old 2:old ");
  }
  second.metastore.refresh_locks();
  BOOST_TEST(second.metastore.try_answer(begin, wait).has_value());
}

BOOST_FIXTURE_TEST_CASE(a_reader_that_was_open_before_a_crash_recovers_when_it_locks, SmallWarehouse) {
  WarehouseUser reader(path, "reader");
  commit_until_broken(3, {.renames = {{path + "/sales/day=1/000000_0", path + "/sales/day=2/moved"}}});
  BOOST_TEST(reader.rows() == "1:2:old old ");
  const HeldLocks locks(reader.catalog, {{"default/sales/", LockMode::listing}});
  BOOST_TEST(reader.rows() == "1:old 2:old ");
}

BOOST_FIXTURE_TEST_CASE(a_load_is_undone_even_if_its_source_was_delivered_again, SmallWarehouse) {
  write_file(root + "/delivery", "first");
  commit_until_broken(3, {.renames = {{root + "/delivery", path + "/sales/day=1/delivery"}}});
  write_file(root + "/delivery", "second");
  check_whole();
  BOOST_TEST(read_file(root + "/delivery") == "second");
  BOOST_TEST(read_file(glob(root + "/recovered-*-delivery").at(0).path) == "first");
}

BOOST_FIXTURE_TEST_CASE(a_relative_link_that_was_set_aside_comes_back, SmallWarehouse) {
  const std::string link = path + "/sales/day=1/link";
  std::filesystem::create_symlink("../day=2/000000_0", link);
  for (int step = 0; step < 9; ++step) {
    commit_until_broken(step, {.removals = {link}});
    BOOST_TEST(WarehouseUser(path).rows() == "1:old old 2:old ");
  }
}

BOOST_FIXTURE_TEST_CASE(the_trash_is_emptied_of_what_has_expired, SmallWarehouse) {
  for (const auto& [day, minutes] : {std::pair("1", 5), std::pair("2", -1)}) {
    WarehouseUser user(path, day);
    const Transaction transaction(user.catalog);
    user.catalog.ask({request::Apply{{.trashed = {path + "/sales/day=" + day}, .trash_minutes = minutes}}});
  }
  BOOST_TEST(glob(path + "/.hq/trash/*/sales/day=?/000000_0").size() == 2U);
  const Metastore reopened(path);
  BOOST_TEST(glob(path + "/.hq/trash/*").size() == 1U);
  BOOST_TEST(glob(path + "/.hq/trash/*/sales/day=1/000000_0").size() == 1U);
}

BOOST_FIXTURE_TEST_CASE(a_lock_file_of_garbage_holds_no_lock, SmallWarehouse) {
  for (const char byte : {'\0', '\1', '\xff'}) {
    std::filesystem::remove(path + "/.hq/locks");
    write_file(path + "/.hq/locks", std::string(1000, byte));
    WarehouseUser user(path);
    user.insert({"1"}, "new");
    BOOST_TEST(user.rows() == "1:new 2:old ");
  }
}

BOOST_FIXTURE_TEST_CASE(the_lock_file_grows, SmallWarehouse) {
  std::vector<TableLock> many;
  for (int day = 0; day < 20'000; ++day) {
    many.push_back({"default/sales/day=" + std::to_string(day) + "/", LockMode::read});
  }
  WarehouseUser first(path, "first");
  WarehouseUser second(path, "second");
  const HeldLocks locks(first.catalog, many);
  BOOST_TEST((second.catalog.ask({request::LockClaims{}})->claims.at(0).locks == many));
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

BOOST_FIXTURE_TEST_CASE(a_backup_of_a_newer_format_is_refused, SmallWarehouse) {
  WarehouseUser user(path);
  Transaction transaction(user.catalog);
  transaction.change(change::Restore{.format = Metastore::format_version + 1});
  BOOST_CHECK_EXCEPTION(transaction.commit(), Error,
                        [](const Error& error) { return error.message().ends_with("Use a newer hq"); });
  BOOST_TEST(user.rows() == "1:old 2:old ");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace hq
