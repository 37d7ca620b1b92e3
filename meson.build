project(
  'hq',
  'cpp',
  version: '0.1.0',
  meson_version: '>=1.0',
  default_options: ['cpp_std=c++20', 'optimization=2', 'debug=false', 'warning_level=2', 'werror=true',
                    'default_library=static'],
)

cpp = meson.get_compiler('cpp')
add_project_arguments(
  # Designated initializers leave defaulted members out on purpose.
  '-Wno-missing-field-initializers',
  # GCC 12 raises these falsely inside std::string, std::optional and std::variant.
  cpp.get_id() == 'gcc' ? ['-Wno-restrict', '-Wno-maybe-uninitialized'] : [],
  # A fused multiply-add would change the last digit of results that Hive computes in two steps.
  '-ffp-contract=off',
  '-fno-semantic-interposition',
  language: 'cpp',
)
add_project_link_arguments(cpp.get_supported_link_arguments('-fuse-ld=mold'), language: 'cpp')
if get_option('libfuzzer')
  add_project_arguments('-fsanitize=fuzzer-no-link', language: 'cpp')
  add_project_link_arguments('-fsanitize=fuzzer-no-link', language: 'cpp')
endif

root_include = include_directories('.')
standard_pch = meson.project_source_root() / 'core/pch/standard.hpp'
# For libraries whose loops run once a row.
hot_loops = ['-ftree-vectorize', cpp.get_supported_arguments('-fvect-cost-model=dynamic')]

subdir('core')
subdir('parser')
subdir('serde')
subdir('actors')
subdir('tools')
subdir('tests')

# Meson puts a program beside its build file; users look for it at the top of the build folder.
custom_target('hqsh_link', output: 'hqsh', command: ['ln', '-sf', hqsh, '@OUTPUT@'], build_by_default: true)
custom_target('hqd_link', output: 'hqd', command: ['ln', '-sf', hqd, '@OUTPUT@'], build_by_default: true)
