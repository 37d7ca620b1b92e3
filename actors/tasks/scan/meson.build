scan_lib = library(
  'hq_scan',
  files(
    'scan_filters.cpp',
    'split_columns.cpp',
    'splits.cpp',
    'table_reader.cpp',
  ),
  dependencies: [messages_dep, serde_dep],
  cpp_pch: standard_pch,
)
scan_dep = declare_dependency(link_with: scan_lib, dependencies: [messages_dep, serde_dep])
