embed_sources = find_program('embed_sources.sh')

# The host is compiled where it runs, against the Hive that is there. So building hq needs no Java.
host_sources = custom_target(
  'host_sources',
  input: files(
    'host/Aggregate.java',
    'host/Arguments.java',
    'host/Boot.java',
    'host/Failure.java',
    'host/Functions.java',
    'host/Host.java',
    'host/Input.java',
    'host/Instance.java',
    'host/Lane.java',
    'host/Loaders.java',
    'host/Output.java',
    'host/PlainUdf.java',
    'host/Readers.java',
    'host/Records.java',
    'host/Refusal.java',
    'host/Rows.java',
    'host/Scalar.java',
    'host/Surroundings.java',
    'host/Table.java',
    'host/ThriftSerializer.java',
    'host/Times.java',
    'host/Types.java',
    'host/UserClass.java',
    'host/Writers.java',
  ),
  output: 'host_sources.inc',
  command: [embed_sources, '@INPUT@'],
  capture: true,
)

jvm_sources = files(
  'builtin_classes.cpp',
  'host_pool.cpp',
  'installation.cpp',
  'java_functions.cpp',
  'java_host.cpp',
  'java_object.cpp',
  'wire.cpp',
) + [host_sources]
