script_lib = library(
  'hq_script',
  files('program_launch.cpp', 'script_escapes.cpp', 'script_operator.cpp'),
  dependencies: [messages_dep, serde_dep, functions_dep],
  cpp_pch: standard_pch,
)
script_dep = declare_dependency(link_with: script_lib, dependencies: messages_dep)
