#include <fmt/core.h>

#include <memory>

#include "core/functions/adapter.hpp"
#include "core/functions/strings/families.hpp"
#include "core/functions/strings/json_path.hpp"
#include "core/functions/strings/tuple.hpp"

namespace hq {
namespace {

// Jobs call get_json_object dozens of times on one column. A task makes those calls one after the other on
// one thread, so they find the same index here; it is freed with the kernels that hold it.
std::shared_ptr<const JsonIndex> shared_index(const Vector& documents) {
  thread_local std::weak_ptr<const JsonIndex> latest;
  std::shared_ptr<const JsonIndex> index = latest.lock();
  if (!index || !index->covers(documents)) {
    index = std::make_shared<const JsonIndex>(documents);
    latest = index;
  }
  return index;
}

class GetJsonObject {
 public:
  Vector operator()(std::span<const Vector> arguments, size_t rows) {
    index_.reset();
    index_ = shared_index(arguments[0]);
    VectorBuilder result(TypeKind::string, rows);
    for (size_t row = 0; row < rows; ++row) {
      if (arguments[1].is_null(row)) {
        result.add_null();
        continue;
      }
      if (row == 0 || !arguments[1].is_constant()) {
        use_path(arguments[1].at<StringRef>(row).view());
      }
      const std::optional<JsonNode> root = index_->root(row);
      const std::optional<std::string_view> found = root ? path_.follow(*root) : std::nullopt;
      found ? result.add_string(*found) : result.add_null();
    }
    return result.finish();
  }

 private:
  void use_path(std::string_view path) {
    if (path != path_.text()) {
      path_ = JsonPath(path);
    }
  }

  std::shared_ptr<const JsonIndex> index_;
  JsonPath path_;
};

BoundScalar bind_get_json_object(const CallSite& site) {
  BoundScalar bound =
      bind_signature(site, {{TypeKind::string, TypeKind::string}, TypeKind::string}, GetJsonObject());
  const Expr& path = *site.arguments[1];
  if (path.type.is_text() && !path.value.is_null() && !JsonPath(path.value.as_string()).is_well_formed()) {
    site.context.warnings.add(
        {.text = fmt::format(
             "get_json_object does not understand all of the path '{}'. It knows $, .key, [3] and "
             "[*], and keys of ASCII letters, digits, spaces, _, - and :. json_tuple takes any key",
             path.value.as_string())});
  }
  return bound;
}

void read_members(std::span<const Vector> arguments, size_t rows, std::span<VectorBuilder> columns) {
  const JsonIndex index(arguments[0]);
  std::string scratch;
  for (size_t row = 0; row < rows; ++row) {
    const std::optional<JsonNode> root = index.root(row);
    for (size_t i = 0; i < columns.size(); ++i) {
      const Vector& keys = arguments[i + 1];
      const std::optional<JsonNode> member =
          root && !keys.is_null(row) ? root->member(keys.at<StringRef>(row).view()) : std::nullopt;
      member && member->kind() != JsonKind::null ? columns[i].add_string(member->text(scratch))
                                                 : columns[i].add_null();
    }
  }
}

}  // namespace

void add_json_functions(FunctionRegistry& registry) {
  registry.add(
      ScalarFunction{{{"get_json_object"},
                      "get_json_object(json, path)",
                      "What a path such as $.items[0].name leads to; NULL if nothing, or for invalid JSON.",
                      true,
                      true},
                     bind_get_json_object});
  registry.add(TableFunction{
      {{"json_tuple"}, "json_tuple(json, key, ...)", "One row with the value of each key of a JSON object."},
      [](const CallSite& site) { return bind_tuple(site, read_members); }});
}

}  // namespace hq
