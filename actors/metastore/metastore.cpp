#include "actors/metastore/metastore.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <thread>

#include "actors/messages/data_folder.hpp"
#include "actors/messages/location.hpp"
#include "actors/messages/record.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

constexpr const char* format_key = "format";

std::string catalog_folder(const std::string& warehouse) {
  return child_path(system_folder(warehouse), "catalog");
}

std::string local_warehouse(const std::string& text) {
  std::string path = resolve_location(text);
  if (is_remote_path(path)) {
    throw execution_error(
        fmt::format("The catalog needs a local folder, not {}. Give --warehouse DIR, and set "
                    "hq.warehouse.data for the tables",
                    path));
  }
  return path;
}

std::string made_catalog_folder(const std::string& warehouse) {
  std::string folder = catalog_folder(warehouse);
  Intent{.new_folders = missing_folders(folder)}.apply();
  return folder;
}

DatabasePtr default_database(const std::string& warehouse) {
  return std::make_shared<const Database>(Database{.name = "default",
                                                   .comment = "Default Hive database",
                                                   .location = warehouse,
                                                   .owner = "public",
                                                   .owner_kind = "ROLE"});
}

bool is_temporary(const CatalogChange& change) {
  return std::visit(
      [](const auto& one) {
        if constexpr (requires { one.table; }) {
          return one.table->temporary;
        } else if constexpr (requires { one.function; }) {
          return one.function.database.empty();
        }
        return false;
      },
      change);
}

void refuse_newer_format(const std::string& holder, int64_t version) {
  if (version > Metastore::format_version) {
    throw execution_error(
        fmt::format("{} has catalog format {}, but this hq reads formats up to {}. Use a newer hq", holder,
                    version, Metastore::format_version));
  }
}

template <class Item>
void append(std::vector<Item>& items, const std::vector<Item>& more) {
  items.insert(items.end(), more.begin(), more.end());
}

}  // namespace

Metastore::Metastore(const std::string& warehouse)
    : warehouse_(local_warehouse(warehouse)),
      lock_path_(child_path(system_folder(warehouse_), "write.lock")),
      store_(made_catalog_folder(warehouse_)),
      scratch_(warehouse_, std::bind_front(&Metastore::is_table_folder, this)),
      journal_(warehouse_, store_, scratch_) {
  if (store_.is_read_only()) {
    // The format is checked by the first request, which can wait for a commit to end.
    return;
  }
  check_format();
  locks_.emplace(child_path(system_folder(warehouse_), "locks"));
  bool has_trash = false;
  store_.read([&](KeyValues& entries) { has_trash = has_expired_trash(entries); });
  // Only a statement has the settings to reach a store with.
  if ((has_trash || scratch_.any_noted() || journal_.intent_owner()) && !journal_.intent_is_remote()) {
    recover_if_unlocked();
  }
}

Metastore::~Metastore() {
  while (!sessions_.empty()) {
    end_session(std::string(sessions_.begin()->first));
  }
}

std::optional<CatalogReply> Metastore::try_answer(const CatalogRequest& request, RequestWait& wait) {
  const StoreScope scope(request.context.get());
  if (!admit(request, wait)) {
    return std::nullopt;
  }
  // In a read-only warehouse, `admit` has taken the write lock, which a statement keeps with its other locks.
  const std::optional<FileLock> reading =
      write_lock_users_.empty() ? std::exchange(write_lock_, std::nullopt) : std::nullopt;
  CatalogReply reply = std::visit([&](const auto& body) { return handle(body, request); }, request.body);
  reply.is_stale = reply.is_stale && !wait.kept_its_locks;
  return reply;
}

