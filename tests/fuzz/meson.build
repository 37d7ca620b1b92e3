# Each is a file NAME.cpp here, as fuzz_target.hpp describes.
fuzz_targets = [
  'block_codecs',
  'catalog_record',
  'avro',
  'csv',
  'json',
  'multi_delimit',
  'rcfile',
  'sequence_file',
  'text',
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
  dependencies: [messages_dep, serde_dep],
  cpp_args: ['-DHQ_FUZZ_TARGETS=' + fuzz_list, get_option('libfuzzer') ? ['-DHQ_LIBFUZZER'] : []],
  link_args: get_option('libfuzzer') ? ['-fsanitize=fuzzer'] : [],
  override_options: ['optimization=0'],
  build_by_default: false,
)
