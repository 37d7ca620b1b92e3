#include "serde/avro/schema.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/ascii.hpp"
#include "core/calendar.hpp"
#include "core/text_conversion.hpp"
#include "core/utf8.hpp"
#include "serde/avro/binary.hpp"

namespace hq::avro {
namespace {

using Json = nlohmann::json;

/// Everything that walks a schema recurses, and sees a named type again wherever it is used.
constexpr int most_schema_levels = 200;
constexpr size_t most_schema_nodes = 200'000;

/// Before any of it is built. The parser's own callback would take time quadratic in the fields of a record.
void check_json_depth(std::string_view text) {
  int depth = 0;
  for (size_t at = 0; at < text.size(); ++at) {
    const std::string_view rest = text.substr(at);
    if (rest.starts_with('"')) {
      for (++at; at < text.size() && text[at] != '"'; ++at) {
        at += text[at] == '\\' ? 1 : 0;
      }
    } else if (rest.starts_with("//")) {
      at = std::min(text.find_first_of("\r\n", at), text.size());
    } else if (rest.starts_with("/*")) {
      at = std::min(text.find("*/", at + 2), text.size()) + 1;
    } else if (rest[0] == ']' || rest[0] == '}') {
      --depth;
    } else if ((rest[0] == '[' || rest[0] == '{') && ++depth > 4 * most_schema_levels) {
      throw execution_error("the schema is nested too deeply");
    }
  }
}

Json parse_json(std::string_view text) {
  check_json_depth(text);
  try {
    return Json::parse(text, nullptr, /*allow_exceptions=*/true, /*ignore_comments=*/true);
  } catch (const Json::exception& cause) {
    const std::string_view message = cause.what();
    throw execution_error(
        fmt::format("the schema is not JSON: {}", message.substr(message.find(']') + 2, 200)));
  }
}

/// Null if there is none.
const Json& member(const Json& object, const char* key) {
  static const Json none;
  const auto found = object.find(key);
  return found == object.end() ? none : *found;
}

const Json& required(const Json& object, const char* key, bool (Json::*is_right)() const noexcept = nullptr) {
  const Json& value = member(object, key);
  if (value.is_null() || (is_right != nullptr && !(value.*is_right)())) {
    throw execution_error(
        fmt::format("the schema lacks a valid \"{}\" in {}", key, first_characters(object.dump(), 80)));
  }
  return value;
}

std::string text_of(const Json& value) {
  return value.is_string() ? value.get<std::string>() : "";
}

std::vector<std::string> texts_of(const Json& array) {
  std::vector<std::string> texts;
  std::ranges::transform(array, std::back_inserter(texts), text_of);
  return texts;
}

/// Old versions of Hive wrote numbers as strings.
int small_number(const Json& value) {
  const std::string text = value.is_string() ? text_of(value) : value.dump();
  return static_cast<int>(parse_integer(text, TypeKind::integer).value_or(0));
}

bool append_default(std::string& out, const Schema& schema, const Json& value);

/// A default's characters stand for bytes.
bool append_default_bytes(std::string& out, const Schema& schema, const Json& value) {
  std::string bytes;
  for (const char32_t code : code_points(text_of(value))) {
    bytes += static_cast<char>(code);
  }
  if (schema.kind == Kind::bytes) {
    append_count(out, bytes.size());
  }
  out += bytes;
  return value.is_string() && (schema.kind == Kind::bytes || bytes.size() == schema.size);
}

bool append_default_items(std::string& out, const Schema& schema, const Json& value) {
  const bool is_map = schema.kind == Kind::map;
  if (is_map ? !value.is_object() : !value.is_array()) {
    return false;
  }
  for (auto item = value.begin(); item != value.end(); ++item) {
    append_count(out, 1);
    if (is_map) {
      append_sized(out, item.key());
    }
    if (!append_default(out, *schema.children[0], *item)) {
      return false;
    }
  }
  append_count(out, 0);
  return true;
}

bool append_default_record(std::string& out, const Schema& schema, const Json& value) {
  return value.is_object() && std::ranges::all_of(schema.fields, [&](const SchemaField& field) {
           if (!value.contains(field.name) && field.default_value) {
             out += *field.default_value;
             return true;
           }
           return append_default(out, *field.schema, member(value, field.name.c_str()));
         });
}

/// The specification wants the first branch, but many schemas mean another, and Hive does not check.
bool append_default_branch(std::string& out, const Schema& schema, const Json& value) {
  const size_t start = out.size();
  for (size_t branch = 0; branch < schema.children.size(); ++branch) {
    out.resize(start);
    append_count(out, branch);
    if (append_default(out, *schema.children[branch], value)) {
      return true;
    }
  }
  return false;
}

/// False if the value does not fit.
bool append_default(std::string& out, const Schema& schema, const Json& value) {
  const double real = value.is_number() ? value.get<double>() : 0;
  switch (schema.kind) {
    case Kind::null:
      return value.is_null();
    case Kind::boolean:
      out += value == true ? '\1' : '\0';
      return value.is_boolean();
    case Kind::int32:
    case Kind::int64:
      append_number(out, value.is_number_integer() ? value.get<int64_t>() : 0);
      return value.is_number_integer();
    case Kind::float32:
      append_real(out, static_cast<float>(real));
      return value.is_number();
    case Kind::float64:
      append_real(out, real);
      return value.is_number();
    case Kind::string:
      append_sized(out, text_of(value));
      return value.is_string();
    case Kind::bytes:
    case Kind::fixed:
      return append_default_bytes(out, schema, value);
    case Kind::enumeration: {
      const auto symbol = std::ranges::find(schema.symbols, text_of(value));
      append_number(out, symbol - schema.symbols.begin());
      return symbol != schema.symbols.end();
    }
    case Kind::array:
    case Kind::map:
      return append_default_items(out, schema, value);
    case Kind::record:
      return append_default_record(out, schema, value);
    case Kind::union_type:
      return append_default_branch(out, schema, value);
  }
  return false;
}

Type type_of_union(const Schema& schema) {
  std::vector<Type> types;
  for (const size_t branch : schema.alternatives()) {
    types.push_back(schema.children[branch]->type);
  }
  if (types.empty()) {
    return TypeKind::null;
  }
  return types.size() == 1 && schema.null_branch() ? types[0] : Type::union_of(types);
}

Type plain_type_of(const Schema& schema) {
  static constexpr std::array primitives = {TypeKind::null,   TypeKind::boolean, TypeKind::integer,
                                            TypeKind::bigint, TypeKind::float32, TypeKind::float64,
                                            TypeKind::binary, TypeKind::string};
  switch (schema.kind) {
    case Kind::record: {
      std::vector<Field> fields;
      for (const SchemaField& field : schema.fields) {
        fields.push_back({to_lower(field.name), field.schema->type});
      }
      return Type::structure(std::move(fields));
    }
    case Kind::enumeration:
      return TypeKind::string;
    case Kind::array:
      return Type::array(schema.children[0]->type);
    case Kind::map:
      return Type::map(TypeKind::string, schema.children[0]->type);
    case Kind::fixed:
      return TypeKind::binary;
    case Kind::union_type:
      return type_of_union(schema);
    default:
      return primitives[static_cast<size_t>(schema.kind)];
  }
}

class SchemaParser {
 public:
  explicit SchemaParser(LogicalTypes logical_types)
      : all_logical_types_(logical_types == LogicalTypes::all) {}

