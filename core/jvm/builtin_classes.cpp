#include <algorithm>

#include "core/jvm/java_functions.hpp"

namespace hq {
namespace {

struct PortedClass {
  /// From `org.apache.hadoop.hive.ql.udf.` on.
  std::string_view name;
  std::string_view function;
};

constexpr std::string_view udf_package = "org.apache.hadoop.hive.ql.udf.";

constexpr PortedClass ported_classes[] = {
    {"generic.GenericUDFUpper", "upper"},
};

}  // namespace

std::string_view builtin_for_class(std::string_view class_name, const Settings& settings) {
  if (!class_name.starts_with(udf_package) || settings.boolean("hq.java.force")) {
    return {};
  }
  const auto* found =
      std::ranges::find(ported_classes, class_name.substr(udf_package.size()), &PortedClass::name);
  return found == std::ranges::end(ported_classes) ? std::string_view() : found->function;
}

}  // namespace hq
