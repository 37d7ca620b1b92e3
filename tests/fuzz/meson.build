# Each is a file NAME.cpp here, as fuzz_target.hpp describes.
fuzz_targets = [
  'block_codecs',
  'catalog_record',
  'avro',
  'csv',
  'flat_parquet',
  'json',
  'lexer',
  'multi_delimit',
  'parser',
  'rcfile',
  'sequence_file',
  'shell_cells',
  'snappy_block',
  'text',
  'text_functions',
  'thrift',
]

fuzz_sources = files('fuzz_target.cpp', 'main.cpp')
fuzz_list = ''
foreach name : fuzz_targets
  fuzz_sources += files(name + '.cpp')
  fuzz_list += 'HQ_FUZZ_TARGET(@0@)'.format(name)
endforeach

executable(
  'fuzz',
  fuzz_sources,
  dependencies: [messages_dep, net_dep, driver_dep, parser_dep, serde_dep, cpp.find_library('snappy', static: true)],
  cpp_args: ['-DHQ_FUZZ_TARGETS=' + fuzz_list, get_option('libfuzzer') ? ['-DHQ_LIBFUZZER'] : []],
  link_args: get_option('libfuzzer') ? ['-fsanitize=fuzzer'] : [],
  cpp_pch: standard_pch,
  override_options: ['optimization=0'],
  build_by_default: false,
)
