# Functions for faults_test.c.

seeds=$SOURCE_DIR/tests/fuzz/inputs
examples=$SOURCE_DIR/examples

# repeat COUNT TEXT
repeat() { yes "$2" | head -n "$1" | tr -d '\n'; }

# nest COUNT OPENING CORE CLOSING
nest() { repeat "$1" "$2" && printf %s "$3" && repeat "$1" "$4"; }

# process CONTENT [DECLARATIONS]; the content '-' stands for stdin.
process() {
    printf '<!DOCTYPE process [%s]>\n<process name="p" targetNamespace="urn:t" xmlns:t="urn:t"' "$2"
    printf ' xmlns="http://docs.oasis-open.org/wsbpel/2.0/process/executable"'
    printf ' xmlns:o="http://schemas.oracle.com/bpel/extension">\n'
    if [ "$1" = - ]; then cat; else printf %s "$1"; fi
    echo '</process>'
}

# importer LOCATION...
importer() {
    { printf '<import location="%s"/>' "$@" && echo '<empty/>'; } | process -
}

# doubling COUNT FORMAT: prints the format with N, N + 1 and N + 1, for each N below the count.
doubling() {
    awk -v count="$1" -v format="$2" \
        'BEGIN { for (n = 0; n < count; n++) printf format, n, n + 1, n + 1 }'
}

# cap KIB. Fails under ASan, which reserves too much address space.
cap() { (ulimit -v "$1" && bpelnet --version) >/dev/null 2>&1 && ulimit -v "$1"; }

# Runs bpelnet with 1 GiB at most.
capped() (
    cap 1048576
    export ASAN_OPTIONS=hard_rss_limit_mb=1024
    bpelnet "$@"
)

# Checks stdin twice at once, so that a worker thread has it too. Stacks are small by default.
on_threads() {
    cat >one && cp one two && ulimit -S -s 512 &&
        bpelnet check -j 2 --max-time 0.1 one two | tail -n 1
}

# Presses Ctrl-C during a command that would not end.
interrupted() { timeout --preserve-status -s INT 0.3 "$BPELNET" "$@"; }

# Makes descriptor 4 a pipe that nobody reads.
close_pipe() { mkfifo pipe && exec 3<>pipe 4>pipe 3<&-; }

crowded_net() { sed 's/MARKING i/&:1000000/' sound.lola; }
