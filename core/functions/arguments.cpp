#include "core/functions/arguments.hpp"

#include <fmt/core.h>

#include "core/functions/coercion.hpp"

namespace hq {
namespace {

std::string arguments_phrase(size_t count) {
  return fmt::format("{} argument{}", count, count == 1 ? "" : "s");
}

bool is_point_in_time(const Type& type) {
  return type.kind() >= TypeKind::date && type.kind() <= TypeKind::timestamp_local;
}

}  // namespace

void require_argument_count(const CallSite& site, size_t count) {
  require_argument_count(site, count, count);
}

void require_argument_count(const CallSite& site, size_t least, size_t most) {
  const size_t given = site.arguments.size();
  if (given >= least && given <= most) {
    return;
  }
  std::string wanted = arguments_phrase(least);
  if (most == any_number) {
    wanted = "at least " + wanted;
  } else if (most != least) {
    wanted = fmt::format("{} {} {} arguments", least, most == least + 1 ? "or" : "to", most);
  }
  throw semantic_error(ErrorCode::invalid_argument_length,
                       fmt::format("'{}' takes {}, but got {}", site.name, wanted, given));
}

Error argument_type_error(const CallSite& site, size_t index, std::string_view expected) {
  return semantic_error(ErrorCode::invalid_argument_type,
                        fmt::format("Argument {} of '{}' must be {}, but it is {}", index + 1, site.name,
                                    expected, site.arguments[index]->type.name()));
}

bool can_pass_as(const Type& from, const Type& to) {
  if (converts_implicitly(from, to)) {
    return true;
  }
  if (to.is_text()) {
    return from.is_primitive() && !from.is(TypeKind::binary);
  }
  if (is_point_in_time(to)) {
    return from.is_text() || is_point_in_time(from);
  }
  return to.is(TypeKind::binary) && from.is_text();
}

void require_passable(const CallSite& site, size_t index, const Type& parameter) {
  if (!can_pass_as(site.arguments[index]->type, parameter)) {
    throw argument_type_error(site, index, parameter.name());
  }
}

const Type& require_primitive(const CallSite& site, size_t index) {
  const Type& type = site.arguments[index]->type;
  if (!type.is_primitive()) {
    throw argument_type_error(site, index, "of a primitive type");
  }
  return type;
}

const Type& require_kind(const CallSite& site, size_t index, TypeKind kind) {
  const Type& type = site.arguments[index]->type;
  if (type.is(kind)) {
    return type;
  }
  switch (kind) {
    case TypeKind::array:
      throw argument_type_error(site, index, "an array");
    case TypeKind::map:
      throw argument_type_error(site, index, "a map");
    case TypeKind::structure:
      throw argument_type_error(site, index, "a struct");
    case TypeKind::union_type:
      throw argument_type_error(site, index, "a union");
    case TypeKind::decimal:
      throw argument_type_error(site, index, "a decimal");
    default:
      throw argument_type_error(site, index, Type(kind).name());
  }
}

const Value& require_constant(const CallSite& site, size_t index) {
  if (!site.arguments[index]->is_constant()) {
    throw semantic_error(ErrorCode::invalid_argument_type,
                         fmt::format("Argument {} of '{}' must be a constant", index + 1, site.name));
  }
  return site.arguments[index]->value;
}

std::vector<Type> argument_types(const CallSite& site) {
  std::vector<Type> types;
  types.reserve(site.arguments.size());
  for (const ExprPtr& argument : site.arguments) {
    types.push_back(argument->type);
  }
  return types;
}

}  // namespace hq
