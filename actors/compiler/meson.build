subdir('analyzer')
subdir('optimizer')
subdir('explain')
subdir('physical')
