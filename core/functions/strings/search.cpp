#include <fmt/core.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>
#include <memory>
#include <set>
#include <utility>

#include "core/functions/adapter.hpp"
#include "core/functions/coercion.hpp"
#include "core/functions/strings/families.hpp"
#include "core/text_conversion.hpp"
#include "core/utf8.hpp"
#include "core/vector_builder.hpp"

// Functions that look for plain text.
namespace hq {
namespace {

using Text = std::string_view;

int64_t position_of(Text wanted, Text text, int64_t start) {
  if (start < 1) {
    return 0;
  }
  const auto skipped = static_cast<size_t>(start - 1);
  if (wanted.empty()) {
    return skipped <= character_count(text) ? 1 : 0;
  }
  const size_t found = text.find(wanted, first_characters(text, skipped).size());
  return found == Text::npos ? 0 : static_cast<int64_t>(character_count(text.substr(0, found))) + 1;
}

BoundScalar bind_locate(const CallSite& site) {
  require_argument_count(site, 2, 3);
  std::vector<Type> parameters = {TypeKind::string, TypeKind::string, TypeKind::integer};
  parameters.resize(site.arguments.size());
  for (size_t i = 0; i < parameters.size(); ++i) {
    require_primitive(site, i);
  }
  const int64_t missing_start = parameters.size() == 2 ? 1 : 0;
  return bind_rows(parameters, TypeKind::integer, [=](Text wanted, Text whole, std::optional<int64_t> start) {
    return position_of(wanted, whole, start.value_or(missing_start));
  });
}

int64_t find_in_set(Text wanted, Text list) {
  for (int64_t position = 1;; ++position) {
    const size_t comma = list.find(',');
    if (list.substr(0, comma) == wanted) {
      return position;
    }
    if (comma == Text::npos) {
      return 0;
    }
    list.remove_prefix(comma + 1);
  }
}

void replace_text(std::string& out, Text text, Text old, Text fresh) {
  size_t copied = 0;
  for (size_t found = text.find(old); found != Text::npos;) {
    out += text.substr(copied, found - copied);
    out += fresh;
    require_result_size("replace", out.size());
    copied = found + old.size();
    found = text.find(old, old.empty() ? next_character(text, found) : copied);
  }
  out += text.substr(copied);
}

Vector choose_text(std::span<const Vector> arguments, size_t rows) {
  VectorBuilder result(TypeKind::string, rows);
  for (size_t row = 0; row < rows; ++row) {
    const int64_t index = arguments[0].is_null(row) ? 0 : arguments[0].at<int64_t>(row);
    if (index >= 1 && index < std::ssize(arguments)) {
      result.append_row(arguments[static_cast<size_t>(index)], row);
    } else {
      result.add_null();
    }
  }
  return result.finish();
}

BoundScalar bind_elt(const CallSite& site) {
  require_argument_count(site, 2, any_number);
  std::vector<Type> parameters;
  for (size_t i = 0; i < site.arguments.size(); ++i) {
    require_primitive(site, i);
    parameters.emplace_back(i == 0 ? TypeKind::integer : TypeKind::string);
  }
  return {parameters, TypeKind::string, choose_text};
}

// Hive converts nothing here: a value of another kind of type never matches.
BoundScalar bind_field(const CallSite& site) {
  require_argument_count(site, 2, any_number);
  std::vector<Type> parameters = argument_types(site);
  Type wanted = require_primitive(site, 0);
  std::vector<size_t> candidates;
  for (size_t i = 1; i < parameters.size(); ++i) {
    if (require_primitive(site, i).is(wanted.kind())) {
      candidates.push_back(i);
      wanted = common_type(wanted, parameters[i]).value_or(wanted);
    } else if (!parameters[i].is(TypeKind::null) && !wanted.is(TypeKind::null)) {
      site.context.warnings.add(
          {.text = fmt::format("field() never finds a {} equal to a {}; cast one of them",
                               parameters[i].name(), wanted.name())});
    }
  }
  std::replace_if(
      parameters.begin(), parameters.end(), [&](const Type& type) { return type.is(wanted.kind()); }, wanted);
  const auto body = [candidates](std::span<const Value> values) {
    const auto found =
        std::find_if(candidates.begin(), candidates.end(), [&](size_t i) { return values[i] == values[0]; });
    return Value(found == candidates.end() || values[0].is_null() ? int64_t{0}
                                                                  : static_cast<int64_t>(*found));
  };
  return {parameters, TypeKind::integer, value_kernel(TypeKind::integer, body, NullArguments::are_passed)};
}

using Lines = std::set<std::string, std::less<>>;

Lines read_lines(const std::string& path) {
  const std::unique_ptr<FILE, int (*)(FILE*)> file(std::fopen(path.c_str(), "re"), std::fclose);
  Lines lines;
  std::string line;
  int previous = 0;
  for (int c = 0; file && (c = std::getc(file.get())) != EOF; previous = c) {
    if (c != '\n' && c != '\r') {
      line += static_cast<char>(c);
    } else if (c == '\r' || previous != '\r') {
      lines.insert(std::exchange(line, {}));
    }
  }
  if (!file || std::ferror(file.get()) != 0) {
    throw execution_error(fmt::format("in_file cannot read {}: {}", path, std::strerror(errno)));
  }
  if (!line.empty()) {
    lines.insert(line);
  }
  return lines;
}

/// A file that `ADD FILE` named is also found by its last name alone.
std::string resolve_file(Text name, const StatementContext& context) {
  const std::string ending = fmt::format("/{}", name.starts_with("./") ? name.substr(2) : name);
  const auto added = std::find_if(context.added_files.begin(), context.added_files.end(),
                                  [&](const std::string& path) { return path.ends_with(ending); });
  return added == context.added_files.end() ? std::string(name) : *added;
}

BoundScalar bind_in_file(const CallSite& site) {
  require_argument_count(site, 2);
  require_constant(site, 1);
  const auto body = [&context = site.context, lines = std::optional<Lines>()](Text text, Text file) mutable {
    if (!lines) {
      lines = read_lines(resolve_file(file, context));
    }
    return lines->contains(text);
  };
  return bind_signature(site, {{TypeKind::string, TypeKind::string}, TypeKind::boolean},
                        row_kernel(TypeKind::boolean, body));
}

}  // namespace

void add_search_functions(FunctionRegistry& registry) {
  const Type text = TypeKind::string;
  const Type position = TypeKind::integer;
  add_scalar(registry,
             {{"instr"}, "instr(text, wanted)", "Where `wanted` first stands, counted from 1; else 0."},
             {{text, text}, position}, [](Text whole, Text wanted) { return position_of(wanted, whole, 1); });
  registry.add(ScalarFunction{{{"locate"},
                               "locate(wanted, text[, start])",
                               "Where `wanted` first stands from position `start` on; else 0."},
                              bind_locate});
  add_scalar(
      registry,
      {{"find_in_set"}, "find_in_set(wanted, list)", "Its place in a comma-separated list, from 1; else 0."},
      {{text, text}, position}, find_in_set);
  add_scalar(registry,
             {{"replace"}, "replace(text, old, new)", "Replaces every `old`, which is not a pattern."},
             {{text, text, text}, text}, replace_text);
  registry.add(
      ScalarFunction{{{"elt"}, "elt(n, text, ...)", "The `n`th text, or NULL if there is none."}, bind_elt});
  registry.add(ScalarFunction{{{"field"},
                               "field(wanted, value, ...)",
                               "The place of the first value equal to `wanted`, from 1; else 0."},
                              bind_field});
  registry.add(ScalarFunction{
      {{"in_file"}, "in_file(text, file)", "Whether the text is a whole line of a local file.", true, true},
      bind_in_file});
}

}  // namespace hq
