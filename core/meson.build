fmt_dep = dependency('fmt')

core_lib = library(
  'hq_core',
  files(
    'ascii.cpp',
    'base64.cpp',
    'batch.cpp',
    'batch_builder.cpp',
    'buffer.cpp',
    'calendar.cpp',
    'charset_converter.cpp',
    'decimal.cpp',
    'error.cpp',
    'error_report.cpp',
    'expr.cpp',
    'hashing.cpp',
    'join_filter.cpp',
    'limits.cpp',
    'memory_budget.cpp',
    'number_parsing.cpp',
    'primitive_printing.cpp',
    'process/piped_program.cpp',
    'right_of_way.cpp',
    'selection.cpp',
    'session_environment.cpp',
    'setting_list.cpp',
    'settings.cpp',
    'sort_key.cpp',
    'spelling.cpp',
    'string_heap.cpp',
    'text_conversion.cpp',
    'thread_stacks.cpp',
    'time_parsing.cpp',
    'time_zone.cpp',
    'type.cpp',
    'utf8.cpp',
    'value.cpp',
    'vector.cpp',
    'vector_builder.cpp',
    'warnings.cpp',
    'words.cpp',
    'writable.cpp',
  ),
  include_directories: root_include,
  dependencies: [cpp.find_library('cctz'), fmt_dep],
  cpp_args: hot_loops,
  cpp_pch: standard_pch,
)
core_dep = declare_dependency(link_with: core_lib, include_directories: root_include, dependencies: fmt_dep)

subdir('jvm')
subdir('plugins')
subdir('functions')
