#include "actors/messages/record.hpp"

#include <charconv>

#include "core/error.hpp"

namespace hq {
namespace {

Error damaged_record() {
  return execution_error("A catalog record is damaged");
}

int64_t whole_number(std::string_view digits) {
  int64_t number = 0;
  const char* end = digits.data() + digits.size();
  const auto [stop, failure] = std::from_chars(digits.data(), end, number);
  if (failure != std::errc() || stop != end) {
    throw damaged_record();
  }
  return number;
}

}  // namespace

RecordBuilder& RecordBuilder::add(std::string_view tag, std::string_view bytes) {
  bytes_.append(tag).append(" ").append(std::to_string(bytes.size())).append(":");
  bytes_.append(bytes).append("\n");
  return *this;
}

RecordBuilder& RecordBuilder::add_each(std::string_view tag, std::span<const std::string> texts) {
  for (const std::string& text : texts) {
    add(tag, text);
  }
  return *this;
}

RecordBuilder& RecordBuilder::add_text(std::string_view tag, std::string_view text) {
  return text.empty() ? *this : add(tag, text);
}

RecordBuilder& RecordBuilder::add_number(std::string_view tag, int64_t number) {
  return number == 0 ? *this : add(tag, std::to_string(number));
}

Record::Record(std::string_view bytes) {
  while (!bytes.empty()) {
    const size_t space = bytes.find(' ');
    const size_t colon = bytes.find(':', space);
    if (colon == std::string_view::npos) {
      throw damaged_record();
    }
    const auto length = static_cast<size_t>(whole_number(bytes.substr(space + 1, colon - space - 1)));
    const std::string_view rest = bytes.substr(colon + 1);
    if (length >= rest.size() || rest[length] != '\n') {
      throw damaged_record();
    }
    fields_.emplace_back(bytes.substr(0, space), rest.substr(0, length));
    bytes = rest.substr(length + 1);
  }
}

int64_t Record::number(std::string_view tag) const {
  const std::string_view digits = bytes(tag);
  return digits.empty() ? 0 : whole_number(digits);
}

std::vector<std::string> Record::texts(std::string_view tag) const {
  std::vector<std::string> found;
  for (const auto& [name, value] : fields_) {
    if (name == tag) {
      found.emplace_back(value);
    }
  }
  return found;
}

std::vector<Record> Record::records(std::string_view tag) const {
  std::vector<Record> found;
  for (const auto& [name, value] : fields_) {
    if (name == tag) {
      found.emplace_back(value);
    }
  }
  return found;
}

std::string_view Record::bytes(std::string_view tag) const {
  for (const auto& [name, value] : fields_) {
    if (name == tag) {
      return value;
    }
  }
  return {};
}

}  // namespace hq
