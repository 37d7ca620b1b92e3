#include "core/functions/strings/json_path.hpp"

#include <algorithm>
#include <cctype>
#include <charconv>

#include "core/ascii.hpp"

namespace hq {
namespace {

bool is_key_byte(unsigned char c) {
  return std::isalnum(c) != 0 || std::isspace(c) != 0 || c == '_' || c == '-' || c == ':';
}

}  // namespace

JsonPath::JsonPath(std::string_view text) : text_(text) {
  can_match_ = text == "$" || text.starts_with("$.") || text.starts_with("$[");
  well_formed_ = can_match_;
  if (!can_match_ || text == "$") {
    return;
  }
  text.remove_prefix(text[1] == '.' ? 2 : 1);
  for (const std::string_view step : split(text, '.')) {
    steps_.push_back(parse_step(step, steps_.empty() && step.starts_with('[')));
  }
}

JsonPath::Step JsonPath::parse_step(std::string_view text, bool indexes_root) {
  Step step{{text.begin(), std::find_if_not(text.begin(), text.end(), is_key_byte)}};
  if (step.key.empty() && !indexes_root) {
    can_match_ = false;
    well_formed_ = false;
  }
  text.remove_prefix(step.key.size());
  while (!text.empty()) {
    uint32_t index = 0;
    const auto [end, error] = std::from_chars(text.begin() + 1, text.end(), index);
    if (text.starts_with("[*]")) {
      step.indices.push_back(every_element);
      text.remove_prefix(3);
    } else if (text[0] == '[' && end != text.begin() + 1 && end != text.end() && *end == ']') {
      step.indices.push_back(error == std::errc() ? index : UINT32_MAX);
      text = {end + 1, text.end()};
    } else {
      well_formed_ = false;
      text.remove_prefix(1);
    }
  }
  return step;
}

std::optional<std::string_view> JsonPath::follow(JsonNode root) {
  if (!can_match_ || (!steps_.empty() && steps_[0].key.empty() != (root.kind() == JsonKind::array))) {
    return std::nullopt;
  }
  // Most paths lead through objects alone, and need no list of what they have found.
  std::span<const Step> rest = steps_;
  for (; !rest.empty() && rest[0].indices.empty() && root.kind() == JsonKind::object;
       rest = rest.subspan(1)) {
    const std::optional<JsonNode> member = root.member(rest[0].key);
    if (!member || member->kind() == JsonKind::null) {
      return std::nullopt;
    }
    root = *member;
  }
  return rest.empty() ? root.text(scratch_) : follow_through_arrays(root, rest);
}

std::optional<std::string_view> JsonPath::follow_through_arrays(JsonNode start, std::span<const Step> steps) {
  found_.assign(1, start);
  gathered_ = false;
  for (const Step& step : steps) {
    if (!step.key.empty() && !found_.empty()) {
      apply_key(step.key);
    }
    for (const size_t index : step.indices) {
      apply_index(index);
    }
    gathered_ = step.indices.empty() ? gathered_ : found_.size() > 1;
  }
  if (found_.empty() || (!gathered_ && found_[0].kind() == JsonKind::null)) {
    return std::nullopt;
  }
  if (!gathered_) {
    return found_[0].text(scratch_);
  }
  scratch_.clear();
  append_json_array(scratch_, found_);
  return scratch_;
}

void JsonPath::apply_key(std::string_view key) {
  if (!gathered_ && found_[0].kind() == JsonKind::array) {
    apply_index(every_element);
    gathered_ = true;
  }
  next_.clear();
  for (const JsonNode& node : found_) {
    const std::optional<JsonNode> member = node.member(key);
    if (member && gathered_ && member->kind() == JsonKind::array) {
      member->append_elements(next_);
    } else if (member && member->kind() != JsonKind::null) {
      next_.push_back(*member);
    }
  }
  found_.swap(next_);
}

/// Leaves values that further indices apply to one by one.
void JsonPath::apply_index(size_t index) {
  const auto keep_one_since = [index](std::vector<JsonNode>& nodes, size_t start) {
    if (index == every_element) {
      return;
    }
    const bool exists = index < nodes.size() - start;
    if (exists) {
      nodes[start] = nodes[start + index];
    }
    nodes.erase(nodes.begin() + static_cast<ptrdiff_t>(start + (exists ? 1 : 0)), nodes.end());
  };
  if (gathered_) {
    keep_one_since(found_, 0);
    gathered_ = false;
    return;
  }
  next_.clear();
  for (const JsonNode& node : found_) {
    const size_t start = next_.size();
    node.append_elements(next_);
    keep_one_since(next_, start);
  }
  found_.swap(next_);
}

}  // namespace hq
