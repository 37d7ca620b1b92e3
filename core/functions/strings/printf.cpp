#include "core/functions/arguments.hpp"
#include "core/functions/strings/families.hpp"
#include "core/functions/strings/java_format.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

BoundScalar bind_printf(const CallSite& site) {
  require_argument_count(site, 1, any_number);
  if (const Type& format = site.arguments[0]->type; !format.is_text() && !format.is(TypeKind::null)) {
    throw argument_type_error(site, 0, "a string");
  }
  std::vector<Type> parameters = {TypeKind::string};
  TimeZone zone;
  for (size_t i = 1; i < site.arguments.size(); ++i) {
    const Type& type = require_primitive(site, i);
    parameters.push_back(type.is(TypeKind::decimal) ? TypeKind::float64 : type);
    if (type.is(TypeKind::timestamp_local)) {
      zone = TimeZone::of_session(site.context.settings);
    }
  }
  return {parameters, TypeKind::string, [zone](std::span<const Vector> arguments, size_t rows) {
            VectorBuilder results(TypeKind::string, rows);
            std::string text;
            for (size_t row = 0; row < rows; ++row) {
              if (arguments[0].is_null(row)) {
                results.add_null();
                continue;
              }
              text.clear();
              append_java_format(text, arguments[0].at<StringRef>(row).view(), arguments.subspan(1), row,
                                 zone);
              require_result_size("printf", text.size());
              results.add_string(text);
            }
            return results.finish();
          }};
}

}  // namespace

void add_printf(FunctionRegistry& registry) {
  registry.add(ScalarFunction{
      {{"printf"}, "printf(format, value, ...)", "The values in a format of Java's, such as '%s: %,.2f'."},
      bind_printf});
}

}  // namespace hq
