# Static, and hidden from the modules: Parquet brings a Thrift and an OpenSSL of its own.
thrift_dep = declare_dependency(dependencies: cpp.find_library('thrift', static: true),
                                link_args: '-Wl,--exclude-libs,libthrift.a:libssl.a:libcrypto.a')

# NAME.thrift must define one service. These are the arguments of a custom_target that compiles it, whose
# outputs are NAME_types.{cpp,h} and SERVICE.{cpp,h}.
thrift_command = [find_program('thrift'), '--gen', 'cpp:no_skeleton,no_default_operators,moveable_types',
                  '-out', '@OUTDIR@', '@INPUT@']
# Generated code is long, and none of it is hot.
thrift_options = ['optimization=0', 'warning_level=0', 'werror=false']

net_lib = static_library(
  'hq_net',
  files('connection.cpp', 'tls.cpp'),
  include_directories: root_include,
  dependencies: [thrift_dep, cpp.find_library('ssl', static: true), cpp.find_library('crypto', static: true)],
  cpp_pch: standard_pch,
)
net_dep = declare_dependency(link_with: net_lib, include_directories: root_include, dependencies: thrift_dep)
