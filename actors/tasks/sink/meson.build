sink_lib = library(
  'hq_sink',
  files('change_sink.cpp', 'file_sink.cpp', 'partition_files.cpp', 'sink_file.cpp'),
  link_with: operators_lib,
  dependencies: [messages_dep, serde_dep],
  cpp_pch: standard_pch,
)
sink_dep = declare_dependency(link_with: sink_lib, dependencies: [messages_dep, serde_dep])
