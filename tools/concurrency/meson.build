executable(
  'concurrency_benchmark',
  files('latency.cpp', 'main.cpp', 'memory.cpp', 'mixed_load.cpp', 'workload.cpp'),
  dependencies: driver_dep,
  cpp_args: '-DCXXOPTS_NO_REGEX',
  cpp_pch: standard_pch,
  # The time is spent in the library.
  override_options: ['optimization=0'],
)
