#include <algorithm>
#include <array>
#include <optional>

#include "core/ascii.hpp"
#include "core/functions/adapter.hpp"
#include "core/functions/strings/families.hpp"
#include "core/functions/strings/regex_cache.hpp"
#include "core/functions/strings/tuple.hpp"
#include "core/text_conversion.hpp"

namespace hq {
namespace {

using Text = std::string_view;
using MaybeText = std::optional<Text>;

/// The parts that `java.net.URL` finds.
struct Url {
  Text protocol;
  MaybeText authority;
  MaybeText user;
  Text host;
  Text path;
  MaybeText query;
  /// The path and the query.
  Text file;
  MaybeText fragment;
};

/// Cuts `text` at the first `mark`, and returns what followed it.
MaybeText cut_at(Text& text, char mark) {
  const size_t found = text.find(mark);
  const MaybeText rest = found == Text::npos ? MaybeText() : text.substr(found + 1);
  text = text.substr(0, found);
  return rest;
}

/// False if the port is not a number.
bool parse_authority(Text authority, Url& url) {
  url.authority = authority;
  if (const size_t at = authority.find('@'); at != Text::npos) {
    if (at != authority.rfind('@')) {
      return true;
    }
    url.user = authority.substr(0, at);
    authority.remove_prefix(at + 1);
  }
  const size_t address_end = authority.starts_with('[') ? authority.find(']') : 0;
  url.host = authority.substr(0, authority.find(':', address_end));
  const Text port = authority.substr(std::min(url.host.size() + 1, authority.size()));
  return address_end != Text::npos && (port.empty() || (std::all_of(port.begin(), port.end(), is_digit) &&
                                                        parse_integer(port, TypeKind::integer)));
}

std::optional<Url> parse_url(Text text) {
  // Java parses only what it could also open.
  constexpr std::array<Text, 6> protocols = {"http", "https", "ftp", "file", "mailto", "jar"};
  text = trim(text);
  if (equals_ignoring_case(text.substr(0, 4), "url:")) {
    text.remove_prefix(4);
  }
  MaybeText rest = cut_at(text, ':');
  const auto* protocol = std::find_if(protocols.begin(), protocols.end(),
                                      [&](Text known) { return equals_ignoring_case(known, text); });
  if (!rest || protocol == protocols.end()) {
    return std::nullopt;
  }
  Url url{.protocol = *protocol, .fragment = cut_at(*rest, '#')};
  if (rest->starts_with("//") && !rest->starts_with("////")) {
    const size_t end = std::min({rest->find('/', 2), rest->find('?'), rest->size()});
    if (!parse_authority(rest->substr(2, end - 2), url)) {
      return std::nullopt;
    }
    rest->remove_prefix(end);
  }
  url.file = *rest;
  url.query = cut_at(*rest, '?');
  url.path = *rest;
  return url;
}

MaybeText part_of(const Url& url, Text name) {
  const std::pair<Text, MaybeText> parts[] = {
      {"HOST", url.host},         {"PATH", url.path}, {"QUERY", url.query},         {"REF", url.fragment},
      {"PROTOCOL", url.protocol}, {"FILE", url.file}, {"AUTHORITY", url.authority}, {"USERINFO", url.user},
  };
  const auto* found =
      std::find_if(std::begin(parts), std::end(parts), [&](const auto& part) { return part.first == name; });
  return found == std::end(parts) ? std::nullopt : found->second;
}

/// Finds a key's value in a query. In Hive the key is a regular expression.
class QueryReader {
 public:
  MaybeText value(const Url& url, Text key) {
    if (!url.query) {
      return std::nullopt;
    }
    pattern_.assign("(?:&|^)").append(key).append("=([^&]*)");
    Regex& regex = patterns_[pattern_];
    return regex.find(*url.query) ? regex.group(regex.group_count()) : std::nullopt;
  }

 private:
  RegexCache patterns_;
  std::string pattern_;
};

BoundScalar bind_parse_url(const CallSite& site) {
  require_argument_count(site, 2, 3);
  const Type text = TypeKind::string;
  if (site.arguments.size() == 2) {
    return bind_signature(site, {{text, text}, text}, row_kernel(text, [](Text address, Text part) {
                            const std::optional<Url> url = parse_url(address);
                            return url ? part_of(*url, part) : std::nullopt;
                          }));
  }
  const auto query_value = [reader = QueryReader()](Text address, Text part, Text key) mutable {
    const std::optional<Url> url = parse_url(address);
    return url && part == "QUERY" ? reader.value(*url, key) : std::nullopt;
  };
  return bind_signature(site, {{text, text, text}, text}, row_kernel(text, query_value));
}

class ReadParts {
 public:
  void operator()(std::span<const Vector> arguments, size_t rows, std::span<VectorBuilder> columns) {
    constexpr Text key_prefix = "QUERY:";
    for (size_t row = 0; row < rows; ++row) {
      const std::optional<Url> url =
          arguments[0].is_null(row) ? std::nullopt : parse_url(arguments[0].at<StringRef>(row).view());
      for (size_t i = 0; i < columns.size(); ++i) {
        const Text name = arguments[i + 1].at<StringRef>(row).view();
        MaybeText part;
        if (url && !arguments[i + 1].is_null(row)) {
          part = name.starts_with(key_prefix) ? reader_.value(*url, name.substr(key_prefix.size()))
                                              : part_of(*url, name);
        }
        part ? columns[i].add_string(*part) : columns[i].add_null();
      }
    }
  }

 private:
  QueryReader reader_;
};

}  // namespace

void add_url_functions(FunctionRegistry& registry) {
  registry.add(ScalarFunction{{{"parse_url"},
                               "parse_url(url, part[, key])",
                               "A URL's HOST, PATH, QUERY, REF, PROTOCOL, FILE, AUTHORITY or USERINFO, or "
                               "one key's value in its QUERY.",
                               true,
                               true},
                              bind_parse_url});
  registry.add(TableFunction{{{"parse_url_tuple"},
                              "parse_url_tuple(url, part, ...)",
                              "One row with the parts that parse_url names; QUERY:key is one key's value."},
                             [](const CallSite& site) { return bind_tuple(site, ReadParts()); }});
}

}  // namespace hq
