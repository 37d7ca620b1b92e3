# Usage: flaky.sh TALLY FAILURES STATUS. Copies its input, and ends with STATUS the first FAILURES times.
cat
echo >> "$1"
[ "$(wc -l < "$1")" -gt "$2" ] || exit "$3"
