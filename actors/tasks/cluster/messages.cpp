#include "actors/tasks/cluster/messages.hpp"

#include <cstring>
#include <unordered_map>
#include <utility>

#include "actors/tasks/cluster/members.hpp"
#include "actors/tasks/operators/column_places.hpp"
#include "actors/tasks/shuffle/batch_bytes.hpp"
#include "core/batch_builder.hpp"

namespace hq {
namespace {

template <class Scalar>
concept PlainScalar =
    std::is_arithmetic_v<Scalar> || std::is_enum_v<Scalar> || std::is_same_v<Scalar, Int128>;

class MessageWriter {
 public:
  std::string bytes;
  std::set<std::string> functions;

  template <class Any>
  void put(const Any& value) {
    if constexpr (PlainScalar<Any>) {
      bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
    } else {
      if constexpr (requires { value.function; }) {
        functions.insert(value.function);
      }
      std::apply([this](const auto&... member) { (put(member), ...); }, members_of(value));
    }
  }

  void put(const std::string& text) {
    put(text.size());
    bytes += text;
  }

  template <class Item>
  void put(const std::vector<Item>& items) {
    put(items.size());
    for (const Item& item : items) {
      put(item);
    }
  }

  template <class Mapped, class Order>
  void put(const std::map<std::string, Mapped, Order>& map) {
    put(map.size());
    for (const auto& [key, value] : map) {
      put(key);
      put(value);
    }
  }

  template <class Held>
  void put(const std::optional<Held>& optional) {
    put(optional.has_value());
    if (optional) {
      put(*optional);
    }
  }

  void put(const PhysicalOperator& op) {
    put(op.index());
    std::visit([this](const auto& held) { put(held); }, op);
  }

  /// What is shared stays so: its number, from 1 on, and the first time its content.
  template <class Held>
  void put(const std::shared_ptr<const Held>& pointer) {
    if (!pointer) {
      return put(size_t{0});
    }
    const auto [entry, is_new] = numbers_.try_emplace(pointer.get(), numbers_.size() + 1);
    put(entry->second);
    if (is_new) {
      put(*pointer);
    }
  }

  void put(const std::shared_ptr<const AcidFile>& acid) {
    if (acid) {
      throw unsupported("Reading the folders of Hive's transactions on Spark");
    }
  }

  void put(const Type& type) {
    put(type.kind());
    put(type.is(TypeKind::decimal) ? type.precision() : type.length());
    put(type.scale());
    put(std::vector(type.fields().begin(), type.fields().end()));
  }

  void put(const Expr& expr) {
    put(expr.kind);
    put(expr.type);
    put(expr.column);
    put(expr.name);
    put_value(expr.value, expr.type);
    put(expr.arguments);
    if (expr.kind == ExprKind::call) {
      functions.insert(expr.name);
    }
  }

  void put(const Values& values) {
    put(values.columns);
    BatchBuilder flat(types_of(values.columns));
    flat.append(values.rows);
    put(batch_to_bytes(flat.finish()));
  }

 private:
  void put_value(const Value& value, const Type& type) {
    put(value.is_null());
    if (!value.is_null()) {
      VectorBuilder column(type, 1);
      column.add_value(value);
      put(batch_to_bytes({.columns = {column.finish()}, .rows = 1}));
    }
  }

  std::unordered_map<const void*, size_t> numbers_;
};

Type type_of_parts(TypeKind kind, int size, int scale, std::vector<Field> fields) {
  switch (kind) {
    case TypeKind::decimal:
      return Type::decimal(size, scale);
    case TypeKind::varchar:
      return Type::varchar(size);
    case TypeKind::character:
      return Type::character(size);
    case TypeKind::array:
      return Type::array(fields.at(0).type);
    case TypeKind::map:
      return Type::map(fields.at(0).type.fields()[0].type, fields.at(0).type.fields()[1].type);
    case TypeKind::structure:
      return Type::structure(std::move(fields));
    case TypeKind::union_type: {
      std::vector<Type> alternatives;
      for (const Field& field : std::span(fields).subspan(1)) {
        alternatives.push_back(field.type);
      }
      return Type::union_of(alternatives);
    }
    default:
      return kind;
  }
}

class MessageReader {
 public:
  explicit MessageReader(std::string_view bytes) : rest_(bytes) {}

