# Its whole folder is shipped to Spark's executors.
executable(
  'hq-worker',
  'main.cpp',
  dependencies: [tasks_dep, serde_dep],
  cpp_pch: standard_pch,
  build_rpath: columnar_host_rpath,
  install: true,
  install_dir: 'lib/hq',
  install_rpath: '$ORIGIN/runtime',
)

if columnar_lib.length() > 0
  custom_target(output: 'libhq_columnar.so', command: ['ln', '-sf', columnar_module.full_path(), '@OUTPUT@'],
                depends: columnar_module, build_by_default: true)
endif
