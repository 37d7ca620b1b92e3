#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "actors/compiler/analyzer/ddl/ddl_analyzer.hpp"
#include "actors/compiler/analyzer/ddl/partition_clauses.hpp"
#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/messages/access.hpp"
#include "actors/messages/catalog_requests.hpp"
#include "actors/messages/location.hpp"
#include "actors/messages/table_parts.hpp"
#include "core/ascii.hpp"
#include "serde/acid/acid_folders.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

/// Of the warehouse's own files, those in the trash may be loaded.
std::string source_location(std::string_view text, const StatementContext& context) {
  std::string path = resolve_location(text, context.working_directory);
  return is_within(path, child_path(system_folder(context.warehouse), "trash"))
             ? path
             : user_location(text, context);
}

/// The files and folders that the path names.
std::vector<FileStatus> load_sources(const std::string& path) {
  if (const std::optional<FileStatus> itself = file_system_for(path).status(path)) {
    return {*itself};
  }
  return glob(path);
}

std::vector<std::string> load_files(const std::vector<FileStatus>& sources) {
  std::vector<std::string> files;
  for (const FileStatus& source : sources) {
    // Under a hidden name, its rows would never be read.
    if (source.is_folder ? sources.size() > 1 && is_hidden_name(base_name(source.path))
                         : is_hidden_name(base_name(source.path))) {
      continue;
    }
    if (source.is_folder) {
      refuse_acid_folders(source.path, "load");
    }
    for (FileStatus& file : list_data_files(source.path)) {
      files.push_back(std::move(file.path));
    }
  }
  return files;
}

/// The binary format that a file's first bytes announce, as its input format's class spells it; else "Text".
std::string_view announced_format(std::string_view start) {
  if (start.starts_with("SEQ") && start.size() > 3 && start[3] <= '\6') {
    // The first RCFiles had the header of a SequenceFile.
    return start.find("RCFile$KeyBuffer") == std::string_view::npos ? "SequenceFile" : "RCFile";
  }
  constexpr std::pair<std::string_view, std::string_view> signatures[] = {
      {"RCF\1", "RCFile"}, {"Obj\1", "Avro"}, {"PAR1", "Parquet"}, {"ORC", "Orc"}};
  for (const auto& [magic, format] : signatures) {
    if (start.starts_with(magic)) {
      return format;
    }
  }
  return "Text";
}

void check_file_format(const std::string& file, const StorageFormat& format, SourceRange range) {
  std::array<char, 256> buffer{};
  const std::string_view start(buffer.data(), file_system_for(file).open(file)->read(0, buffer));
  const std::string_view announced = announced_format(start);
  // Text may start with the letters of a signature, but has no NUL.
  const bool passes_as_text =
      format.input_format.ends_with("TextInputFormat") && start.find('\0') == std::string_view::npos;
  if (!start.empty() && !passes_as_text && format.input_format.find(announced) == std::string::npos) {
    throw semantic_error(
        ddl_error::wrong_file_format,
        fmt::format("The format of {} is {}, but the table is read with {}. Load it into a table of its own "
                    "format, and insert from there",
                    file, announced, format.input_format.substr(format.input_format.rfind('.') + 1)),
        range);
  }
}

/// As `000003_0`.
bool is_named_like_bucket(const std::string& file) {
  const std::string_view name = base_name(file);
  const size_t digits = name.find_first_not_of("0123456789");
  return digits > 0 && digits != std::string_view::npos && name[digits] == '_';
}

/// The files as a table. Its last columns are the partition keys that the statement gives no values.
TablePtr table_of_files(const ast::Load& load, const Table& target, const PartitionPattern& partition,
                        const std::string& path) {
  Table files = target;
  files.name = "load$source";
  files.kind = TableKind::external;
  // Whoever may use the path may read it.
  files.grants = {{.principal = {true, public_role}, .privilege = "SELECT"}};
  files.partition_keys.clear();
  files.storage = {.location = path, .columns = target.storage.columns, .format = target.storage.format};
  for (size_t i = 0; i < partition.size(); ++i) {
    if (!partition[i]) {
      files.storage.columns.push_back(target.partition_keys[i]);
    }
  }
  if (!load.input_format.empty()) {
    files.storage.format = {.serde = load.serde, .input_format = load.input_format};
  }
  return std::make_shared<const Table>(std::move(files));
}

