metastore_wire = custom_target(input: 'metastore.thrift', output: ['metastore_types.cpp', 'metastore_types.h'],
                               command: thrift_command)
metastore_wire_lib = static_library('hqd_metastore_wire', metastore_wire, dependencies: thrift_dep,
                                    override_options: thrift_options)

metastore_port_lib = static_library(
  'hqd_metastore',
  metastore_wire[1],
  files(
    'calls.cpp',
    'constraints.cpp',
    'conversions.cpp',
    'database_calls.cpp',
    'metastore_import.cpp',
    'metastore_service.cpp',
    'partition_calls.cpp',
    'partition_filter.cpp',
    'served_catalog.cpp',
    'table_calls.cpp',
  ),
  dependencies: hqd_base_dep,
  cpp_pch: standard_pch,
  # Each call is a template of its own, and none is hot.
  override_options: ['optimization=0'],
)
hqd_services += [declare_dependency(link_with: [metastore_port_lib, metastore_wire_lib])]
