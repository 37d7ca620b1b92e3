#include <fmt/core.h>

#include <cmath>
#include <limits>
#include <memory>
#include <pugixml.hpp>

#include "core/functions/adapter.hpp"
#include "core/functions/strings/families.hpp"

namespace hq {
namespace {

using Text = std::string_view;

bool names_a_prefix(std::string path) {
  for (size_t axis = path.find("::"); axis != std::string::npos; axis = path.find("::", axis)) {
    path.erase(axis, 2);
  }
  char quote = 0;
  for (const char c : path) {
    if (c == quote || (quote == 0 && (c == '\'' || c == '"'))) {
      quote = quote == 0 ? c : '\0';
    } else if (quote == 0 && c == ':') {
      return true;
    }
  }
  return false;
}

/// Hive matches elements by their local names.
class PrefixRemover final : public pugi::xml_tree_walker {
 public:
  bool for_each(pugi::xml_node& node) override {
    if (const size_t colon = Text(node.name()).find(':'); colon != Text::npos) {
      node.set_name(std::string(node.name() + colon + 1).c_str());
    }
    return true;
  }
};

/// Applies paths to documents. It reads no external entity and no DTD.
class XPathReader {
 public:
  /// Nothing if either text is empty.
  template <class Read>
  auto read(Text xml, Text path, Read read_result) {
    using Result = std::optional<decltype(read_result(*query_, pugi::xml_node()))>;
    if (xml.empty() || path.empty()) {
      return Result();
    }
    compile(path);
    pugi::xml_document document;
    load(document, xml);
    return Result(read_result(*query_, document));
  }

 private:
  void compile(Text path) {
    if (path == path_) {
      return;
    }
    try {
      query_ = std::make_shared<const pugi::xpath_query>(std::string(path).c_str());
    } catch (const pugi::xpath_exception& error) {
      throw execution_error(fmt::format("'{}' is not a valid XPath expression: {}", path, error.what()));
    }
    path_ = path;
    keeps_prefixes_ = names_a_prefix(path_);
  }

  void load(pugi::xml_document& document, Text xml) const {
    constexpr unsigned options =
        pugi::parse_default | pugi::parse_ws_pcdata | pugi::parse_comments | pugi::parse_pi;
    constexpr size_t quoted_bytes = 60;
    const pugi::xml_parse_result parsed =
        document.load_buffer(xml.data(), xml.size(), options, pugi::encoding_utf8);
    if (!parsed) {
      throw execution_error(fmt::format("Invalid XML at byte {} of the value that starts '{}': {}",
                                        parsed.offset, xml.substr(0, quoted_bytes), parsed.description()));
    }
    if (!keeps_prefixes_) {
      PrefixRemover remover;
      document.traverse(remover);
    }
  }

  std::string path_;
  std::shared_ptr<const pugi::xpath_query> query_;
  bool keeps_prefixes_ = false;
};

/// Elements have no value of their own, and are left out.
Value::Values node_values(const pugi::xpath_query& query, pugi::xml_node document) {
  if (query.return_type() != pugi::xpath_type_node_set) {
    throw execution_error("xpath needs a path that selects nodes; xpath_string takes any expression");
  }
  pugi::xpath_node_set nodes = query.evaluate_node_set(document);
  nodes.sort();
  Value::Values values;
  for (const pugi::xpath_node& node : nodes) {
    if (node.attribute()) {
      values.emplace_back(node.attribute().value());
    } else if (node.node().type() != pugi::node_element && node.node().type() != pugi::node_document) {
      values.emplace_back(node.node().value());
    }
  }
  return values;
}

double number_of(const pugi::xpath_query& query, pugi::xml_node document) {
  return query.evaluate_number(document);
}

/// Java's cast: NaN is 0, and what is out of range is the nearest limit.
template <class Integer>
int64_t integer_of(const pugi::xpath_query& query, pugi::xml_node document) {
  using Limits = std::numeric_limits<Integer>;
  const double number = query.evaluate_number(document);
  if (std::isnan(number)) {
    return 0;
  }
  if (std::abs(number) >= static_cast<double>(Limits::max()) + 1) {
    return number > 0 ? Limits::max() : Limits::min();
  }
  return static_cast<Integer>(number);
}

template <class Result>
void add_reader(FunctionRegistry& registry, std::vector<std::string> names, const Type& type,
                Result (*read)(const pugi::xpath_query&, pugi::xml_node)) {
  std::string usage = names[0] + "(xml, path)";
  add_scalar(
      registry,
      {std::move(names), std::move(usage),
       fmt::format("The value of an XPath expression, as {}.", type.name())},
      {{TypeKind::string, TypeKind::string}, type},
      [read, reader = XPathReader()](Text xml, Text path) mutable { return reader.read(xml, path, read); });
}

}  // namespace

void add_xpath_functions(FunctionRegistry& registry) {
  const Type texts = Type::array(TypeKind::string);
  const auto select = [reader = XPathReader()](std::span<const Value> arguments) mutable {
    return Value(reader.read(arguments[0].as_string(), arguments[1].as_string(), node_values)
                     .value_or(Value::Values()));
  };
  add_kernel(registry,
             {{"xpath"},
              "xpath(xml, path)",
              "The text nodes and attribute values that an XPath selects.",
              true,
              true},
             {{TypeKind::string, TypeKind::string}, texts}, value_kernel(texts, select));
  add_reader<std::string>(
      registry, {"xpath_string"}, TypeKind::string,
      [](const pugi::xpath_query& query, pugi::xml_node xml) { return query.evaluate_string(xml); });
  add_reader<bool>(
      registry, {"xpath_boolean"}, TypeKind::boolean,
      [](const pugi::xpath_query& query, pugi::xml_node xml) { return query.evaluate_boolean(xml); });
  add_reader(registry, {"xpath_double", "xpath_number"}, TypeKind::float64, number_of);
  add_reader(registry, {"xpath_float"}, TypeKind::float32, number_of);
  add_reader(registry, {"xpath_long"}, TypeKind::bigint, integer_of<int64_t>);
  add_reader(registry, {"xpath_int"}, TypeKind::integer, integer_of<int32_t>);
  add_reader(registry, {"xpath_short"}, TypeKind::smallint, integer_of<int32_t>);
}

}  // namespace hq