/// As Hive 3 does when rows must be sorted into partitions or buckets, or converted.
StatementPlan plan_load_as_insert(const ast::Load& load, const Table& table, const std::string& path,
                                  const DdlAnalysis& analysis) {
  const TablePtr files =
      table_of_files(load, table, partition_values(load.partition, table, analysis.context), path);
  std::vector<std::string> keys;
  for (const TableColumn& key : table.partition_keys) {
    keys.push_back(quoted_name(key.name));
    for (const ast::PartitionValue& given : load.partition) {
      if (given.column.text == key.name && given.value) {
        keys.back() += " = " + analysis.text(given.value->range);
      }
    }
  }
  const std::string text =
      fmt::format("insert {} table {}.{} {} select * from {}", load.overwrite ? "overwrite" : "into",
                  quoted_name(table.database), quoted_name(table.name),
                  keys.empty() ? "" : "partition (" + join(keys, ", ") + ")", quoted_name(files->name));
  const auto channel = [&](const std::shared_ptr<const CatalogRequest>& request) {
    const auto* find = std::get_if<request::FindTable>(&request->body);
    return find != nullptr && find->name == files->name
               ? std::make_shared<const CatalogReply>(CatalogReply{.tables = {files}})
               : analysis.catalog.ask(*request);
  };
  // The pointer owns nothing: the context outlives this catalog.
  Catalog with_files(channel, ContextPtr(ContextPtr(), &analysis.context));
  Settings settings = analysis.context.settings;
  settings.set("hive.exec.dynamic.partition.mode", "nonstrict");
  settings.set("hive.support.quoted.identifiers", "column");
  return analyze_generated(text, std::move(settings), {analysis.context, with_files});
}

}  // namespace

StatementPlan plan_ddl(const ast::Load& load, const DdlAnalysis& analysis) {
  const TablePtr table = analysis.table(load.table);
  refuse_materialized_view(*table, "loaded", load.table.range);
  if (table->kind == TableKind::view) {
    throw semantic_error(ddl_error::write_to_view,
                         fmt::format("{} is a view, and cannot be loaded", table->qualified_name()),
                         load.table.range);
  }
  if (table->storage.skew.stored_as_directories) {
    throw semantic_error(ddl_error::load_into_skewed_folders,
                         "A table that is STORED AS DIRECTORIES cannot be loaded; insert into it",
                         load.table.range);
  }
  ddl::Load operation{.table = table, .keep_source = load.local, .overwrite = load.overwrite};
  // A key is left to the rows by naming it without a value, or by having no PARTITION clause.
  const auto has_value = [](const ast::PartitionValue& key) { return key.value != nullptr; };
  if (!load.partition.empty() && std::ranges::all_of(load.partition, has_value)) {
    operation.partition = whole_partition(load.partition, *table, analysis.context);
  }
  std::vector<FileStatus> sources;
  try {
    operation.source = source_location(load.path, analysis.context);
    sources = load_sources(operation.source);
    operation.files = load_files(sources);
  } catch (const Error& error) {
    throw error.at(load.path_range);
  }
  if (operation.files.empty()) {
    throw semantic_error(ErrorCode::invalid_path,
                         fmt::format("Invalid path '{}': no files match {}", load.path, operation.source),
                         load.path_range);
  }
  const bool needs_buckets = table->storage.bucketing.count > 0 &&
                             analysis.setting("hive.strict.checks.bucketing") &&
                             !std::ranges::all_of(operation.files, is_named_like_bucket);
  const bool needs_partitions =
      operation.partition.empty() && !(load.partition.empty() && table->partition_keys.empty());
  if (needs_buckets || needs_partitions || !load.input_format.empty()) {
    if (sources.size() > 1) {
      throw unsupported("A pattern, in a LOAD DATA that must sort or convert the rows,", load.path_range);
    }
    return plan_load_as_insert(load, *table, sources.front().path, analysis);
  }
  if (analysis.setting("hive.fileformat.check")) {
    const PartitionPtr partition =
        load.partition.empty() ? nullptr : analysis.catalog.find_partition(*table, operation.partition);
    for (const std::string& file : operation.files) {
      check_file_format(file, (partition ? partition->storage : table->storage).format, load.path_range);
    }
  }
  return ddl_plan(std::move(operation));
}

}  // namespace hq
