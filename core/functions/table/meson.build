function_sources += files(
  'table_functions.cpp',
)
