physical_lib = library(
  'hq_physical',
  files(
    'join_filters.cpp',
    'join_planning.cpp',
    'physical_planner.cpp',
    'pipeline_builder.cpp',
    'stages.cpp',
    'task_compiler.cpp',
    'task_compiler_actor.cpp',
  ),
  dependencies: [messages_dep, functions_dep, explain_dep, caf_dep],
  cpp_pch: standard_pch,
)
physical_dep = declare_dependency(link_with: physical_lib, dependencies: messages_dep)
