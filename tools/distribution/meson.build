documentation = get_option('datadir') / 'doc/hq'
install_data(meson.project_source_root() / 'README.md', 'copyright', install_dir: documentation)
install_subdir(meson.project_source_root() / 'docs', install_dir: documentation)
install_data('hq.conf', install_dir: 'lib/sysusers.d')

meson.add_install_script(find_program('env'), '--chdir', meson.project_source_root() / 'tools',
                         'python3', '-B', '-m', 'distribution.finish_install', meson.project_version())
