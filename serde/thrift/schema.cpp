#include "serde/thrift/schema.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

#include "core/ascii.hpp"
#include "core/text_conversion.hpp"

namespace hq::thrift {
namespace {

Protocol read_protocol(const RowFormat& format) {
  const std::string name = format.property("serialization.format").value_or("1");
  if (name.ends_with("TCompactProtocol")) {
    return Protocol::compact;
  }
  // Every table has the format 1 until it is given another.
  if (name == "1" || name.ends_with("TBinaryProtocol")) {
    return Protocol::binary;
  }
  throw unsupported(fmt::format("The Thrift protocol of {}, {},", format.subject, name));
}

std::optional<WireType> wire_type_of(const Type& type) {
  switch (type.kind()) {
    case TypeKind::boolean:
      return WireType::boolean;
    case TypeKind::tinyint:
      return WireType::byte;
    case TypeKind::smallint:
      return WireType::int16;
    case TypeKind::integer:
      return WireType::int32;
    case TypeKind::bigint:
      return WireType::int64;
    case TypeKind::float32:
    case TypeKind::float64:
      return WireType::float64;
    case TypeKind::array:
      return WireType::list;
    case TypeKind::map:
      return WireType::map;
    case TypeKind::structure:
    case TypeKind::union_type:
      return WireType::structure;
    default:
      return type.storage() == Storage::string ? std::optional(WireType::string) : std::nullopt;
  }
}

class SchemaBuilder {
 public:
  explicit SchemaBuilder(const RowFormat& format) : subject_(format.subject) {
    const std::string list = to_lower(format.property("thrift.field.ids").value_or(""));
    for (const std::string_view entry : split(list, ',')) {
      if (!trim(entry).empty()) {
        add_entry(trim(entry));
      }
    }
  }

  Node build(const std::vector<Field>& columns) {
    Node row{.children = fields_of(columns, "")};
    if (!unused_.empty()) {
      throw bad_ids(fmt::format("there is no column or field '{}'", unused_.begin()->first));
    }
    return row;
  }

 private:
  struct Entry {
    int16_t id = 0;
    bool is_set = false;
  };

  Error bad_ids(const std::string& fault) const {
    return semantic_error(fmt::format("thrift.field.ids of {}: {}", subject_, fault));
  }

  void add_entry(std::string_view entry) {
    const std::vector<std::string_view> sides = split(entry, '=');
    const std::vector<std::string_view> parts = split(sides.back(), ':');
    const std::optional<int64_t> id = parse_integer(trim(parts[0]), TypeKind::smallint);
    const bool is_set = parts.size() == 2 && trim(parts[1]) == "set";
    if (sides.size() != 2 || !id || (parts.size() > 1 && !is_set)) {
      throw bad_ids(fmt::format("'{}' is not like name=3 or name=3:set", entry));
    }
    if (!unused_.emplace(trim(sides[0]), Entry{static_cast<int16_t>(*id), is_set}).second) {
      throw bad_ids(fmt::format("'{}' is listed twice", trim(sides[0])));
    }
  }

  std::vector<Node> fields_of(std::span<const Field> fields, const std::string& prefix) {
    std::vector<Node> nodes;
    std::set<int16_t> ids;
    for (const Field& field : fields) {
      Node node = node_of(field.type, prefix + to_lower(field.name));
      const auto listed = unused_.extract(node.path);
      node.id = listed ? listed.mapped().id : static_cast<int16_t>(nodes.empty() ? 1 : nodes.back().id + 1);
      if (!ids.insert(node.id).second) {
        throw bad_ids(fmt::format("'{}' has the id {} of an earlier field", node.path, node.id));
      }
      if (listed && listed.mapped().is_set) {
        if (node.wire != WireType::list) {
          throw bad_ids(fmt::format("only an array can be a set, which '{}' is not", node.path));
        }
        node.wire = WireType::set;
      }
      nodes.push_back(std::move(node));
    }
    return nodes;
  }

  Node node_of(const Type& type, const std::string& path) {
    const std::optional<WireType> wire = wire_type_of(type);
    if (!wire) {
      throw semantic_error(
          fmt::format("Thrift has no type for {} of {}, which is {}", path, subject_, type.name()));
    }
    Node node{.path = path, .type = type, .wire = *wire};
    if (type.is(TypeKind::array)) {
      node.children = {node_of(type.element(), path)};
    } else if (type.is(TypeKind::map)) {
      node.children = {node_of(type.key(), path + ".key"), node_of(type.value(), path + ".value")};
    } else if (type.is(TypeKind::structure)) {
      node.children = fields_of(type.fields(), path + ".");
    } else if (type.is(TypeKind::union_type)) {
      std::vector<Field> alternatives;
      for (const Field& field : type.fields().subspan(1)) {
        alternatives.push_back({std::to_string(alternatives.size()), field.type});
      }
      node.children = fields_of(alternatives, path + ".");
    }
    return node;
  }

  std::string subject_;
  std::map<std::string, Entry> unused_;
};

}  // namespace

Schema read_schema(const RowFormat& format) {
  return {read_protocol(format), SchemaBuilder(format).build(format.columns)};
}

}  // namespace hq::thrift
