codec_libraries = [dependency('zlib'), cpp.find_library('bz2')]
# Static, since each shared library adds to the time of start-up.
foreach name : ['lz4', 'snappy', 'zstd']
  codec_libraries += cpp.find_library(name, static: true)
endforeach

serde_lib = library(
  'hq_serde',
  files(
    'avro/avro_reader.cpp',
    'avro/avro_serde.cpp',
    'avro/avro_writer.cpp',
    'avro/block_codecs.cpp',
    'avro/container.cpp',
    'avro/decoder.cpp',
    'avro/encoder.cpp',
    'avro/schema.cpp',
    'avro/schema_of_columns.cpp',
    'avro/table_schema.cpp',
    'byte_stream.cpp',
    'codecs/block_coders.cpp',
    'codecs/codec.cpp',
    'codecs/coders.cpp',
    'codecs/zstd_coders.cpp',
    'column_conversion.cpp',
    'columnar/column_tests.cpp',
    'columnar/columnar_reader.cpp',
    'columnar/columnar_serde.cpp',
    'columnar/module_loader.cpp',
    'columnar/orc_conversion.cpp',
    'file_mapping.cpp',
    'file_system.cpp',
    'glob.cpp',
    'local_file_system.cpp',
    'multi_delimit/multi_delimit_serde.cpp',
    'regex/regex_reader.cpp',
    'regex/regex_serde.cpp',
    'sampling.cpp',
    'serde.cpp',
    'stored_schema.cpp',
    'text/encoding.cpp',
    'text/field_decoder.cpp',
    'text/field_encoder.cpp',
    'text/line_index.cpp',
    'text/line_reader.cpp',
    'text/line_serde.cpp',
    'text/misread_log.cpp',
    'text/plain_fields.cpp',
    'text/separator_search.cpp',
    'text/short_fields.cpp',
    'text/text_format.cpp',
    'text/text_reader.cpp',
    'text/text_serde.cpp',
    'text/text_window.cpp',
    'text/text_writer.cpp',
  ),
  dependencies: [functions_dep, codec_libraries, cpp.find_library('lzma', static: true)],
  cpp_args: hot_loops,
  cpp_pch: standard_pch,
)
serde_dep = declare_dependency(link_with: serde_lib, dependencies: functions_dep)

subdir('columnar/module')
