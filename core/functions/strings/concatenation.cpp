#include <algorithm>
#include <array>
#include <memory>

#include "core/functions/adapter.hpp"
#include "core/functions/strict_function.hpp"
#include "core/functions/strings/families.hpp"
#include "core/text_conversion.hpp"
#include "core/utf8.hpp"
#include "core/vector_builder.hpp"

namespace hq {
namespace {

using Text = std::string_view;

/// Binaries give a binary. Chars and varchars give the type of their total length, if there is one.
Type concatenated_type(std::span<const Type> parts) {
  const auto all_are = [&](auto... kinds) {
    return std::all_of(parts.begin(), parts.end(), [&](const Type& part) { return (part.is(kinds) || ...); });
  };
  int64_t length = 0;
  for (const Type& part : parts) {
    length += part.length();
  }
  if (all_are(TypeKind::binary)) {
    return TypeKind::binary;
  }
  if (all_are(TypeKind::character)) {
    return length <= Type::max_char_length ? Type::character(static_cast<int>(length)) : TypeKind::string;
  }
  if (all_are(TypeKind::character, TypeKind::varchar) && length <= Type::max_varchar_length) {
    return Type::varchar(static_cast<int>(length));
  }
  return TypeKind::string;
}

/// Here Hive writes booleans in small letters, unlike in a cast.
std::vector<Vector> spell_booleans(std::span<const Vector> arguments, size_t rows) {
  std::vector<Vector> texts(arguments.begin(), arguments.end());
  for (Vector& text : texts) {
    if (text.type().is(TypeKind::boolean)) {
      text = row_kernel(TypeKind::string, [](bool value) { return Text(value ? "true" : "false"); })(
          {&text, 1}, rows);
    }
  }
  return texts;
}

Vector concatenate(const Type& type, std::span<const Vector> arguments, size_t rows) {
  const std::vector<Vector> parts = spell_booleans(arguments, rows);
  Vector result = Vector::allocate(type, rows);
  const auto heap = std::make_shared<StringHeap>();
  std::array<char, StringRef::inline_size> short_text{};
  for (size_t row = 0; row < rows; ++row) {
    size_t size = 0;
    bool has_null = false;
    for (const Vector& part : parts) {
      size += part.at<StringRef>(row).size();
      has_null = has_null || part.is_null(row);
    }
    if (has_null) {
      result.set_null(row);
      continue;
    }
    require_result_size("concat", size);
    char* const start = size <= short_text.size() ? short_text.data() : heap->allocate(size);
    char* end = start;
    for (const Vector& part : parts) {
      const StringRef& text = part.at<StringRef>(row);
      end = std::copy_n(text.data(), text.size(), end);
    }
    result.mutable_values<StringRef>()[row] = StringRef::from_padded(start, size);
  }
  result.keep_alive(heap);
  return result;
}

BoundScalar bind_concat(const CallSite& site) {
  require_argument_count(site, 1, any_number);
  std::vector<Type> parts;
  for (size_t i = 0; i < site.arguments.size(); ++i) {
    const Type& type = require_primitive(site, i);
    parts.push_back(type.storage() == Storage::string || type.is(TypeKind::boolean) ? type
                                                                                    : TypeKind::string);
  }
  const Type result = concatenated_type(parts);
  return {parts, result, [result](std::span<const Vector> arguments, size_t rows) {
            return concatenate(result, arguments, rows);
          }};
}

/// Hive skips a NULL argument, but spells out a NULL inside an array.
void append_elements(std::string& out, Text separator, const Vector& arrays, size_t row) {
  const ListEntry list = arrays.at<ListEntry>(row);
  const Vector& elements = arrays.children()[0];
  for (size_t i = list.offset; i < list.offset + list.length; ++i) {
    out += i == list.offset ? Text() : separator;
    out += elements.is_null(i) ? Text("null") : elements.at<StringRef>(i).view();
  }
}

Vector concatenate_with_separator(std::span<const Vector> arguments, size_t rows) {
  VectorBuilder result(TypeKind::string, rows);
  std::string out;
  for (size_t row = 0; row < rows; ++row) {
    if (arguments[0].is_null(row)) {
      result.add_null();
      continue;
    }
    const Text separator = arguments[0].at<StringRef>(row).view();
    Text before;
    out.clear();
    for (const Vector& part : arguments.subspan(1)) {
      if (part.is_null(row)) {
        continue;
      }
      out += before;
      before = separator;
      if (part.storage() == Storage::list) {
        append_elements(out, separator, part, row);
      } else {
        out += part.at<StringRef>(row).view();
      }
    }
    require_result_size("concat_ws", out.size());
    result.add_string(out);
  }
  return result.finish();
}

BoundScalar bind_concat_ws(const CallSite& site) {
  require_argument_count(site, 2, any_number);
  std::vector<Type> parameters = argument_types(site);
  for (size_t i = 0; i < parameters.size(); ++i) {
    const bool is_array = i > 0 && parameters[i].is(TypeKind::array);
    const Type& text = is_array ? parameters[i].element() : parameters[i];
    if (!text.is_text() && !text.is(TypeKind::null)) {
      throw argument_type_error(site, i, i == 0 ? "a string" : "a string or an array of strings");
    }
    if (!is_array) {
      parameters[i] = TypeKind::string;
    }
  }
  return {parameters, TypeKind::string, concatenate_with_separator};
}

void repeat(std::string& out, Text text, int64_t count) {
  if (count <= 0 || text.empty()) {
    return;
  }
  require_result_size("repeat", static_cast<UInt128>(count) * text.size());
  for (int64_t i = 0; i < count; ++i) {
    out += text;
  }
}

void space(std::string& out, int64_t count) {
  const auto size = static_cast<size_t>(std::max<int64_t>(count, 0));
  require_result_size("space", size);
  out.assign(size, ' ');
}

template <bool on_left>
bool pad(std::string& out, Text text, int64_t length, Text filler) {
  if (filler.empty() || length < 0) {
    return false;
  }
  const Text kept = first_characters(text, static_cast<size_t>(length));
  const size_t missing = static_cast<size_t>(length) - character_count(kept);
  const size_t filler_length = std::max<size_t>(character_count(filler), 1);
  require_result_size(on_left ? "lpad" : "rpad",
                      kept.size() + (UInt128{missing / filler_length} * filler.size()));
  out += on_left ? Text() : kept;
  repeat(out, filler, static_cast<int64_t>(missing / filler_length));
  out += first_characters(filler, missing % filler_length);
  out += on_left ? kept : Text();
  return true;
}

template <bool on_left>
BoundScalar bind_pad(const CallSite& site) {
  require_argument_count(site, 3);
  const Type result = TypeKind::string;
  return bind_signature(site, {{text_or_binary(site, 0), TypeKind::integer, text_or_binary(site, 2)}, result},
                        row_kernel(result, pad<on_left>));
}

}  // namespace

void add_concatenation_functions(FunctionRegistry& registry) {
  const Type text = TypeKind::string;
  const Type count = TypeKind::bigint;
  registry.add(ScalarFunction{{{"concat"},
                               "concat(value, ...)",
                               "The values joined as text, or as bytes if all are binary.",
                               true,
                               true},
                              bind_concat});
  registry.add(ScalarFunction{{{"concat_ws"},
                               "concat_ws(separator, text | array, ...)",
                               "The texts joined by a separator. NULL arguments are skipped."},
                              bind_concat_ws});
  add_scalar(registry, {{"repeat"}, "repeat(text, count)", "The text, `count` times over."},
             {{text, count}, text}, repeat);
  add_scalar(registry, {{"space"}, "space(count)", "That many spaces."}, {{count}, text}, space);
  add_strict(registry,
             {{"lpad"}, "lpad(text, length, filler)", "The text filled on the left, or cut, to a length."},
             bind_pad<true>);
  add_strict(registry,
             {{"rpad"}, "rpad(text, length, filler)", "The text filled on the right, or cut, to a length."},
             bind_pad<false>);
}

}  // namespace hq
