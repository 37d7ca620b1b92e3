// A plug-in that reaches the corners of the interface, and misuses it.
#include <hq/plugin.h>

#include <atomic>
#include <iterator>
#include <stdexcept>
#include <string>

namespace {

void echo(hq_call* call, const hq_value* arguments) {
  call->emit(call, arguments);
}

void signature(hq_call* call, const hq_value* arguments) {
  std::string text = *static_cast<std::string*>(call->data);
  for (size_t i = 0; i < call->column_count; ++i) {
    text += std::string(" ") + call->columns[i].type + (arguments[i].kind == HQ_NULL ? "?" : "");
  }
  hq_return(call, hq_string(text.data(), text.size()));
}

void read_prefix(hq_call* call) {
  const char* prefix = call->property(call, "probe.prefix");
  if (prefix == nullptr) {
    return call->fail(call, "probe.prefix is not set");
  }
  call->data = new std::string(prefix);
}

void free_prefix(hq_call* call) {
  delete static_cast<std::string*>(call->data);
}

void next_number(hq_call* call, const hq_value*) {
  static std::atomic<int64_t> last;
  hq_return(call, hq_integer(++last));
}

void misbehave(hq_call* call, const hq_value* arguments) {
  if (arguments[0].as.integer == 0) {
    throw std::runtime_error("thrown");
  }
  for (int64_t i = 1; i < arguments[0].as.integer; ++i) {
    call->emit(call, arguments);
  }
}

// Records of one text, each after a byte that gives its length.
size_t read_counted(hq_call* call, hq_text bytes, bool) {
  size_t used = 0;
  while (used < bytes.size && used + 1 + static_cast<unsigned char>(bytes.data[used]) <= bytes.size) {
    const size_t length = static_cast<unsigned char>(bytes.data[used]);
    hq_return(call, hq_string(bytes.data + used + 1, length));
    used += 1 + length;
  }
  return used;
}

void write_counted(hq_call* call, const hq_value* row) {
  std::string record(1, static_cast<char>(row[0].as.text.size));
  record.append(row[0].as.text.data, row[0].as.text.size);
  hq_return(call, hq_string(record.data(), record.size()));
}

void read_twice(hq_call* call, hq_text line) {
  if (line.size == 0) {
    return call->fail(call, "The line is empty");
  }
  hq_return(call, hq_string(line.data, line.size));
  hq_return(call, hq_string(line.data, line.size));
}

constexpr const char* every_type =
    "struct<b:boolean,t:tinyint,f:float,d:decimal(30,2),c:varchar(3),day:date,at:timestamp,"
    "m:map<string,array<int>>>";

const hq_function functions[] = {
    {.name = "com.example.Echo", .parameters = every_type, .result = every_type, .evaluate = echo},
    {.name = "to_tinyint", .parameters = "any", .result = "tinyint", .evaluate = echo},
    {.name = "signature",
     .parameters = "decimal(5,1), any...",
     .result = "string",
     .flags = HQ_TAKES_NULLS,
     .open = read_prefix,
     .close = free_prefix,
     .evaluate = signature},
    {.name = "next_number",
     .parameters = "",
     .result = "bigint",
     .flags = HQ_VOLATILE,
     .evaluate = next_number},
    {.name = "misbehave", .parameters = "int", .result = "int", .evaluate = misbehave},
    {.name = "mistyped", .parameters = "strnig", .result = "int", .evaluate = echo},
};

const hq_serde serdes[] = {
    {.name = "counted", .read_bytes = read_counted, .write = write_counted},
    {.name = "twice", .read_line = read_twice},
};

}  // namespace

HQ_PLUGIN = {HQ_PLUGIN_VERSION, functions, std::size(functions), serdes, std::size(serdes)};
