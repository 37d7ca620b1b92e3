fmt_dep = dependency('fmt')

core_lib = library(
  'hq_core',
  files(
    'ascii.cpp',
    'error.cpp',
    'setting_list.cpp',
    'settings.cpp',
    'spelling.cpp',
    'type.cpp',
    'warnings.cpp',
  ),
  include_directories: root_include,
  dependencies: [fmt_dep],
  cpp_args: hot_loops,
  cpp_pch: standard_pch,
)
core_dep = declare_dependency(link_with: core_lib, include_directories: root_include, dependencies: fmt_dep)

subdir('functions')
