subdir('scan')
subdir('sink')
subdir('script')
subdir('window')