  SchemaPtr parse(const Json& json, const std::string& space, int level) {
    count(1, level);
    if (json.is_array()) {
      return parse_union(json, space, level);
    }
    const Json& type = json.is_object() ? required(json, "type") : json;
    if (!type.is_string() && json.is_object()) {
      return parse(type, space, level + 1);
    }
    const std::string word = text_of(type);
    Schema schema{.kind = static_cast<Kind>(std::ranges::find(kind_names, word) - kind_names.begin())};
    if (schema.kind >= (json.is_object() ? Kind::union_type : Kind::record)) {
      return find_named(word, space, level);
    }
    if (schema.kind == Kind::array || schema.kind == Kind::map) {
      schema.children = {
          parse(required(json, schema.kind == Kind::map ? "values" : "items"), space, level + 1)};
    } else if (schema.kind >= Kind::record) {
      return parse_named(std::move(schema), json, space, level);
    }
    return finish(std::move(schema), json);
  }

 private:
  struct Named {
    /// Null while its fields are being read.
    SchemaPtr schema;
    size_t nodes = 0;
    int levels = 0;
  };

  void count(size_t nodes, int level) {
    nodes_ += nodes;
    deepest_ = std::max(deepest_, level);
    if (nodes_ > most_schema_nodes || level > most_schema_levels) {
      throw execution_error("the schema is too large, or nested too deeply");
    }
  }

  SchemaPtr find_named(const std::string& name, const std::string& space, int level) {
    auto found = named_.find(name.find('.') == std::string::npos ? space + '.' + name : name);
    found = found == named_.end() ? named_.find('.' + name) : found;
    if (found == named_.end()) {
      throw execution_error(fmt::format("the schema uses the unknown type \"{}\"", name));
    }
    if (!found->second.schema) {
      throw execution_error(fmt::format("the record {} contains itself, which no type of Hive's can", name));
    }
    count(found->second.nodes, level + found->second.levels);
    return found->second.schema;
  }

