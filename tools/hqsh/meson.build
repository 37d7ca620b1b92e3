# Every shared library costs each start a fraction of a millisecond, so those that can be are linked in.
hqsh_libraries = []
foreach name : ['edit', 'tinfo', 'bsd', 'md', 'utf8proc']
  hqsh_libraries += cpp.find_library(name, static: true)
endforeach

hqsh = executable(
  'hqsh',
  files(
    'completion.cpp',
    'console.cpp',
    'diagnostics.cpp',
    'external_command.cpp',
    'line_editor.cpp',
    'local_connection.cpp',
    'main.cpp',
    'options.cpp',
    'output/delimited_printer.cpp',
    'output/json_printer.cpp',
    'output/result_printer.cpp',
    'output/table_printer.cpp',
    'progress_bar.cpp',
    'prompt.cpp',
    'remote/login.cpp',
    'remote/remote_connection.cpp',
    'remote/server_url.cpp',
    'remote/socket_link.cpp',
    'remote/url_link.cpp',
    'shell.cpp',
    'signals.cpp',
    'statement_runner.cpp',
  ),
  dependencies: [driver_dep, net_dep, hqsh_libraries],
  # cxxopts would otherwise compile regular expressions at every start.
  cpp_args: ['-DCXXOPTS_NO_REGEX'],
  cpp_pch: standard_pch,
  build_rpath: columnar_host_rpath,
  install: true,
  install_rpath: '$ORIGIN/../lib/hq/runtime',
)

# In the build folder, a program looks for the module beside itself.
if columnar_lib.length() > 0
  columnar_module = shared_module(
    'hq_columnar',
    link_whole: columnar_lib,
    link_args: columnar_link_args,
    build_rpath: columnar_rpath,
    install: true,
    install_dir: 'lib/hq',
    install_rpath: '$ORIGIN',
  )
endif
