# shellcheck shell=bash
# What the benchmarks share. They keep to a folder of their own, so that they neither use nor change
# the user's cache and calibrations.

kit=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
speedlab=$kit/${BUILD:-build}/speedlab
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
export XDG_CACHE_HOME=$work/cache XDG_DATA_HOME=$work/data LC_ALL=C
cd "$work" || exit

# field NAME: a top-level text or number of the record on standard input.
field() {
    grep -o "\"$1\":\"\?[^\",]*" | head -n 1 | sed 's/.*:"\?//'
}

verdict_of() {
    "$speedlab" check "$@" --json | field verdict
}

median() {
    sort -g | awk '{ value[NR] = $1 } END { print value[int((NR + 1) / 2)] }'
}

# seconds COMMAND...: its wall time. What it prints goes to the file `printed`.
seconds() {
    local start=$EPOCHREALTIME
    "$@" >printed 2>&1 || true
    awk -v start="$start" -v end="$EPOCHREALTIME" 'BEGIN { print end - start }'
}

has_gpu() {
    "$speedlab-gpu" >/dev/null && command -v nvcc >/dev/null
}

needs_gpu() {
    [[ $1 =~ ^(cuda|acc|target|opencl|hybrid-cuda)- ]]
}
