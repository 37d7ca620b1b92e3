# libparquet, liborc and libcurl come from the system, or else from the conda prefix that tools/setup makes. With
# neither, hq is built without the module.
columnar_lib = []
columnar_link_args = []
columnar_rpath = ''
columnar_host_rpath = ''

columnar_prefix = meson.project_source_root() / '.cache/arrow'
columnar_deps = [
  dependency('parquet', version: '>=25', method: 'pkg-config', required: false),
  cpp.find_library('orc', required: false),
  dependency('libcurl', version: '>=7.85', method: 'pkg-config', required: false),
]
if not (columnar_deps[0].found() and columnar_deps[1].found() and columnar_deps[2].found())
  if not import('fs').is_file(columnar_prefix / 'lib/libparquet.so')
    subdir_done()
  endif
  # The prefix has its own zlib, OpenSSL and fmt, so its headers come after the system's.
  columnar_deps = declare_dependency(compile_args: '-idirafter' + columnar_prefix / 'include')
  columnar_rpath = columnar_prefix / 'lib'
  foreach name : ['parquet', 'arrow', 'orc', 'curl']
    columnar_link_args += columnar_prefix / 'lib/lib@0@.so'.format(name)
  endforeach
  # These libraries need a newer C++ runtime than Debian's, and a process has only the one that it starts with.
  columnar_host_rpath = columnar_prefix / 'runtime'
endif

columnar_lib = [
  static_library(
    'hq_columnar_formats',
    files(
      'formats.cpp',
      'hdfs_store.cpp',
      'http_client.cpp',
      'orc_reader.cpp',
      'orc_types.cpp',
      'orc_vectors.cpp',
      'orc_writer.cpp',
      'parquet_assembly.cpp',
      'parquet_column.cpp',
      'parquet_reader.cpp',
      'parquet_schema.cpp',
      'parquet_skipping.cpp',
      'parquet_writer.cpp',
      's3_store.cpp',
    ),
    dependencies: [core_dep, columnar_deps],
    cpp_args: hot_loops,
    cpp_pch: standard_pch,
    gnu_symbol_visibility: 'hidden',
  ),
]
