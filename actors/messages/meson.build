messages_lib = library(
  'hq_messages',
  files(
    'actors.cpp',
    'logical_plan.cpp',
    'task_dag.cpp',
    'user_function.cpp',
    'catalog.cpp',
    'catalog_client.cpp',
    'ddl_work.cpp',
    'export_record.cpp',
    'location.cpp',
    'partition_name.cpp',
    'record.cpp',
    'serde_columns.cpp',
    'table_parts.cpp',
    'table_properties.cpp',
    'table_record.cpp',
    'staging.cpp',
  ),
  dependencies: [serde_dep, caf_dep],
  cpp_pch: standard_pch,
)
messages_dep = declare_dependency(link_with: messages_lib, dependencies: core_dep)
