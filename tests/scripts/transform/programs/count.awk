# Counts runs of equal lines.
NR > 1 && $0 != word { print word "\t" n; n = 0 }
{ word = $0; n++ }
END { print word "\t" n }
