hs2_lib = static_library(
  'hqd_hs2',
  files(
    'cli_client.cpp',
    'handles.cpp',
    'hs2_service.cpp',
    'listings.cpp',
    'name_pattern.cpp',
    'operation.cpp',
    'operation_log.cpp',
    'result_rows.cpp',
    'server_info.cpp',
    'sql_types.cpp',
  ),
  dependencies: hqd_base_dep,
  cpp_pch: standard_pch,
  override_options: ['optimization=1'],
)
hqd_services += [declare_dependency(link_with: hs2_lib)]
