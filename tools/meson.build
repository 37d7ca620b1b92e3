subdir('concurrency')
subdir('net')
subdir('hqsh')
subdir('hqd')
subdir('worker')
subdir('distribution')
subdir('reference')

install_data('hq-fetch-hive-jars', install_dir: get_option('bindir'), install_mode: 'rwxr-xr-x')
