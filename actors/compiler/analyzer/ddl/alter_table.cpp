#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>
#include <utility>

#include "actors/compiler/analyzer/ddl/alterations.hpp"
#include "actors/compiler/analyzer/ddl/csv_tables.hpp"
#include "actors/compiler/analyzer/ddl/field_names.hpp"
#include "actors/compiler/analyzer/ddl/java_tables.hpp"
#include "actors/compiler/analyzer/ddl/orc_alterations.hpp"
#include "actors/compiler/analyzer/ddl/partition_clauses.hpp"
#include "actors/compiler/analyzer/ddl/table_definition.hpp"
#include "actors/compiler/analyzer/ddl/transactional_tables.hpp"
#include "actors/messages/access.hpp"
#include "actors/messages/materialized_view.hpp"
#include "actors/messages/serde_columns.hpp"
#include "actors/messages/table_parts.hpp"
#include "actors/messages/table_properties.hpp"
#include "core/ascii.hpp"
#include "core/text_conversion.hpp"
#include "serde/acid/acid_folders.hpp"
#include "serde/avro/avro_serde.hpp"
#include "serde/plugin/plugin_serde.hpp"

namespace hq {
namespace {

namespace alter = ast::alter;

/// What an action changes: a copy of the table, whose `storage` and `properties` these are unless the
/// statement names partitions.
struct Draft {
  Table& table;
  StorageDescriptor& storage;
  Properties& properties;
};

struct EditRules {
  /// Whether a PARTITION clause may leave keys open.
  bool many_partitions = false;
  bool cascade = false;
  bool keeps_statistics = true;
  /// Whether a Java SerDe is asked for its columns even if those of the table stay the same.
  bool sets_serde = false;
};

void apply_edit(const Draft& draft, const std::function<void(const Draft&)>& edit, const EditRules& rules,
                const StatementContext& context) {
  mark_changed(draft.properties, context);
  draft.properties["last_modified_by"] = context.user;
  draft.properties["last_modified_time"] = std::to_string(start_seconds(context));
  if (!rules.keeps_statistics) {
    remove_statistics(draft.properties);
  }
  const StorageFormat format_before = draft.storage.format;
  const std::vector<TableColumn> columns_before = draft.storage.columns;
  edit(draft);
  if (rules.sets_serde || !same_columns(columns_before, draft.storage.columns)) {
    consult_java_serde(draft.table, draft.storage, false, context);
  }
  fit_field_names(draft.storage);
  check_orc_format(format_before, draft.storage.format, context.settings);
  keep_csv_columns_strings(draft.table, draft.storage, context);
  check_definition(draft.table, draft.storage);
  if (has_serde_columns(draft.table)) {
    serde_columns(draft.table);
  }
}

StatementPlan plan_edit(const Altered& altered, const std::function<void(const Draft&)>& edit,
                        EditRules rules = {}) {
  const DdlAnalysis& analysis = altered.analysis;
  const ast::PartitionSpec& spec = altered.statement.partition;
  Table table = *altered.table;
  if (spec.empty()) {
    apply_edit({table, table.storage, table.properties}, edit, rules, analysis.context);
    settle_transactional(table, altered.table.get());
    return ddl_plan(
        ddl::AlterTable{altered.table, std::make_shared<const Table>(std::move(table)), rules.cascade});
  }
  if (rules.cascade) {
    throw semantic_error(ddl_error::cascade_on_partition, "CASCADE cannot go with a PARTITION clause");
  }
  ddl::AlterPartitions operation{.table = altered.table};
  if (rules.many_partitions && analysis.setting("hive.exec.dynamic.partition")) {
    operation.before = existing_partitions(spec, table, analysis);
  } else {
    operation.before = {existing_partition(spec, table, analysis)};
  }
  for (const PartitionPtr& before : operation.before) {
    Partition partition = *before;
    apply_edit({table, partition.storage, partition.properties}, edit, rules, analysis.context);
    operation.after.push_back(std::make_shared<const Partition>(std::move(partition)));
  }
  return ddl_plan(std::move(operation));
}

StatementPlan plan_action(const alter::Rename& rename, const Altered& altered) {
  Table renamed = named_table(rename.name, altered.analysis);
  if (renamed.qualified_name() == altered.table->qualified_name()) {
    return {};
  }
  renamed.temporary = altered.table->temporary;
  if (find_namesake(renamed, altered.analysis.catalog)) {
    throw table_exists_error(renamed, rename.name.range);
  }
  return ddl_plan(ddl::RenameTable{altered.table, renamed.database, renamed.name});
}

StatementPlan plan_action(const alter::SetProperties& set, const Altered& altered) {
  for (const ast::Property& property : set.properties) {
    const bool is_count = property.key == "numRows" || property.key == "rawDataSize";
    if (is_count && parse_value(property.value, TypeKind::bigint, {}).is_null()) {
      throw semantic_error(fmt::format("{} must be a number, not '{}'", property.key, property.value));
    }
  }
  return plan_edit(altered, [&](const Draft& draft) {
    set_table_properties(draft.table, set.properties);
    if (draft.table.kind == TableKind::external && altered.table->kind != TableKind::external &&
        std::ranges::any_of(draft.table.constraints, &Constraint::enabled)) {
      throw semantic_error("A table with enforced constraints cannot become external");
    }
  });
}

StatementPlan plan_action(const alter::UnsetProperties& unset, const Altered& altered) {
  return plan_edit(altered, [&](const Draft& draft) {
    for (const std::string& key : unset.keys) {
      if (draft.properties.erase(key) == 0 && !unset.if_exists) {
        throw semantic_error(
            ddl_error::unset_missing_property,
            fmt::format("{} has no property '{}'. UNSET TBLPROPERTIES IF EXISTS passes over such",
                        draft.table.qualified_name(), key));
      }
      if (key == "EXTERNAL" && draft.table.kind == TableKind::external) {
        draft.table.kind = TableKind::managed;
      }
    }
  });
}

StatementPlan plan_action(const alter::SetOwner& set, const Altered& altered) {
  if (set.kind == "group") {
    throw unsupported("A group as the owner of a table");
  }
  return plan_edit(altered, [&](const Draft& draft) {
    draft.table.owner_is_role = set.kind == "role";
    draft.table.owner = draft.table.owner_is_role
                            ? role_named(all_roles(altered.analysis.catalog), to_lower(set.name)).name
                            : set.name;
  });
}

StatementPlan plan_action(const alter::SetLocation& set, const Altered& altered) {
  const std::string location = absolute_user_location(set.location, altered.analysis.context);
  return plan_edit(altered, [&](const Draft& draft) { draft.storage.location = location; },
                   {.keeps_statistics = false});
}

StatementPlan plan_action(const alter::SetSerDe& set, const Altered& altered) {
  const auto edit = [&](const Draft& draft) {
    StorageFormat& format = draft.storage.format;
    format.serde = set.class_name.value_or(format.serde);
    set_properties(format.properties, set.properties);
    if (set.class_name) {
      format.properties.erase(serde_plugin_property);
      note_serde_plugin(format, altered.analysis.context.settings);
    }
  };
  return plan_edit(altered, edit, {.many_partitions = true, .keeps_statistics = false, .sets_serde = true});
}

StatementPlan plan_action(const alter::SetFileFormat& set, const Altered& altered) {
  return plan_edit(altered,
                   [&](const Draft& draft) {
                     apply_file_format(set.format, draft.storage.format, altered.analysis.context.settings);
                   },
                   {.many_partitions = true, .keeps_statistics = false, .sets_serde = true});
}

template <class Action>
  requires std::same_as<Action, alter::AddColumns> || std::same_as<Action, alter::ChangeColumn>
StatementPlan plan_action(const Action& action, const Altered& altered) {
  if (has_serde_columns(*altered.table)) {
    throw semantic_error(
        fmt::format("The columns of {} come from its Avro schema: change that, or unset avro.schema.literal "
                    "and avro.schema.url",
                    altered.table->qualified_name()));
  }
  return plan_edit(altered,
                   [&](const Draft& draft) {
                     check_orc_columns(action, draft.storage, altered.analysis.context.settings);
                     alter_columns(action, draft.table, draft.storage, altered.analysis);
                   },
                   {.many_partitions = true, .cascade = action.cascade, .keeps_statistics = false});
}

StatementPlan plan_action(const alter::UpdateColumns& update, const Altered& altered) {
  if (altered.table->storage.format.serde != avro_serde_class) {
    throw semantic_error(fmt::format("UPDATE COLUMNS needs a SerDe with a schema of its own, which {} lacks",
                                     altered.table->qualified_name()));
  }
  const TablePtr seen = with_serde_columns(altered.table);
  return plan_edit(altered, [&](const Draft& draft) { draft.storage.columns = seen->storage.columns; },
                   {.many_partitions = true, .cascade = update.cascade, .keeps_statistics = false});
}

StatementPlan plan_action(const alter::ChangePartitionColumn& change, const Altered& altered) {
  const size_t place = place_of_column(altered.table->partition_keys, change.column.name);
  const Type& type = change.column.type;
  const auto edit = [&](const Draft& draft) {
    TableColumn& key = draft.table.partition_keys[place];
    key.type = type;
    key.comment = change.column.comment.value_or(key.comment);
  };
  StatementPlan plan = plan_edit(altered, edit);
  for (const PartitionPtr& partition : altered.analysis.catalog.partitions(*altered.table)) {
    const std::string& value = partition->values[place];
    if (value != default_partition_name && type.storage() != Storage::string &&
        parse_value(value, type).is_null()) {
      throw semantic_error(ddl_error::partition_type_mismatch,
                           fmt::format("Partition {} does not fit the type {}",
                                       partition_label(*altered.table, partition->values), type.name()),
                           change.column.name.range);
    }
  }
  return plan;
}

StatementPlan plan_action(const alter::SetBuckets& set, const Altered& altered) {
  return plan_edit(altered, [&](const Draft& draft) {
    draft.storage.bucketing = set.buckets ? bucketing_of(*set.buckets, draft.storage.columns) : Bucketing();
  });
}

StatementPlan plan_action(const alter::SetBucketCount& set, const Altered& altered) {
  return plan_edit(altered, [&](const Draft& draft) {
    if (draft.storage.bucketing.columns.empty()) {
      throw semantic_error(ddl_error::not_bucketed,
                           fmt::format("{} has no buckets", draft.table.qualified_name()));
    }
    draft.storage.bucketing.count = bucket_count_of(set.count);
  });
}

StatementPlan plan_action(const alter::NotSorted&, const Altered& altered) {
  return plan_edit(altered, [](const Draft& draft) { draft.storage.bucketing.sorted_by.clear(); });
}

StatementPlan plan_action(const alter::SetSkew& set, const Altered& altered) {
  return plan_edit(altered, [&](const Draft& draft) {
    draft.storage.skew = set.skew ? skew_of(*set.skew, draft.storage.columns) : Skew();
  });
}

StatementPlan plan_action(const alter::NotStoredAsDirectories&, const Altered& altered) {
  return plan_edit(altered, [](const Draft& draft) {
    if (draft.storage.skew.columns.empty()) {
      throw semantic_error(ddl_error::not_skewed,
                           fmt::format("{} is not skewed", draft.table.qualified_name()));
    }
    draft.storage.skew.stored_as_directories = false;
  });
}

StatementPlan plan_action(const alter::AddConstraint& add, const Altered& altered) {
  return plan_edit(
      altered, [&](const Draft& draft) { add_constraints({add.constraint}, draft.table, altered.analysis); });
}

StatementPlan plan_action(const alter::DropConstraint& drop, const Altered& altered) {
  const Table& table = *altered.table;
  const auto dropped = std::ranges::find(table.constraints, drop.name.text, &Constraint::name);
  if (dropped == table.constraints.end()) {
    throw semantic_error(fmt::format("{} has no constraint {}", table.qualified_name(), drop.name.text),
                         drop.name.range);
  }
  return plan_edit(altered, [&](const Draft& draft) {
    draft.table.constraints.erase(draft.table.constraints.begin() + (dropped - table.constraints.begin()));
  });
}

std::string statistic_key(const ast::Property& property, const ast::Name& column) {
  static const std::map<std::string, std::string> of_columns = {
      {"lowValue", "min"},          {"highValue", "max"},         {"numNulls", "num_nulls"},
      {"numDVs", "distinct_count"}, {"avgColLen", "avg_col_len"}, {"maxColLen", "max_col_len"},
      {"numTrues", "num_trues"},    {"numFalses", "num_falses"}};
  const bool known = column.empty() ? property.key == row_count_property || property.key == "rawDataSize"
                                    : of_columns.contains(property.key);
  if (!known) {
    throw semantic_error(fmt::format("'{}' is not a statistic that can be set here", property.key));
  }
  if (!property.key.ends_with("Value") && !parse_double(property.value)) {
    throw semantic_error(fmt::format("{} must be a number, not '{}'", property.key, property.value));
  }
  return column.empty() ? property.key : column_statistic_property(column.text, of_columns.at(property.key));
}

StatementPlan plan_action(const alter::UpdateStatistics& update, const Altered& altered) {
  if (!update.column.empty()) {
    place_of_column(altered.table->storage.columns, update.column);
  }
  return plan_edit(altered,
                   [&](const Draft& draft) {
                     for (const ast::Property& property : update.properties) {
                       draft.properties[statistic_key(property, update.column)] = property.value;
                     }
                     draft.properties.erase(accurate_statistics_property);
                   },
                   {.many_partitions = true});
}

StatementPlan plan_action(const alter::Touch&, const Altered& altered) {
  return plan_edit(altered, [](const Draft&) {});
}

StatementPlan plan_action(const alter::SetQuery& set, const Altered& altered) {
  return plan_view_query(altered.table, *set.query, altered.analysis);
}

/// hq leaves no deltas, so there is nothing to compact.
StatementPlan plan_action(const alter::Compact& compact, const Altered& altered) {
  const Table& table = *altered.table;
  if (!is_transactional(table)) {
    throw semantic_error(
        ddl_error::compact_not_transactional,
        fmt::format("{} is not transactional, and cannot be compacted", table.qualified_name()));
  }
  if (!equals_ignoring_case(compact.kind, "major") && !equals_ignoring_case(compact.kind, "minor")) {
    throw semantic_error(fmt::format("A compaction is 'major' or 'minor', not '{}'", compact.kind));
  }
  const ddl::RewriteFiles rewrite =
      files_to_rewrite(altered.table, altered.statement.partition, altered.analysis);
  const StorageDescriptor& storage = rewrite.partition ? rewrite.partition->storage : table.storage;
  refuse_acid_folders(storage.location, "compact");
  return {};
}

StatementPlan plan_action(const alter::Concatenate&, const Altered& altered) {
  const ddl::RewriteFiles rewrite =
      files_to_rewrite(altered.table, altered.statement.partition, altered.analysis);
  if (altered.table->kind != TableKind::managed) {
    throw semantic_error("CONCATENATE takes only a managed table");
  }
  const StorageDescriptor& storage = rewrite.partition ? rewrite.partition->storage : altered.table->storage;
  refuse_acid_folders(storage.location, "concatenate");
  if (storage.bucketing.count > 0 && is_transactional(*altered.table)) {
    return {};
  }
  if (storage.bucketing.count > 0) {
    throw semantic_error(
        "CONCATENATE would mix the buckets of the table. INSERT OVERWRITE writes one file a bucket");
  }
  return ddl_plan(rewrite);
}

StatementPlan plan_action(const alter::SetSkewedLocations&, const Altered&) {
  throw unsupported("SET SKEWED LOCATION");
}

StatementPlan plan_action(const alter::Archive& archive, const Altered&) {
  throw unsupported(archive.undo ? "UNARCHIVE" : "ARCHIVE");
}

StatementPlan plan_action(const alter::SetRewrite& set, const Altered& altered) {
  return plan_edit(altered, [&](const Draft& draft) {
    draft.properties[rewrite_enabled_property] = set.enabled ? "true" : "false";
  });
}

StatementPlan plan_action(const alter::Rebuild&, const Altered&) {
  throw internal_error("A REBUILD reached the DDL analyzer");
}

/// ALTER TABLE may do these to a materialized view, since they leave its rows as they are.
bool is_harmless_to_view(const ast::AlterAction& action) {
  const auto* set = std::get_if<alter::SetProperties>(&action);
  return (set != nullptr && std::ranges::count(set->properties, "EXTERNAL", &ast::Property::key) == 0) ||
         std::holds_alternative<alter::UnsetProperties>(action) ||
         std::holds_alternative<alter::SetOwner>(action) ||
         std::holds_alternative<alter::UpdateStatistics>(action) ||
         std::holds_alternative<alter::Rename>(action);
}

}  // namespace

StatementPlan plan_ddl(const ast::AlterTable& alter, const DdlAnalysis& analysis) {
  const Altered altered{alter, analysis.stored_table(alter.name), analysis};
  if (!is_materialized_view(*altered.table) || alter.kind != ast::TableKind::table ||
      !is_harmless_to_view(alter.action)) {
    check_table_kind(*altered.table, alter.kind, "ALTER", alter.name.range);
  }
  try {
    return std::visit([&](const auto& action) { return plan_action(action, altered); }, alter.action);
  } catch (const Error& error) {
    throw error.at(alter.name.range);
  }
}

}  // namespace hq
