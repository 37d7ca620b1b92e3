#include "parser/actions/types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <string>
#include <string_view>
#include <utility>

#include "core/ascii.hpp"
#include "core/spelling.hpp"
#include "parser/actions/context.hpp"
#include "parser/token_values.hpp"

namespace hq::syntax {
namespace {

struct TypeName {
  std::string_view name;
  TypeKind kind;
  /// How to write a type that takes parameters.
  std::string_view example;
};

constexpr auto type_names = std::to_array<TypeName>({
    {"void", TypeKind::null},
    {"boolean", TypeKind::boolean},
    {"tinyint", TypeKind::tinyint},
    {"smallint", TypeKind::smallint},
    {"int", TypeKind::integer},
    {"integer", TypeKind::integer},
    {"bigint", TypeKind::bigint},
    {"float", TypeKind::float32},
    {"double", TypeKind::float64},
    {"decimal", TypeKind::decimal, "decimal(10,2)"},
    {"dec", TypeKind::decimal, "decimal(10,2)"},
    {"numeric", TypeKind::decimal, "numeric(10,2)"},
    {"string", TypeKind::string},
    {"varchar", TypeKind::varchar, "varchar(20)"},
    {"char", TypeKind::character, "char(20)"},
    {"binary", TypeKind::binary},
    {"date", TypeKind::date},
    {"timestamp", TypeKind::timestamp},
    {"timestamplocaltz", TypeKind::timestamp_local},
    {"interval_year_month", TypeKind::interval_year_month},
    {"interval_day_time", TypeKind::interval_day_time},
    {"array", TypeKind::array, "array<int>"},
    {"map", TypeKind::map, "map<string,int>"},
    {"struct", TypeKind::structure, "struct<a:int,b:string>"},
    {"uniontype", TypeKind::union_type, "uniontype<int,string>"},
});

const TypeName& find_type(const Token& token) {
  for (const TypeName& type : type_names) {
    if (token.is_word(type.name)) {
      return type;
    }
  }
  const std::string advice =
      token.is_word("datetime") ? " Use TIMESTAMP." : did_you_mean(token.text(), type_words());
  throw parse_error(fmt::format("Unknown type '{}'.{}", token.text(), advice), token.range());
}

Error wrong_parameters(const Token& token) {
  const TypeName& type = find_type(token);
  return parse_error(fmt::format("The type {} is written as in: {}", to_upper(type.name),
                                 type.example.empty() ? type.name : type.example),
                     token.range());
}

int parameter(const Token& token, int otherwise) {
  if (token.length == 0) {
    return otherwise;
  }
  return static_cast<int>(std::min<int64_t>(integer_of(token), std::numeric_limits<int>::max()));
}

}  // namespace

std::vector<std::string> type_words() {
  std::vector<std::string> words;
  for (const TypeName& type : type_names) {
    words.emplace_back(type.name);
  }
  return words;
}

Type primitive_type(const Token& name, const Token& size, const Token& scale) {
  constexpr int default_precision = 10;
  const TypeName& type = find_type(name);
  try {
    if (type.kind == TypeKind::decimal) {
      return Type::decimal(parameter(size, default_precision), parameter(scale, 0));
    }
    if (type.kind == TypeKind::varchar && size.length > 0 && scale.length == 0) {
      return Type::varchar(parameter(size, 0));
    }
    if (type.kind == TypeKind::character && size.length > 0 && scale.length == 0) {
      return Type::character(parameter(size, 0));
    }
  } catch (const Error& error) {
    throw error.at(name.range());
  }
  if (!type.example.empty() || size.length > 0) {
    throw wrong_parameters(name);
  }
  return type.kind;
}

Type two_word_type(const Token& name) {
  if (find_type(name).kind != TypeKind::float64) {
    throw wrong_parameters(name);
  }
  return TypeKind::float64;
}

Type local_time_zone_type(const Token& name) {
  if (find_type(name).kind != TypeKind::timestamp) {
    throw wrong_parameters(name);
  }
  return TypeKind::timestamp_local;
}

Type container_type(const Token& name, const std::vector<Type>& arguments) {
  const TypeKind kind = find_type(name).kind;
  if (kind == TypeKind::array && arguments.size() == 1) {
    return Type::array(arguments[0]);
  }
  if (kind == TypeKind::map && arguments.size() == 2) {
    if (!arguments[0].is_primitive()) {
      throw parse_error("A map's key must be of a primitive type", name.range());
    }
    return Type::map(arguments[0], arguments[1]);
  }
  if (kind == TypeKind::union_type) {
    return Type::union_of(arguments);
  }
  throw wrong_parameters(name);
}

Type struct_type(const Token& name, std::vector<Field> fields) {
  if (find_type(name).kind != TypeKind::structure) {
    throw wrong_parameters(name);
  }
  return Type::structure(std::move(fields));
}

}  // namespace hq::syntax
