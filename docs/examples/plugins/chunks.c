/* A table function: chunks('abcde', 2) gives the rows (0, 'ab'), (2, 'cd') and (4, 'e'). */
#include <hq/plugin.h>

static void chunks(hq_call* call, const hq_value* arguments) {
  const hq_text text = arguments[0].as.text;
  if (arguments[1].as.integer < 1) {
    call->fail(call, "The size must be positive");
    return;
  }
  const size_t size = (size_t)arguments[1].as.integer;
  for (size_t start = 0; start < text.size; start += size) {
    const size_t left = text.size - start;
    const hq_value row[] = {hq_integer((int64_t)start),
                            hq_string(text.data + start, left < size ? left : size)};
    call->emit(call, row);
  }
}

static const hq_function functions[] = {{
    .name = "chunks",
    .kind = HQ_TABLE,
    .description = "Cuts a text into pieces of so many bytes.",
    .parameters = "string, int",
    .result = "struct<start:int,chunk:string>",
    .evaluate = chunks,
}};

HQ_PLUGIN = {HQ_PLUGIN_VERSION, functions, 1, NULL, 0};
