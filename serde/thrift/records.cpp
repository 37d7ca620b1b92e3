#include "serde/thrift/records.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/text_conversion.hpp"

namespace hq::thrift {
namespace {

bool is_integer(WireType type) {
  return type == WireType::byte || type == WireType::int16 || type == WireType::int32 ||
         type == WireType::int64;
}

bool fits(int64_t value, WireType integer) {
  return integer == WireType::byte    ? std::in_range<int8_t>(value)
         : integer == WireType::int16 ? std::in_range<int16_t>(value)
                                      : integer == WireType::int64 || std::in_range<int32_t>(value);
}

bool is_list(WireType type) {
  return type == WireType::list || type == WireType::set;
}

class RecordDecoder {
 public:
  RecordDecoder(Protocol protocol, std::string_view record) : in_(protocol, record) {}

  void read_row(const Node& row, std::span<VectorBuilder* const> columns) {
    const auto wanted =
        std::ranges::find_if(columns, [](const VectorBuilder* column) { return column != nullptr; });
    read_fields(row, wanted == columns.end() ? 0 : (*wanted)->size(),
                [&](size_t place) { return columns[place]; });
    if (in_.bytes_left() > 0) {
      throw execution_error("bytes follow its end");
    }
  }

 private:
  /// Brings each builder from `rows` rows to one more. Returns the place of the last field that had a value.
  template <class BuilderAt>
  std::optional<size_t> read_fields(const Node& parent, size_t rows, BuilderAt builder_at) {
    const std::vector<Node>& nodes = parent.children;
    std::optional<size_t> last;
    size_t place = 0;
    for (FieldHeader field = in_.field(0); field.type != WireType::stop;
         field = in_.field(field.id), ++place) {
      // Fields mostly come in the order of the schema.
      if (place >= nodes.size() || nodes[place].id != field.id) {
        place = static_cast<size_t>(std::ranges::find(nodes, field.id, &Node::id) - nodes.begin());
      }
      VectorBuilder* builder = place < nodes.size() ? builder_at(place) : nullptr;
      if (builder == nullptr) {
        in_.skip(field.type);
        continue;
      }
      if (builder->size() > rows || (last && parent.type.is(TypeKind::union_type))) {
        throw execution_error(fmt::format("it has a second value for {}", nodes[place].path));
      }
      read(nodes[place], field.type, *builder);
      last = place;
    }
    for (size_t i = 0; i < nodes.size(); ++i) {
      if (VectorBuilder* builder = builder_at(i); builder != nullptr && builder->size() == rows) {
        builder->add_null();
      }
    }
    return last;
  }

  void read(const Node& node, WireType stored, VectorBuilder& builder) {
    if (stored != node.wire && !(is_integer(stored) && is_integer(node.wire)) &&
        !(is_list(stored) && is_list(node.wire))) {
      throw execution_error(
          fmt::format("it has Thrift's type {} for {}, which is {}; see the property thrift.field.ids",
                      name_of(stored), node.path, node.type.name()));
    }
    if (stored == WireType::boolean) {
      builder.add_bool(in_.boolean());
    } else if (is_integer(stored)) {
      read_integer(node, stored, builder);
    } else if (stored == WireType::float64) {
      const double value = in_.float64();
      builder.add_double(node.type.is(TypeKind::float32) ? static_cast<float>(value) : value);
    } else if (stored == WireType::string) {
      const bool has_length = node.type.is(TypeKind::varchar) || node.type.is(TypeKind::character);
      builder.add_string(has_length ? fit_text(in_.string(), node.type) : in_.string());
    } else if (node.type.is(TypeKind::union_type)) {
      read_union(node, builder);
    } else if (stored == WireType::structure) {
      read_fields(node, builder.size(), [&](size_t place) { return &builder.child(place); });
      builder.end_record();
    } else {
      read_collection(node, stored, builder);
    }
  }

