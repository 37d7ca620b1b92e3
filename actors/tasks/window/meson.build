window_lib = library(
  'hq_window',
  files(
    'frame_aggregate.cpp',
    'frames.cpp',
    'navigation.cpp',
    'partitions.cpp',
    'ranking.cpp',
    'window_operator.cpp',
  ),
  dependencies: functions_dep,
  cpp_pch: standard_pch,
)
window_dep = declare_dependency(link_with: window_lib, dependencies: functions_dep)
