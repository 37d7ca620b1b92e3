function_sources += files(
  'clock.cpp',
  'date_arithmetic.cpp',
  'date_pattern.cpp',
  'date_pattern_parsing.cpp',
  'families.cpp',
  'fields.cpp',
  'intervals.cpp',
  'text_forms.cpp',
  'truncation.cpp',
)
