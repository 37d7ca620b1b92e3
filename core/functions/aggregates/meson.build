function_sources += files(
  'collect.cpp',
  'count.cpp',
  'extremes.cpp',
  'families.cpp',
  'histogram.cpp',
  'moments.cpp',
  'ngrams.cpp',
  'percentiles.cpp',
  'summary.cpp',
  'sums.cpp',
  'totals.cpp',
)
