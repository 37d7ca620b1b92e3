function_sources += files(
  'net_and_util.cpp',
  'numbers.cpp',
  'reflect.cpp',
  'text.cpp',
)
