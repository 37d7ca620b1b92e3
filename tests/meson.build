# A new tests/unit/NAME_test.cpp needs a line here.
unit_sources = files(
  'unit/codec_test.cpp',
  'unit/commit_test.cpp',
  'unit/decimal_test.cpp',
  'unit/hadoop_formats_test.cpp',
  'unit/like_pattern_test.cpp',
  'unit/line_reader_test.cpp',
  'unit/lock_test.cpp',
  'unit/main.cpp',
  'unit/engine_test.cpp',
  'unit/parameters_test.cpp',
  'unit/parser_test.cpp',
  'unit/scheduling_test.cpp',
  'unit/settings_test.cpp',
  'unit/snappy_block_test.cpp',
  'unit/sort_key_test.cpp',
  'unit/text_conversion_test.cpp',
  'unit/text_serde_test.cpp',
  'unit/thrift_test.cpp',
  'unit/warnings_test.cpp',
)

unit_dependencies = [
  core_dep,
  driver_dep,
  functions_dep,
  metastore_dep,
  move_dep,
  parser_dep,
  serde_dep,
]

boost_test_dep = declare_dependency(
  # Boost 1.74 has a conversion that Clang 19 takes for an error.
  compile_args: ['-DBOOST_TEST_DYN_LINK', cpp.get_supported_arguments('-Wno-enum-constexpr-conversion')],
  dependencies: cpp.find_library('boost_unit_test_framework'),
)

subdir('faults')

unit_tests = executable(
  'unit_tests',
  [unit_sources, faulty_file_system],
  dependencies: [unit_dependencies, boost_test_dep],
  cpp_pch: 'unit/pch/boost_test.hpp',
  # Tests take far longer to compile than to run.
  override_options: ['optimization=0'],
  build_by_default: false,
)
test('unit', unit_tests)

subdir('fuzz')
