caf_dep = [cpp.find_library('caf_core'), dependency('threads')]

subdir('messages')
subdir('metastore')
subdir('compiler')
subdir('scheduler')
subdir('tasks')
subdir('driver')
