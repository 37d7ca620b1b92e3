#include "serde/columnar/module/parquet_schema.hpp"

#include <cmath>

#include "core/error.hpp"
#include "serde/columnar/parquet_values.hpp"

namespace hq {
namespace {

using parquet::LogicalType;
using parquet::Repetition;
using parquet::schema::GroupNode;
using parquet::schema::Node;
using parquet::schema::NodePtr;
using parquet::schema::PrimitiveNode;
using Physical = parquet::Type;

Type primitive_type(const PrimitiveNode& node, bool int96_is_instant) {
  const LogicalType& logical = *node.logical_type();
  if (logical.is_decimal()) {
    const auto& decimal = static_cast<const parquet::DecimalLogicalType&>(logical);
    // The values of a wider decimal are checked as they are read.
    return Type::decimal(std::min(decimal.precision(), Type::max_precision), decimal.scale());
  }
  if (logical.is_int()) {
    const auto& integer = static_cast<const parquet::IntLogicalType&>(logical);
    return parquet_integer_type(integer.bit_width(), integer.is_signed());
  }
  if (logical.is_timestamp()) {
    return static_cast<const parquet::TimestampLogicalType&>(logical).is_adjusted_to_utc()
               ? TypeKind::timestamp_local
               : TypeKind::timestamp;
  }
  switch (node.physical_type()) {
    case Physical::BOOLEAN:
      return TypeKind::boolean;
    case Physical::INT32:
      return logical.is_date() ? TypeKind::date : TypeKind::integer;
    case Physical::INT64:
      return TypeKind::bigint;
    case Physical::INT96:
      return int96_is_instant ? TypeKind::timestamp_local : TypeKind::timestamp;
    case Physical::FLOAT:
      return TypeKind::float32;
    case Physical::DOUBLE:
      return TypeKind::float64;
    default:
      return logical.is_string() || logical.is_enum() || logical.is_JSON() ? TypeKind::string
                                                                           : TypeKind::binary;
  }
}

class SchemaReader {
 public:
  explicit SchemaReader(bool int96_is_instant) : int96_is_instant_(int96_is_instant) {}

  /// `parent` gives the levels of the struct or row that holds the field.
  ParquetNode field(const Node& node, const ParquetNode& parent) {
    ParquetNode place = within(parent, node.name());
    if (node.is_repeated()) {
      return list_of(place, value(node, element_of(place)), false);
    }
    place.definition = static_cast<int16_t>(place.definition + (node.is_optional() ? 1 : 0));
    return value(node, place);
  }

 private:
  static constexpr int deepest = 1000;

  ParquetNode within(const ParquetNode& parent, const std::string& name) const {
    if (parent.definition > deepest) {
      throw execution_error("its schema is nested too deeply");
    }
    return {name, {}, parent.slot_repetition, parent.slot_definition, parent.definition, next_column_};
  }

  ParquetNode element_of(const ParquetNode& list) const {
    const auto level = static_cast<int16_t>(list.definition + 1);
    return {"", {}, static_cast<int16_t>(list.slot_repetition + 1), level, level, next_column_};
  }

  static ParquetNode list_of(ParquetNode list, ParquetNode element, bool is_map) {
    list.type =
        is_map ? Type::map(element.children[0].type, element.children[1].type) : Type::array(element.type);
    element.type = list.type.element();
    list.children.push_back(std::move(element));
    return list;
  }

  /// Fills in the type and children of `place`, whose levels account for the node's own repetition.
  ParquetNode value(const Node& node, ParquetNode place) {
    if (node.is_primitive()) {
      place.type = primitive_type(static_cast<const PrimitiveNode&>(node), int96_is_instant_);
      ++next_column_;
      return place;
    }
    const auto& group = static_cast<const GroupNode&>(node);
    const bool is_map =
        group.logical_type()->is_map() || group.converted_type() == parquet::ConvertedType::MAP_KEY_VALUE;
    if (!(is_map || group.logical_type()->is_list()) || group.field_count() != 1 ||
        !group.field(0)->is_repeated()) {
      return structure(group, std::move(place));
    }
    const Node& repeated = *group.field(0);
    const auto* entry = repeated.is_group() ? static_cast<const GroupNode*>(&repeated) : nullptr;
    const ParquetNode element = element_of(place);
    if (is_map && entry != nullptr && entry->field_count() == 2) {
      return list_of(place, structure(*entry, element), true);
    }
    // Older writers leave out the middle level. These names mark a repeated group that is the element itself.
    const bool wraps_element = entry != nullptr && entry->field_count() == 1 && entry->name() != "array" &&
                               entry->name() != group.name() + "_tuple";
    return list_of(place, wraps_element ? field(*entry->field(0), element) : value(repeated, element), false);
  }

