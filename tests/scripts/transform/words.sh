# It has neither a #! line nor the right to be executed.
tr ' ' '\n'
