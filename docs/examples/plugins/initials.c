/* A scalar function: initials('Ada King Lovelace') is 'AKL'. */
#include <hq/plugin.h>
#include <stdlib.h>

static void initials(hq_call* call, const hq_value* arguments) {
  const hq_text name = arguments[0].as.text;
  char* letters = malloc(name.size + 1);
  if (letters == NULL) {
    call->fail(call, "Out of memory");
    return;
  }
  size_t count = 0;
  bool in_first_letter = false;
  for (size_t i = 0; i < name.size; ++i) {
    const bool continues_character = (name.data[i] & 0xC0) == 0x80;
    if (!continues_character) {
      in_first_letter = name.data[i] != ' ' && (i == 0 || name.data[i - 1] == ' ');
    }
    if (in_first_letter) {
      letters[count++] = name.data[i];
    }
  }
  hq_return(call, hq_string(letters, count));
  free(letters);
}

static const hq_function functions[] = {{
    .name = "initials",
    .kind = HQ_SCALAR,
    .description = "The first letter of each word.",
    .parameters = "string",
    .result = "string",
    .evaluate = initials,
}};

HQ_PLUGIN = {HQ_PLUGIN_VERSION, functions, 1, NULL, 0};
