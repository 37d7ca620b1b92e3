function_sources += files(
  'access.cpp',
  'collections.cpp',
  'constructors.cpp',
  'session.cpp',
  'sorting.cpp',
)
