faulty_file_system = files('faulty_file_system.cpp')

executable(
  'faults',
  [files('disk_state.cpp', 'main.cpp'), faulty_file_system],
  dependencies: [driver_dep, metastore_dep, serde_dep],
  cpp_pch: standard_pch,
  override_options: ['optimization=1'],
  build_by_default: false,
)
