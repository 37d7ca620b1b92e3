subdir('hqsh')
subdir('reference')
