# Static, and hidden from the modules: Parquet brings a Thrift and an OpenSSL of its own.
# One flag each: on a list, mold 1.10 takes all of the machine's memory.
thrift_dep = declare_dependency(
  dependencies: cpp.find_library('thrift', static: true),
  # Thrift's decoder casts any byte to an enum, and only then refuses it.
  compile_args: get_option('b_sanitize').contains('undefined') ? '-fno-sanitize=enum' : [],
  link_args: ['-Wl,--exclude-libs=libthrift.a', '-Wl,--exclude-libs=libssl.a', '-Wl,--exclude-libs=libcrypto.a'],
)

# The command of a custom_target that compiles NAME.thrift to NAME_types.{cpp,h}, and a service in it to
# SERVICE.{cpp,h}.
thrift_command = [find_program('thrift'), '-nowarn', '--gen', 'cpp:no_skeleton,no_default_operators,moveable_types',
                  '-out', '@OUTDIR@', '@INPUT@']
# For generated code that is long and not hot.
thrift_options = ['optimization=0', 'warning_level=0', 'werror=false']

wire_sources = []
wire_headers = []
foreach name : ['shell', 'hs2']
  generated = custom_target(input: name + '.thrift', output: [name + '_types.cpp', name + '_types.h'],
                            command: thrift_command, depend_files: 'shell.thrift')
  wire_sources += generated
  wire_headers += generated[1]
endforeach
# Every cell of a result passes through this code.
wire_lib = static_library('hq_wire', wire_sources, dependencies: thrift_dep,
                          override_options: ['optimization=1', 'warning_level=0', 'werror=false'])

net_lib = static_library(
  'hq_net',
  wire_headers,
  files(
    'connection.cpp',
    'frames.cpp',
    'sasl.cpp',
    'shell_protocol.cpp',
    'sockets.cpp',
    'thrift_calls.cpp',
    'thrift_transport.cpp',
    'tls.cpp',
  ),
  dependencies: [driver_dep, thrift_dep, cpp.find_library('ssl', static: true), cpp.find_library('crypto', static: true)],
  cpp_pch: standard_pch,
  override_options: ['optimization=1'],
)
net_dep = declare_dependency(link_with: [net_lib, wire_lib], sources: wire_headers, include_directories: root_include,
                             dependencies: thrift_dep)
