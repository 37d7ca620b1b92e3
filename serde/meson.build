serde_lib = library(
  'hq_serde',
  files(
    'byte_stream.cpp',
    'codecs/codec.cpp',
    'codecs/coders.cpp',
    'file_system.cpp',
    'glob.cpp',
    'local_file_system.cpp',
  ),
  dependencies: [functions_dep, dependency('zlib'), cpp.find_library('bz2')],
  cpp_args: hot_loops,
  cpp_pch: standard_pch,
)
serde_dep = declare_dependency(link_with: serde_lib, dependencies: functions_dep)
