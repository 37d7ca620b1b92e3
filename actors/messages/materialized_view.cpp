#include "actors/messages/materialized_view.hpp"

#include <fmt/core.h>
#include <xxhash.h>

#include <set>

#include "actors/messages/location.hpp"
#include "actors/messages/record.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "actors/messages/table_record.hpp"
#include "core/ascii.hpp"
#include "serde/file_system.hpp"

namespace hq {
namespace {

constexpr const char* sources_property = "hq.view.sources";
constexpr const char* source_state_property = "hq.view.sources.digest";

void drop_bookkeeping(Properties& properties) {
  remove_statistics(properties);
  for (const char* key : {last_change_property, "last_modified_by", "last_modified_time"}) {
    properties.erase(key);
  }
}

void add_file_states(RecordBuilder& state, const std::string& location) {
  if (location.empty()) {
    return;
  }
  for (const FileStatus& file : list_data_files(location)) {
    state.add("file",
              fmt::format("{} {} {}", file.size, file.modified, relative_location(file.path, location)));
  }
}

std::string digest_of_sources(std::string_view names, Catalog& catalog) {
  const std::string& warehouse = catalog.context().warehouse;
  RecordBuilder state;
  for (const std::string_view name : split(names, ',')) {
    const size_t dot = name.find('.');
    const TablePtr source = name.empty() ? nullptr
                                         : find_namesake({.database = std::string(name.substr(0, dot)),
                                                          .name = std::string(name.substr(dot + 1))},
                                                         catalog);
    if (!source) {
      continue;
    }
    Table definition = *source;
    drop_bookkeeping(definition.properties);
    state.add("table", encode_table(definition, warehouse));
    if (source->partition_keys.empty()) {
      add_file_states(state, source->storage.location);
      continue;
    }
    for (const PartitionPtr& stored : catalog.partitions(*source)) {
      Partition partition = *stored;
      drop_bookkeeping(partition.properties);
      state.add("partition", encode_partition(partition, warehouse));
      add_file_states(state, partition.storage.location);
    }
  }
  const XXH128_hash_t hash = XXH3_128bits(state.bytes().data(), state.bytes().size());
  return fmt::format("{:016x}{:016x}", hash.high64, hash.low64);
}

}  // namespace

void note_sources(Properties& properties, std::span<const TablePtr> sources, Catalog& catalog) {
  std::set<std::string> names;
  for (const TablePtr& source : sources) {
    names.insert(source->qualified_name());
  }
  const std::string list = join(std::vector(names.begin(), names.end()), ",");
  properties[sources_property] = list;
  properties[source_state_property] = digest_of_sources(list, catalog);
}

void copy_source_notes(const Properties& from, Properties& to) {
  for (const char* key : {sources_property, source_state_property}) {
    to[key] = from.at(key);
  }
}

bool is_outdated(const Table& view, Catalog& catalog) {
  const auto names = view.properties.find(sources_property);
  const auto digest = view.properties.find(source_state_property);
  return names == view.properties.end() || digest == view.properties.end() ||
         digest->second != digest_of_sources(names->second, catalog);
}

}  // namespace hq