  ParquetNode structure(const GroupNode& group, ParquetNode place) {
    if (group.field_count() == 0) {
      throw execution_error("its group `" + group.name() + "` has no fields");
    }
    std::vector<Field> fields;
    for (int i = 0; i < group.field_count(); ++i) {
      ParquetNode child = field(*group.field(i), place);
      fields.push_back({child.name, child.type});
      place.children.push_back(std::move(child));
    }
    place.type = Type::structure(std::move(fields));
    return place;
  }

  bool int96_is_instant_;
  int next_column_ = 0;
};

int decimal_bytes(int precision) {
  return static_cast<int>(std::ceil((precision * std::log2(10) + 1) / 8));
}

NodePtr node_for(const std::string& name, const Type& type,
                 Repetition::type repetition = Repetition::OPTIONAL) {
  const auto leaf =
      [&](Physical::type physical, const std::shared_ptr<const LogicalType>& logical = LogicalType::None(),
          int length = -1) { return PrimitiveNode::Make(name, repetition, logical, physical, length); };
  const auto list = [&](const std::string& entry, const parquet::schema::NodeVector& parts,
                        const auto& logical) {
    return GroupNode::Make(name, repetition, {GroupNode::Make(entry, Repetition::REPEATED, parts)}, logical);
  };
  parquet::schema::NodeVector fields;
  switch (type.kind()) {
    case TypeKind::boolean:
      return leaf(Physical::BOOLEAN);
    case TypeKind::tinyint:
      return leaf(Physical::INT32, LogicalType::Int(8, true));
    case TypeKind::smallint:
      return leaf(Physical::INT32, LogicalType::Int(16, true));
    case TypeKind::integer:
      return leaf(Physical::INT32);
    case TypeKind::bigint:
      return leaf(Physical::INT64);
    case TypeKind::float32:
      return leaf(Physical::FLOAT);
    case TypeKind::float64:
      return leaf(Physical::DOUBLE);
    case TypeKind::decimal:
      return leaf(Physical::FIXED_LEN_BYTE_ARRAY, LogicalType::Decimal(type.precision(), type.scale()),
                  decimal_bytes(type.precision()));
    case TypeKind::string:
    case TypeKind::varchar:
    case TypeKind::character:
      return leaf(Physical::BYTE_ARRAY, LogicalType::String());
    case TypeKind::binary:
      return leaf(Physical::BYTE_ARRAY);
    case TypeKind::date:
      return leaf(Physical::INT32, LogicalType::Date());
    case TypeKind::timestamp:
      return leaf(Physical::INT96);
    case TypeKind::array:
      return list("list", {node_for("element", type.element())}, LogicalType::List());
    case TypeKind::map:
      return list("key_value",
                  {node_for("key", type.key(), Repetition::REQUIRED), node_for("value", type.value())},
                  LogicalType::Map());
    case TypeKind::structure:
      for (const Field& field : type.fields()) {
        fields.push_back(node_for(field.name, field.type));
      }
      return GroupNode::Make(name, repetition, fields);
    default:
      throw unsupported("The type " + type.name());
  }
}

}  // namespace

std::vector<ParquetNode> read_parquet_schema(const parquet::SchemaDescriptor& schema, bool int96_is_instant) {
  SchemaReader reader(int96_is_instant);
  std::vector<ParquetNode> nodes;
  for (int i = 0; i < schema.group_node()->field_count(); ++i) {
    nodes.push_back(reader.field(*schema.group_node()->field(i), {}));
  }
  return nodes;
}

std::shared_ptr<GroupNode> write_parquet_schema(const std::vector<Field>& fields) {
  return std::static_pointer_cast<GroupNode>(
      node_for("hive_schema", Type::structure(fields), Repetition::REQUIRED));
}

}  // namespace hq
