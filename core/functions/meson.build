# Each folder adds its files to `function_sources` and its libraries to `function_deps`.
function_sources = files(
  'java_pattern.cpp',
  'regex.cpp',
  'adapter.cpp',
  'arguments.cpp',
  'calls.cpp',
  'coercion.cpp',
  'decimal_constants.cpp',
  'evaluator.cpp',
  'expr_text.cpp',
  'kernel_results.cpp',
  'nested.cpp',
  'program.cpp',
  'registry.cpp',
  'row_loop.cpp',
)
function_deps = [core_dep]
# Static, because each shared library adds to the time that hqsh takes to start.
function_deps += dependency('libpcre2-8', static: true)

subdir('aggregates')
subdir('collections')
subdir('datetime')
subdir('java')
subdir('math')
subdir('operators')
subdir('strings')
subdir('table')
subdir('window')

functions_lib = library(
  'hq_functions',
  function_sources,
  jvm_sources,
  plugin_sources,
  dependencies: function_deps,
  cpp_args: hot_loops,
  cpp_pch: standard_pch,
)
functions_dep = declare_dependency(link_with: functions_lib, dependencies: core_dep)