CatalogReply Metastore::answer(const CatalogRequest& request) {
  RequestWait wait;
  while (true) {
    if (std::optional<CatalogReply> reply = try_answer(request, wait)) {
      return std::move(*reply);
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
    refresh_locks();
  }
}

void Metastore::check_format() {
  int64_t version = 0;
  const auto read_version = [&](KeyValues& entries) {
    version = Record(entries.get(format_key).value_or("")).number("version");
  };
  store_.read(read_version);
  if (version == 0) {
    store_.write([&](KeyValues& entries) {
      read_version(entries);  // Another process may have been first.
      if (version == 0) {
        entries.put(format_key, RecordBuilder().add_number("version", format_version).bytes());
        CatalogRecords(entries, warehouse_).apply(change::PutDatabase{default_database(warehouse_)});
      }
    });
    FileLock::try_take(lock_path_);  // A process that may only read cannot create it.
    file_system_for(warehouse_).sync_folder(catalog_folder(warehouse_));
  }
  refuse_newer_format("The warehouse " + warehouse_, version);
}

/// False if another holds the write lock.
bool Metastore::recover_if_unlocked() {
  const std::optional<FileLock> lock = FileLock::try_take(lock_path_);
  if (lock) {
    journal_.undo_files();
    try {
      remove_leftovers();
      journal_.recover();
    } catch (const Error&) {
      // The tables can be read, on a full disk too. The next commit tries again.
      return true;
    }
  }
  return lock.has_value();
}

/// The write lock is held, and the files of any interrupted commit are back.
void Metastore::remove_leftovers() {
  scratch_.remove_orphans();
  remove_expired_trash(store_, warehouse_);
}

bool Metastore::is_table_folder(const std::string& folder) {
  bool is_table = false;
  store_.read([&](KeyValues& entries) {
    CatalogRecords records(entries, warehouse_);
    for (const std::string& database : records.database_names()) {
      is_table = is_table || std::ranges::any_of(records.tables(database), [&](const TablePtr& table) {
                   return table->storage.location == folder;
                 });
    }
  });
  return is_table;
}

void Metastore::read(const Reader& reader) {
  store_.read([&](KeyValues& entries) {
    CatalogRecords records(entries, warehouse_);
    reader(records);
  });
}

void Metastore::read_either(bool temporary, const CatalogRequest& from, const Reader& reader) {
  if (temporary) {
    read_temporary(from.session_id, reader);
  } else {
    read(reader);
  }
}

void Metastore::read_temporary(const std::string& session_id, const Reader& reader) {
  if (const auto session = sessions_.find(session_id); session != sessions_.end()) {
    CatalogRecords records(session->second.tables, warehouse_);
    reader(records);
  }
}

CatalogReply Metastore::handle(const request::FindDatabase& find, const CatalogRequest& from) {
  CatalogReply reply;
  read([&](CatalogRecords& records) { reply.database = records.database(find.name); });
  if (from.context && reply.database && find.name == "default" && reply.database->location == warehouse_) {
    Database placed = *reply.database;
    placed.location = data_folder(*from.context);
    reply.database = std::make_shared<const Database>(std::move(placed));
  }
  return reply;
}

CatalogReply Metastore::handle(const request::DatabaseNames&, const CatalogRequest&) {
  CatalogReply reply;
  read([&](CatalogRecords& records) { reply.names = records.database_names(); });
  return reply;
}

CatalogReply Metastore::handle(const request::FindTable& find, const CatalogRequest& from) {
  CatalogReply reply;
  const Reader reader = [&](CatalogRecords& records) {
    if (TablePtr table = records.table(find.database, find.name)) {
      reply.tables.push_back(std::move(table));
    }
  };
  if (find.scope != TableScope::permanent) {
    read_temporary(from.session_id, reader);
  }
  if (find.scope != TableScope::temporary && reply.tables.empty()) {
    read(reader);
  }
  return reply;
}

CatalogReply Metastore::handle(const request::TableNames& list, const CatalogRequest& from) {
  CatalogReply reply;
  const Reader reader = [&](CatalogRecords& records) {
    append(reply.names, records.table_names(list.database));
  };
  read_temporary(from.session_id, reader);
  read(reader);
  std::ranges::sort(reply.names);
  reply.names.erase(std::unique(reply.names.begin(), reply.names.end()), reply.names.end());
  return reply;
}

CatalogReply Metastore::handle(const request::Tables& list, const CatalogRequest& from) {
  CatalogReply reply;
  const Reader reader = [&](CatalogRecords& records) { append(reply.tables, records.tables(list.database)); };
  read_temporary(from.session_id, reader);
  read(reader);
  return reply;
}

CatalogReply Metastore::handle(const request::Partitions& list, const CatalogRequest& from) {
  CatalogReply reply;
  const Reader reader = [&](CatalogRecords& records) {
    if (list.name.empty()) {
      reply.partitions = records.partitions(list.database, list.table);
    } else if (PartitionPtr partition = records.partition(list.database, list.table, list.name)) {
      reply.partitions.push_back(std::move(partition));
    }
  };
  read_either(list.temporary, from, reader);
  return reply;
}

CatalogReply Metastore::handle(const request::PartitionsWithin& list, const CatalogRequest& from) {
  CatalogReply reply;
  read_either(list.table->temporary, from,
              [&](CatalogRecords& records) { reply.partitions = records.partitions(list); });
  return reply;
}

CatalogReply Metastore::handle(const request::PartitionFolders& list, const CatalogRequest& from) {
  CatalogReply reply;
  read_either(list.table->temporary, from,
              [&](CatalogRecords& records) { reply.names = records.partition_folders(list); });
  return reply;
}

CatalogReply Metastore::handle(const request::Functions&, const CatalogRequest& from) {
  CatalogReply reply;
  const Reader reader = [&](CatalogRecords& records) { append(reply.functions, records.functions()); };
  read_temporary(from.session_id, reader);
  read(reader);
  return reply;
}

CatalogReply Metastore::handle(const request::Roles&, const CatalogRequest&) {
  CatalogReply reply;
  read([&](CatalogRecords& records) { reply.roles = records.roles(); });
  return reply;
}

CatalogReply Metastore::handle(const request::Macros&, const CatalogRequest& from) {
  CatalogReply reply;
  if (const auto session = sessions_.find(from.session_id); session != sessions_.end()) {
    for (const auto& [name, macro] : session->second.macros) {
      reply.macros.push_back(macro);
    }
  }
  return reply;
}

CatalogReply Metastore::handle(const request::SetMacro& set, const CatalogRequest& from) {
  auto& macros = sessions_[from.session_id].macros;
  if (set.macro) {
    macros[set.name] = set.macro;
  } else {
    macros.erase(set.name);
  }
  return {};
}

CatalogReply Metastore::handle(const request::EndSession&, const CatalogRequest& from) {
  end_session(from.session_id);
  return {};
}

void Metastore::end_session(const std::string& session_id) {
  if (locks_) {
    locks_->release([session_id](const LockClaim& claim) {
      return claim.kind == LockClaim::Kind::session && claim.session_id == session_id;
    });
  }
  // A temporary table with a LOCATION of its own keeps its files: only DROP TABLE removes what a user named.
  sessions_.erase(session_id);
  scratch_.remove(session_folder(warehouse_, session_id), /*keep_parents=*/true);
}

CatalogReply Metastore::handle(const request::AllEntries&, const CatalogRequest&) {
  CatalogReply reply{.format = format_version};
  read([&](CatalogRecords& records) { reply.entries = records.lasting_entries(); });
  return reply;
}

CatalogReply Metastore::handle(const request::KnownScratch&, const CatalogRequest&) {
  return {.names = scratch_.all_noted()};
}

CatalogReply Metastore::handle(const request::Apply& apply, const CatalogRequest& from) {
  if (!locks_ || !write_lock_users_.contains(from.statement_id)) {
    throw internal_error("A commit came without the write lock");
  }
  const std::vector<CatalogChange>& changes = apply.commit.changes;
  const auto change_records = [&](KeyValues& entries, bool temporary) {
    CatalogRecords records(entries, warehouse_);
    for (const CatalogChange& change : changes) {
      if (const auto* backup = std::get_if<change::Restore>(&change)) {
        refuse_newer_format("The backup", backup->format);
      }
      if (is_temporary(change) == temporary) {
        records.apply(change);
      }
    }
  };
  Session* session = nullptr;
  if (std::ranges::any_of(changes, is_temporary)) {
    session = &sessions_[from.session_id];
    scratch_.make(session_folder(warehouse_, from.session_id));
  }
  journal_.commit(apply.commit, from.statement_id,
                  [&](KeyValues& entries) { change_records(entries, false); });
  if (session != nullptr) {
    change_records(session->tables, true);
  }
  return {};
}

CatalogReply Metastore::handle(const request::MakeScratch& make, const CatalogRequest&) {
  writable_locks();
  scratch_.make(make.path);
  return {};
}

CatalogReply Metastore::handle(const request::RemoveScratch& remove, const CatalogRequest&) {
  scratch_.remove(remove.path, remove.keep_parents);
  return {};
}

}  // namespace hq
