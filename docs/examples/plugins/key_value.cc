// A SerDe for lines like `level=warn ms=12 path=/home`. Each column takes the value of its name.
// The property `pair.separator` replaces the space.
#include <hq/plugin.h>

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

namespace {

char separator_of(hq_call* call) {
  const char* property = call->property(call, "pair.separator");
  return property != nullptr && *property != '\0' ? *property : ' ';
}

void read_line(hq_call* call, hq_text line) {
  const char separator = separator_of(call);
  std::vector<hq_value> row(call->column_count, hq_null());
  for (std::string_view rest(line.data, line.size); !rest.empty();) {
    const std::string_view pair = rest.substr(0, rest.find(separator));
    rest.remove_prefix(std::min(pair.size() + 1, rest.size()));
    const size_t equals = pair.find('=');
    if (equals == std::string_view::npos) {
      call->warn(call, "A word without '=' was passed over");
      continue;
    }
    for (size_t i = 0; i < row.size(); ++i) {
      if (pair.substr(0, equals) == call->columns[i].name) {
        // hq converts the text to the column's type.
        row[i] = hq_string(pair.data() + equals + 1, pair.size() - equals - 1);
      }
    }
  }
  call->emit(call, row.data());
}

void write_line(hq_call* call, const hq_value* row) {
  const char separator = separator_of(call);
  std::string line;
  for (size_t i = 0; i < call->column_count; ++i) {
    if (row[i].kind == HQ_NULL) {
      continue;
    }
    if (row[i].kind != HQ_TEXT && row[i].kind != HQ_INTEGER) {
      return call->fail(call, "Only text and integers can be written");
    }
    const std::string value = row[i].kind == HQ_TEXT ? std::string(row[i].as.text.data, row[i].as.text.size)
                                                     : std::to_string(row[i].as.integer);
    if (value.find(separator) != std::string::npos) {
      return call->fail(call, "A value holds the separator");
    }
    line.append(line.empty() ? 0 : 1, separator).append(call->columns[i].name).append("=").append(value);
  }
  hq_return(call, hq_string(line.data(), line.size()));
}

const hq_serde serdes[] = {{.name = "key_value", .read_line = read_line, .write = write_line}};

}  // namespace

HQ_PLUGIN = {HQ_PLUGIN_VERSION, nullptr, 0, serdes, 1};