  void read_integer(const Node& node, WireType stored, VectorBuilder& builder) {
    const int64_t value = in_.integer(stored);
    if (!fits(value, node.wire)) {
      throw execution_error(
          fmt::format("{} does not fit {}, which is {}", value, node.path, node.type.name()));
    }
    builder.add_int64(value);
  }

  /// It is NULL if its alternative is not one of the schema's.
  void read_union(const Node& node, VectorBuilder& builder) {
    VectorBuilder one(node.type, 1);
    const auto tag = read_fields(node, 0, [&](size_t place) { return &one.child(place + 1); });
    if (!tag) {
      builder.add_null();
      return;
    }
    one.child(0).add_int64(static_cast<int64_t>(*tag));
    one.end_record();
    builder.append(one.finish());
  }

  void read_collection(const Node& node, WireType stored, VectorBuilder& builder) {
    const CollectionHeader header = in_.collection(stored);
    VectorBuilder& elements = builder.child();
    for (size_t i = 0; i < header.size; ++i) {
      if (stored == WireType::map) {
        read(node.children[0], header.key, elements.child(0));
        read(node.children[1], header.element, elements.child(1));
        elements.end_record();
      } else {
        read(node.children[0], header.element, elements);
      }
    }
    builder.end_list();
  }

  WireReader in_;
};

class RecordEncoder {
 public:
  RecordEncoder(Protocol protocol, std::string& out) : out_(protocol, out) {}

  void write_fields(const Node& parent, std::span<const Vector> fields, size_t row) {
    int16_t previous_id = 0;
    for (size_t i = 0; i < fields.size(); ++i) {
      if (const Node& node = parent.children[i]; !fields[i].is_null(row)) {
        out_.field({node.wire, node.id}, std::exchange(previous_id, node.id));
        write(node, fields[i], row);
      }
    }
    out_.end_struct();
  }

 private:
  void write(const Node& node, const Vector& values, size_t row) {
    if (values.is_null(row)) {
      throw execution_error(
          fmt::format("Thrift has no NULL within an array, map or union, as {} needs", node.path));
    }
    if (node.wire == WireType::boolean) {
      out_.boolean(values.at<uint8_t>(row) != 0);
    } else if (is_integer(node.wire)) {
      out_.integer(node.wire, values.at<int64_t>(row));
    } else if (node.wire == WireType::float64) {
      out_.float64(values.at<double>(row));
    } else if (node.wire == WireType::string) {
      out_.string(values.at<StringRef>(row).view());
    } else if (node.type.is(TypeKind::union_type)) {
      write_union(node, values.children(), values.slot(row));
    } else if (node.wire == WireType::structure) {
      write_fields(node, values.children(), values.slot(row));
    } else {
      write_collection(node, values.children()[0], values.at<ListEntry>(row));
    }
  }

  void write_union(const Node& node, std::span<const Vector> fields, size_t row) {
    const auto tag = static_cast<size_t>(fields[0].at<int64_t>(row));
    const Node& chosen = node.children[tag];
    out_.field({chosen.wire, chosen.id}, 0);
    write(chosen, fields[tag + 1], row);
    out_.end_struct();
  }

  void write_collection(const Node& node, const Vector& elements, ListEntry list) {
    out_.collection(node.wire, {node.children.front().wire, node.children.back().wire, list.length});
    for (size_t i = list.offset; i < list.offset + list.length; ++i) {
      if (node.wire == WireType::map) {
        write(node.children[0], elements.children()[0], elements.slot(i));
        write(node.children[1], elements.children()[1], elements.slot(i));
      } else {
        write(node.children[0], elements, i);
      }
    }
  }

  WireWriter out_;
};

}  // namespace

void decode_record(const Schema& schema, std::string_view record, std::span<VectorBuilder* const> columns) {
  RecordDecoder(schema.protocol, record).read_row(schema.row, columns);
}

void encode_record(const Schema& schema, const Batch& batch, size_t row, std::string& out) {
  RecordEncoder(schema.protocol, out).write_fields(schema.row, batch.columns, row);
}

}  // namespace hq::thrift
