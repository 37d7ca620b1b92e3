function_sources += files(
  'bases.cpp',
  'digits.cpp',
  'elementary.cpp',
  'families.cpp',
  'format_number.cpp',
  'integers.cpp',
  'ranges.cpp',
  'rounding.cpp',
)