  template <class Any>
  Any next() {
    Any value{};
    get(value);
    return value;
  }

 private:
  std::string_view take(size_t size) {
    if (size > rest_.size()) {
      throw internal_error("A message between hq and its worker is cut off");
    }
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
  }

  template <class Any>
  void get(Any& value) {
    if constexpr (PlainScalar<Any>) {
      std::memcpy(&value, take(sizeof value).data(), sizeof value);
    } else {
      std::apply([this](auto&... member) { (get(member), ...); }, members_of(value));
    }
  }

  void get(std::string& text) { text = take(next<size_t>()); }

  template <class Item>
  void get(std::vector<Item>& items) {
    for (auto count = next<size_t>(); count > 0; --count) {
      items.push_back(next<Item>());
    }
  }

  template <class Mapped, class Order>
  void get(std::map<std::string, Mapped, Order>& map) {
    for (auto count = next<size_t>(); count > 0; --count) {
      get(map[next<std::string>()]);
    }
  }

  template <class Held>
  void get(std::optional<Held>& optional) {
    if (next<bool>()) {
      optional = next<Held>();
    }
  }

  void get(PhysicalOperator& op) { get_alternative(op, next<size_t>()); }

  template <size_t tried = 0>
  void get_alternative(PhysicalOperator& op, size_t index) {
    if (index == tried) {
      op = next<std::variant_alternative_t<tried, PhysicalOperator>>();
    } else if constexpr (tried + 1 < std::variant_size_v<PhysicalOperator>) {
      get_alternative<tried + 1>(op, index);
    }
  }

  template <class Held>
  void get(std::shared_ptr<const Held>& pointer) {
    const auto number = next<size_t>();
    if (number > shared_.size()) {
      shared_.emplace_back();
      auto made = std::make_shared<const Held>(next<Held>());
      shared_.at(number - 1) = std::move(made);
    }
    pointer = number == 0 ? nullptr : std::static_pointer_cast<const Held>(shared_[number - 1]);
  }

  void get(std::shared_ptr<const AcidFile>& /*acid*/) {}

  void get(Type& type) {
    const auto kind = next<TypeKind>();
    const int size = next<int>();
    const int scale = next<int>();
    type = type_of_parts(kind, size, scale, next<std::vector<Field>>());
  }

  void get(Expr& expr) {
    get(expr.kind);
    get(expr.type);
    get(expr.column);
    get(expr.name);
    if (!next<bool>()) {
      expr.value = next_batch({&expr.type, 1}).columns.front().value_at(0);
    }
    get(expr.arguments);
    expr.extent = extent_over(expr.arguments);
  }

  void get(Values& values) {
    get(values.columns);
    values.rows = next_batch(types_of(values.columns));
  }

  Batch next_batch(std::span<const Type> types) {
    return batch_from_bytes(types, std::make_shared<const std::string>(next<std::string>()));
  }

  std::string_view rest_;
  std::vector<std::shared_ptr<const void>> shared_;
};

}  // namespace

template <class Message>
std::string encode_message(const Message& message) {
  MessageWriter writer;
  writer.put(message);
  return std::move(writer.bytes);
}

template <class Message>
Message decode_message(std::string_view bytes) {
  return MessageReader(bytes).next<Message>();
}

template std::string encode_message(const RunPlan&);
template std::string encode_message(const TaskPlan&);
template std::string encode_message(const TaskReport&);
template std::string encode_message(const TaskFailure&);
template RunPlan decode_message(std::string_view);
template TaskPlan decode_message(std::string_view);
template TaskReport decode_message(std::string_view);
template TaskFailure decode_message(std::string_view);

std::set<std::string> functions_in(const TaskDag& dag) {
  MessageWriter writer;
  writer.put(dag.exchanges);
  for (const Stage& stage : dag.stages) {
    writer.put(stage.map);
    writer.put(stage.reduce);
  }
  return std::move(writer.functions);
}

}  // namespace hq
