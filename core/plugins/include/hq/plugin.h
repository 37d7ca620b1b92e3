/* The interface between hq and a plug-in: a shared library of functions and SerDes, in C99 or C++.
 *
 * A plug-in links nothing of hq's, and exports one `hq_plugin`, which it defines with HQ_PLUGIN.
 * Callbacks run on several threads at once, but each `hq_call` on one at a time. */
#ifndef HQ_PLUGIN_H
#define HQ_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* It changes whenever a struct below does. hq refuses a plug-in of a version that it does not know. */
#define HQ_PLUGIN_VERSION 1

/* Bytes, with no closing zero. */
typedef struct hq_text {
  const char* data;
  size_t size;
} hq_text;

typedef enum hq_kind {
  HQ_NULL,
  HQ_BOOLEAN,
  HQ_INTEGER, /* tinyint to bigint */
  HQ_REAL,    /* float and double */
  HQ_TEXT,    /* strings and binary; also decimals, dates, timestamps and intervals, as Hive prints them */
  HQ_LIST     /* an array's elements, a struct's fields, or a map's entries, each a list of key and value */
} hq_kind;

/* A value that hq passes is valid until the callback returns. One that a plug-in emits is converted to the
 * declared type, so text will do for a number; if it does not fit, it becomes NULL with a warning. */
typedef struct hq_value {
  hq_kind kind;
  union {
    bool boolean;
    int64_t integer;
    double real;
    hq_text text;
    struct {
      const struct hq_value* items;
      size_t count;
    } list;
  } as;
} hq_value;

typedef struct hq_column {
  const char* name;
  const char* type; /* as "map<string,int>" */
} hq_column;

/* One use of a function or a SerDe by one task. */
typedef struct hq_call hq_call;
struct hq_call {
  /* Hands over one result, and copies it at once: a value, or for rows an array with a value a column. */
  void (*emit)(hq_call* call, const hq_value* values);
  /* Fails the statement once the callback has returned. */
  void (*fail)(hq_call* call, const char* message);
  /* Equal messages are printed once, with their count. */
  void (*warn)(hq_call* call, const char* message);
  /* A SerDe's or its table's property, or for a function a setting; NULL if there is none. */
  const char* (*property)(hq_call* call, const char* name);
  /* A function's arguments, or a SerDe's columns. */
  const hq_column* columns;
  size_t column_count;
  /* The plug-in's own, NULL at first: for `open` to set and `close` to free. */
  void* data;
  void* host;
};

typedef enum hq_function_kind { HQ_SCALAR, HQ_AGGREGATE, HQ_TABLE } hq_function_kind;

enum {
  /* Without this, a row with a NULL argument is not passed: it gives NULL, no rows, or is not aggregated. */
  HQ_TAKES_NULLS = 1,
  /* Equal arguments may give different results, so hq must not fold, share or move calls. */
  HQ_VOLATILE = 2
};

typedef struct hq_function {
  /* What CREATE FUNCTION names after AS. */
  const char* name;
  hq_function_kind kind;
  /* Optional, for DESCRIBE FUNCTION. */
  const char* description;
  /* The types that arguments are cast to, as "string, array<int>". "any" casts nothing, and "..." after the
   * last type stands for any number of it. */
  const char* parameters;
  /* A type; for a table function, a struct of its columns. */
  const char* result;
  unsigned flags;

  /* Optional: before the first and after the last of the other callbacks. */
  void (*open)(hq_call* call);
  void (*close)(hq_call* call);

  /* A scalar function emits a value, or nothing for NULL. A table function emits any number of rows. */
  void (*evaluate)(hq_call* call, const hq_value* arguments);

  /* An aggregate has a state for each group, of this many bytes, all zero at first. Tasks `update` states of
   * their own, and each `save` emits one as a value of the type `partial`, for another task to `merge`.
   * `save` and `finish` must leave the state as it is. */
  size_t state_size;
  const char* partial;
  void (*update)(hq_call* call, void* state, const hq_value* arguments);
  void (*save)(hq_call* call, const void* state);
  void (*merge)(hq_call* call, void* state, const hq_value* partial);
  void (*finish)(hq_call* call, const void* state);
  /* Optional: frees what a state points to. */
  void (*release)(void* state);
} hq_function;

typedef struct hq_serde {
  /* What ROW FORMAT SERDE names. */
  const char* name;

  /* Optional: around each file, or part of one, that is read or written. */
  void (*open)(hq_call* call);
  void (*close)(hq_call* call);

  /* Exactly one of these two is set. Both get decompressed bytes, and emit any number of rows.
   * `read_line` gets each line without its break, and the parts of a file are read in parallel.
   * `read_bytes` gets a file from its start, and returns how many bytes it has used. It gets the rest again,
   * with more behind it, until `at_end`; then it must use all. */
  void (*read_line)(hq_call* call, hq_text line);
  size_t (*read_bytes)(hq_call* call, hq_text bytes, bool at_end);

  /* Optional: emits a row's line or bytes, as one text. */
  void (*write)(hq_call* call, const hq_value* row);
} hq_serde;

typedef struct hq_plugin {
  int version; /* HQ_PLUGIN_VERSION */
  const hq_function* functions;
  size_t function_count;
  const hq_serde* serdes;
  size_t serde_count;
} hq_plugin;

extern __attribute__((visibility("default"))) const hq_plugin hq_plugin_entry;
/* HQ_PLUGIN = {HQ_PLUGIN_VERSION, functions, 2, NULL, 0}; */
#define HQ_PLUGIN const hq_plugin hq_plugin_entry

static inline hq_value hq_value_of_kind(hq_kind kind) {
  hq_value value;
  value.kind = kind;
  value.as.text.data = NULL;
  value.as.text.size = 0;
  return value;
}

static inline hq_value hq_null(void) {
  return hq_value_of_kind(HQ_NULL);
}

static inline hq_value hq_boolean(bool boolean) {
  hq_value value = hq_value_of_kind(HQ_BOOLEAN);
  value.as.boolean = boolean;
  return value;
}

static inline hq_value hq_integer(int64_t integer) {
  hq_value value = hq_value_of_kind(HQ_INTEGER);
  value.as.integer = integer;
  return value;
}

static inline hq_value hq_real(double real) {
  hq_value value = hq_value_of_kind(HQ_REAL);
  value.as.real = real;
  return value;
}

static inline hq_value hq_string(const char* data, size_t size) {
  hq_value value = hq_value_of_kind(HQ_TEXT);
  value.as.text.data = data;
  value.as.text.size = size;
  return value;
}

static inline hq_value hq_list(const hq_value* items, size_t count) {
  hq_value value = hq_value_of_kind(HQ_LIST);
  value.as.list.items = items;
  value.as.list.count = count;
  return value;
}

/* Emits one value. */
static inline void hq_return(hq_call* call, hq_value value) {
  call->emit(call, &value);
}

#ifdef __cplusplus
}
#endif

#endif
