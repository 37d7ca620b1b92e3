httplib_dep = dependency('cpp-httplib')

hqd_base_lib = static_library(
  'hqd_base',
  files(
    'http_server.cpp',
    'listener.cpp',
    'log.cpp',
    'options.cpp',
    'process.cpp',
    'random_bytes.cpp',
    'service.cpp',
    'shell_conversation.cpp',
    'socket_service.cpp',
    'statement_log.cpp',
    'thrift_server.cpp',
    'users.cpp',
  ),
  dependencies: [driver_dep, net_dep, httplib_dep, cpp.find_library('crypt')],
  cpp_args: '-DCXXOPTS_NO_REGEX',
  cpp_pch: standard_pch,
  override_options: ['optimization=1'],
)
hqd_base_dep = declare_dependency(link_with: hqd_base_lib, dependencies: [driver_dep, net_dep, httplib_dep])

hqd_services = []
subdir('hs2')
subdir('metastore')
subdir('web')

hqd = executable(
  'hqd',
  'main.cpp',
  dependencies: [hqd_services, hqd_base_dep],
  override_options: ['optimization=1'],
  # cpp-httplib loads a shared OpenSSL, and it must be the one that the module for Parquet and ORC needs.
  link_args: '-Wl,--disable-new-dtags',
  build_rpath: columnar_rpath,
  install_rpath: '$ORIGIN/../lib/hq:$ORIGIN/../lib/hq/runtime',
  install: true,
)

# In the build folder, a program looks for the module beside itself.
if columnar_lib.length() > 0
  custom_target(output: 'libhq_columnar.so', command: ['ln', '-sfr', columnar_module, '@OUTPUT@'],
                build_by_default: true)
endif
install_data('hqd.service', install_dir: 'lib/systemd/system')
