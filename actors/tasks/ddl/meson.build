ddl_task_lib = library(
  'hq_ddl_task',
  files(
    'databases.cpp',
    'ddl_task.cpp',
    'describe.cpp',
    'export_import.cpp',
    'grants.cpp',
    'listings.cpp',
    'load.cpp',
    'partitions.cpp',
    'repair.cpp',
    'rewrite.cpp',
    'show_create.cpp',
    'show_grants.cpp',
    'statistics.cpp',
    'tables.cpp',
    'user_functions.cpp',
  ),
  dependencies: [move_dep, scan_dep],
  cpp_pch: standard_pch,
  override_options: ['optimization=1'],
)
ddl_task_dep = declare_dependency(link_with: ddl_task_lib, dependencies: messages_dep)
