install_headers('include/hq/plugin.h', subdir: 'hq')

# COMPILE needs the header wherever hq runs, so its text is built in.
plugin_header_text = configure_file(
  input: 'include/hq/plugin.h',
  output: 'plugin_header.inc',
  command: ['sed', '-e', '1s/^/R"header(/', '-e', '$s/$/)header"/', '@INPUT@'],
  capture: true,
)

plugin_sources = files('plugin_call.cpp', 'plugin_functions.cpp', 'plugin_library.cpp', 'plugin_values.cpp')