  SchemaPtr parse_named(Schema schema, const Json& json, std::string space, int level) {
    schema.name = text_of(required(json, "name", &Json::is_string));
    if (const size_t dot = schema.name.rfind('.'); dot != std::string::npos) {
      space = schema.name.substr(0, dot);
      schema.name.erase(0, dot + 1);
    } else if (member(json, "namespace").is_string()) {
      space = text_of(member(json, "namespace"));
    }
    Named& named = named_[space + '.' + schema.name];
    const size_t nodes_before = nodes_;
    const int deepest_before = std::exchange(deepest_, level);
    if (schema.kind == Kind::enumeration) {
      schema.symbols = texts_of(required(json, "symbols", &Json::is_array));
    } else if (schema.kind == Kind::fixed) {
      schema.size = required(json, "size", &Json::is_number_unsigned).get<size_t>();
    } else {
      for (const Json& field : required(json, "fields", &Json::is_array)) {
        schema.fields.push_back(parse_field(field, space, level));
      }
    }
    named = {finish(std::move(schema), json), nodes_ - nodes_before, deepest_ - level};
    deepest_ = std::max(deepest_, deepest_before);
    return named.schema;
  }

  SchemaField parse_field(const Json& json, const std::string& space, int level) {
    SchemaField field{.name = text_of(required(json, "name", &Json::is_string)),
                      .schema = parse(required(json, "type"), space, level + 1),
                      .doc = text_of(member(json, "doc")),
                      .aliases = texts_of(member(json, "aliases"))};
    if (std::string bytes;
        json.contains("default") && append_default(bytes, *field.schema, member(json, "default"))) {
      field.default_value = std::move(bytes);
    }
    return field;
  }

  SchemaPtr parse_union(const Json& branches, const std::string& space, int level) {
    Schema schema{.kind = Kind::union_type};
    for (const Json& branch : branches) {
      schema.children.push_back(parse(branch, space, level + 1));
      if (schema.children.back()->kind == Kind::union_type) {
        throw execution_error("the schema has a union directly within a union");
      }
    }
    if (schema.alternatives().size() > INT8_MAX) {
      throw execution_error("the schema has a union with more branches than a uniontype can have");
    }
    return finish(std::move(schema), {});
  }

  SchemaPtr finish(Schema schema, const Json& json) const {
    schema.type = plain_type_of(schema);
    if (schema.kind == Kind::boolean) {
      schema.size = 1;
    } else if (schema.type.is_floating()) {
      schema.size = schema.type.is(TypeKind::float32) ? sizeof(float) : sizeof(double);
    }
    apply_logical_type(schema, to_lower(text_of(member(json, "logicalType"))), json);
    return std::make_shared<const Schema>(std::move(schema));
  }

  void apply_logical_type(Schema& schema, std::string_view logical, const Json& json) const {
    if (logical == "decimal" && (schema.kind == Kind::bytes || schema.kind == Kind::fixed)) {
      const int precision = small_number(member(json, "precision"));
      const int scale = std::clamp(small_number(member(json, "scale")), 0, 1000);
      schema.scale = scale;
      const bool fits = precision >= std::max(scale, 1) && precision <= Type::max_precision;
      if (fits && (schema.kind == Kind::bytes || all_logical_types_)) {
        schema.type = Type::decimal(precision, scale);
      }
    } else if (schema.kind == Kind::string && (logical == "char" || logical == "varchar")) {
      const int length = small_number(member(json, "maxLength"));
      schema.type = logical == "char" ? Type::character(length) : Type::varchar(length);
    } else if (schema.kind == Kind::int32 && logical == "date") {
      schema.type = TypeKind::date;
    } else if (schema.kind == Kind::int64 && logical.find("timestamp-") != std::string_view::npos) {
      schema.time_unit = logical.ends_with("millis")   ? nanos_per_milli
                         : logical.ends_with("micros") ? 1000
                                                       : 1;
      schema.is_instant = !logical.starts_with("local-");
      if (logical == "timestamp-millis" || all_logical_types_) {
        schema.type = TypeKind::timestamp;
      }
    }
  }

  bool all_logical_types_;
  std::map<std::string, Named> named_;
  size_t nodes_ = 0;
  int deepest_ = 0;
};

}  // namespace

std::optional<size_t> Schema::null_branch() const {
  const auto found = std::ranges::find(children, Kind::null, &Schema::kind);
  return kind != Kind::union_type || found == children.end()
             ? std::nullopt
             : std::optional<size_t>(found - children.begin());
}

std::vector<size_t> Schema::alternatives() const {
  std::vector<size_t> branches;
  for (size_t branch = 0; branch < children.size(); ++branch) {
    if (children[branch]->kind != Kind::null) {
      branches.push_back(branch);
    }
  }
  return branches;
}

SchemaPtr parse_schema(std::string_view json, LogicalTypes logical_types) {
  SchemaPtr schema = SchemaParser(logical_types).parse(parse_json(json), "", 0);
  if (schema->kind != Kind::record) {
    throw execution_error(
        fmt::format("the schema is of type {}, but rows need a record", schema->kind_name()));
  }
  return schema;
}

std::string compact_schema(std::string_view json) {
  return parse_json(json).dump();
}

}  // namespace hq::avro
