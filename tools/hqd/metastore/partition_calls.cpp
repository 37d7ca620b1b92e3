#include <algorithm>
#include <optional>

#include "core/ascii.hpp"
#include "tools/hqd/metastore/conversions.hpp"
#include "tools/hqd/metastore/error_numbers.hpp"
#include "tools/hqd/metastore/partition_filter.hpp"
#include "tools/hqd/metastore/served_catalog.hpp"

namespace hq::hms {
namespace {

/// How many partitions a client wants. Hive's default, -1, is all; so is 0, which stands for a missing
/// argument.
using Most = const int16_t&;

std::vector<PartitionDefinition> chosen_partitions(const ServedCatalog& served, const TableDefinition& table,
                                                   const PartitionTest& test, int16_t most) {
  std::vector<PartitionDefinition> partitions = served.catalog.partitions(table.database, table.name);
  std::erase_if(partitions,
                [&](const PartitionDefinition& partition) { return test && !test(partition.values); });
  if (most > 0 && partitions.size() > static_cast<size_t>(most)) {
    partitions.resize(static_cast<size_t>(most));
  }
  return partitions;
}

/// `wanted` is for the first keys, and an empty value stands for any.
PartitionTest having_values(Texts wanted) {
  return [wanted](Texts values) {
    return wanted.size() <= values.size() && std::equal(wanted.begin(), wanted.end(), values.begin(),
                                                        [](Text a, Text b) { return a.empty() || a == b; });
  };
}

std::vector<Partition> sent_partitions(const std::vector<PartitionDefinition>& partitions,
                                       const TableDefinition& table) {
  std::vector<Partition> sent;
  sent.reserve(partitions.size());
  for (const PartitionDefinition& partition : partitions) {
    sent.push_back(to_wire(partition, table));
  }
  return sent;
}

std::vector<PartitionDefinition> received_partitions(const std::vector<Partition>& sent,
                                                     const TableDefinition& table) {
  std::vector<PartitionDefinition> partitions;
  for (const Partition& partition : sent) {
    partitions.push_back(from_wire(partition));
    refuse_new_code(table.storage.serde_properties, partitions.back().storage.serde_properties);
    refuse_new_code(table.properties, partitions.back().properties);
  }
  return partitions;
}

Partition partition_with(const ServedCatalog& served, Text database, Text name, Texts values) {
  const TableDefinition table = served.table(database, name);
  const auto partition = served.catalog.find_partition(table.database, name, values);
  if (!partition) {
    throw Error(ErrorKind::semantic, missing_partition, "partition values=[" + join(values, ", ") + "]");
  }
  return to_wire(*partition, table);
}

/// Leaves out those that are missing.
std::vector<Partition> partitions_named(const ServedCatalog& served, Text database, Text name, Texts names) {
  const TableDefinition table = served.table(database, name);
  std::vector<Partition> found;
  for (Text partition_name : names) {
    if (const auto partition =
            served.catalog.find_partition(table.database, name, values_in_name(partition_name))) {
      found.push_back(to_wire(*partition, table));
    }
  }
  return found;
}

void add_partition_listings(Dispatcher& calls, const ServedCatalog& served) {
  using enum Fault;
  const auto list = [&](Text database, Text name, Texts values, Most most) {
    const TableDefinition table = served.table(database, name);
    return sent_partitions(chosen_partitions(served, table, having_values(values), most), table);
  };
  const auto list_names = [&](Text database, Text name, Texts values, Most most) {
    std::vector<std::string> names;
    for (const auto& partition :
         chosen_partitions(served, served.table(database, name), having_values(values), most)) {
      names.push_back(partition.name);
    }
    return names;
  };
  const auto filtered = [&](Text database, Text name, Text filter, Most most) {
    const TableDefinition table = served.table(database, name);
    const PartitionTest test = parse_partition_filter(filter, table.partition_keys);
    return sent_partitions(chosen_partitions(served, table, test, most), table);
  };
  calls.add({"get_partitions", "get_partitions_with_auth"}, {missing, general},
            [list](Text database, Text name, Most most) { return list(database, name, {}, most); });
  calls.add({"get_partitions_ps"}, {general, missing}, list);
  calls.add({"get_partitions_ps_with_auth"}, {missing, general}, list);
  // Its first exception is `general` before Hive 3, and `missing` since.
  calls.add({"get_partition_names"}, {general}, [list_names](Text database, Text name, Most most) {
    return list_names(database, name, {}, most);
  });
  calls.add({"get_partition_names_ps"}, {general, missing}, list_names);
  calls.add({"get_partitions_by_filter"}, {general, missing}, filtered);
  calls.add({"get_num_partitions_by_filter"}, {general, missing},
            [filtered](Text database, Text name, Text filter) {
              return static_cast<int32_t>(filtered(database, name, filter, -1).size());
            });
}

void add_partition_reads(Dispatcher& calls, const ServedCatalog& served) {
  using enum Fault;
  calls.add(
      {"get_partition", "get_partition_with_auth"}, {general, missing},
      [&](Text database, Text name, Texts values) { return partition_with(served, database, name, values); });
  calls.add({"get_partition_by_name"}, {general, missing}, [&](Text database, Text name, Text partition) {
    return partition_with(served, database, name, values_in_name(partition));
  });
  calls.add({"get_partitions_by_names"}, {general, missing}, [&](Text database, Text name, Texts names) {
    return partitions_named(served, database, name, names);
  });
  calls.add({"partition_name_has_valid_characters"}, {general}, [] { return true; });
}

void add_partition_additions(Dispatcher& calls, const ServedCatalog& served) {
  using enum Fault;
  const auto add = [&](Text database, Text name, const std::vector<Partition>& partitions,
                       bool if_not_exists) {
    const TableDefinition table = served.table(database, name);
    const auto added = served.catalog.add_partitions(table.database, name,
                                                     received_partitions(partitions, table), if_not_exists);
    served.log_change("add partitions", database, name);
    return sent_partitions(added, table);
  };
  calls.add({"add_partition", "add_partition_with_environment_context"}, {invalid, exists, general},
            [add](const Partition& partition) {
              return add(partition.database, partition.table, {partition}, false).at(0);
            });
  calls.add({"append_partition", "append_partition_with_environment_context"}, {invalid, exists, general},
            [add](Text database, Text name, Texts values) {
              Partition partition;
              partition.values = values;
              return add(database, name, {partition}, false).at(0);
            });
  calls.add({"add_partitions"}, {invalid, exists, general}, [add](const std::vector<Partition>& partitions) {
    if (partitions.empty()) {
      return 0;
    }
    const Partition& first = partitions.front();
    for (const Partition& partition : partitions) {
      if (partition.database != first.database || partition.table != first.table) {
        throw Error(ErrorKind::semantic, "The partitions belong to different tables");
      }
    }
    return static_cast<int32_t>(add(first.database, first.table, partitions, false).size());
  });
  calls.add({"add_partitions_req"}, {invalid, exists, general}, [add](const AddPartitionsRequest& request) {
    PartitionsReply reply;
    reply.partitions = add(request.database, request.table, request.partitions, request.if_not_exists);
    if (!request.wants_reply) {
      reply.partitions.clear();
    }
    return reply;
  });
}

void add_partition_alterations(Dispatcher& calls, const ServedCatalog& served) {
  using enum Fault;
  const auto alter = [&](Text database, Text name, const std::vector<Partition>& partitions) {
    const TableDefinition table = served.table(database, name);
    served.catalog.alter_partitions(table.database, name, received_partitions(partitions, table));
    served.log_change("alter partitions", database, name);
  };
  calls.add({"alter_partitions", "alter_partitions_with_environment_context"}, {invalid, general}, alter);
  calls.add(
      {"alter_partition", "alter_partition_with_environment_context"}, {invalid, general},
      [alter](Text database, Text name, const Partition& partition) { alter(database, name, {partition}); });
  calls.add({"rename_partition"}, {invalid, general},
            [&](Text database, Text name, Texts values, const Partition& partition) {
              served.catalog.rename_partition(without_catalog(database), name, values, partition.values);
              served.log_change("rename partition", database, name);
            });
}

void add_partition_drops(Dispatcher& calls, const ServedCatalog& served) {
  using enum Fault;
  const auto drop = [&](Text database, Text name, Texts values, const bool& delete_files,
                        const Hints& hints) {
    served.catalog.drop_partitions(without_catalog(database), name, {values},
                                   dropped_files(delete_files, hints));
    served.log_change("drop partitions", database, name);
    return true;
  };
  calls.add({"drop_partition", "drop_partition_with_environment_context"}, {missing, general}, drop);
  calls.add({"drop_partition_by_name", "drop_partition_by_name_with_environment_context"}, {missing, general},
            [drop](Text database, Text name, Text partition, const bool& delete_files, const Hints& hints) {
              return drop(database, name, values_in_name(partition), delete_files, hints);
            });
  calls.add({"drop_partitions_req"}, {missing, general}, [&](const DropPartitionsRequest& request) {
    if (!request.partitions.__isset.names) {
      throw Error(ErrorKind::semantic, "Dropping partitions by a serialized expression is not supported");
    }
    PartitionsReply reply;
    reply.partitions = partitions_named(served, request.database, request.table, request.partitions.names);
    if (!request.if_exists && reply.partitions.size() < request.partitions.names.size()) {
      throw Error(ErrorKind::semantic, missing_partition, "Some partitions to drop are missing");
    }
    std::vector<std::vector<std::string>> values;
    for (const Partition& partition : reply.partitions) {
      values.push_back(partition.values);
    }
    served.catalog.drop_partitions(without_catalog(request.database), request.table, values,
                                   dropped_files(request.delete_files, request.hints));
    served.log_change("drop partitions", request.database, request.table);
    return reply;
  });
}

}  // namespace

void add_partition_calls(Dispatcher& calls, const ServedCatalog& served) {
  add_partition_listings(calls, served);
  add_partition_reads(calls, served);
  add_partition_additions(calls, served);
  add_partition_alterations(calls, served);
  add_partition_drops(calls, served);
}

}  // namespace hq::hms
