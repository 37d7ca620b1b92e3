# hq's own programs link the same code statically.
libhq = shared_library(
  'hq',
  link_whole: [driver_lib, parser_lib, core_lib],
  link_args: '-Wl,--version-script=' + meson.current_source_dir() / 'exports.map',
  link_depends: 'exports.map',
  version: meson.project_version(),
  soversion: 0,
  install: true,
  install_dir: 'lib',
  install_rpath: '$ORIGIN/hq/runtime',
)

foreach folder : public_folders
  install_subdir('..' / folder / 'hq', install_dir: 'include')
endforeach

configure_file(
  input: 'hq.pc.in',
  output: 'hq.pc',
  configuration: {'version': meson.project_version()},
  install_dir: 'lib/pkgconfig',
)
