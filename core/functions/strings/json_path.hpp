#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/functions/strings/json_index.hpp"

namespace hq {

/// A path in Hive's small dialect of JSONPath: `$`, `.key`, `[3]` and `[*]`. A key applied to an array is
/// applied to each element. One thread owns it.
class JsonPath {
 public:
  explicit JsonPath(std::string_view text = {});

  const std::string& text() const { return text_; }
  /// False if Hive ignores a part of the path or finds nothing by it, whatever the document.
  bool is_well_formed() const { return well_formed_; }

  /// What the path leads to, as `JsonNode::text` gives it. Valid until the next call.
  std::optional<std::string_view> follow(JsonNode root);

 private:
  static constexpr size_t every_element = SIZE_MAX;

  struct Step {
    /// Empty in a first step that indexes the root.
    std::string key;
    std::vector<size_t> indices;
  };

  Step parse_step(std::string_view text, bool indexes_root);
  std::optional<std::string_view> follow_through_arrays(JsonNode start, std::span<const Step> steps);
  void apply_key(std::string_view key);
  void apply_index(size_t index);

  std::string text_;
  std::vector<Step> steps_;
  bool can_match_ = false;
  bool well_formed_ = false;

  /// Where the path has led so far: to one value, or to the elements of an array that the path has gathered.
  std::vector<JsonNode> found_;
  bool gathered_ = false;
  std::vector<JsonNode> next_;
  std::string scratch_;
};

}  // namespace hq
