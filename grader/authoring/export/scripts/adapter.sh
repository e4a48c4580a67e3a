#!/bin/sh
# This output validator runs the checker, interactor or manager of an olympiad's task, and translates its verdict.
#
# settings.sh describes the task, and defines the commands `checker` and `interactor`. After the usual three arguments come the
# points that the test is worth, and the threshold of its subtask or "-".
export LC_ALL=C
here=$(cd "$(dirname "$0")" && pwd)
input=$(realpath "$1") answer=$(realpath "$2") feedback=$(realpath "$3") points=$4 threshold=$5
shift 5
protocol='' task='' has_checker='' has_whole_scores='' reads_first_fifo=''
# shellcheck source=/dev/null
. "$here/settings.sh"
mkdir "$feedback/work" && cd "$feedback/work" && ln -s "$here"/* . || exit 1
trap 'cd / && rm -rf "$feedback/work"' EXIT
message=$feedback/judgemessage.txt

# A manager opens FIFOs. If the judge passes none, two FIFOs lead to standard input and output.
run_manager() {
    trap '' PIPE
    cp "$input" input.txt
    if [ $# -gt 0 ]; then
        interactor "$@" <input.txt >output 2>"$message"
        return
    fi
    mkfifo from to
    exec 3<&0
    cat <&3 >from 2>/dev/null &
    reader=$!
    cat <to &
    writer=$!
    exec <input.txt >output 3<&-
    if [ "$reads_first_fifo" ]; then interactor from to; else interactor to from; fi 2>"$message"
    status=$?
    # Opening the FIFO frees a writer that still waits for the manager, and lets it pass on what is left.
    while kill -0 $writer 2>/dev/null; do
        : <>to
        sleep 0.01
    done
    kill $reader 2>/dev/null
    return $status
}

# This function prints the share that a testlib program's message gives, as Hydro reads it.
share_by_message() {
    awk 'NR > 1 { exit }
        /^FAIL/ { exit 1 }
        /^ok / { share = 1 }
        /^points / { share = $2 + 0 }
        /^partially correct \(/ { share = substr($3, 2) + 0 }
        END { print (share > 1 ? share / 100 : share + 0) }' "$message"
}

case $task in
communication) run_manager "$@" || exit 1 ;;
interactive) interactor "$input" output "$answer" 2>"$message" ;;
*) cat >output ;;
esac

case ${has_checker:+checker}:$protocol in
:cms) share=$(head -n 1 output) ;;
:hydro) share=$(share_by_message) ;;
*:cms) checker "$input" "$answer" output >outcome 2>"$message" && share=$(head -n 1 outcome) ;;
*:hydro)
    checker "$input" output "$answer" 2>"$message"
    [ $? -lt 128 ] && share=$(share_by_message)
    ;;
*:hustoj | *:qduoj)
    if [ "$protocol" = hustoj ]; then checker "$input" "$answer" output; else checker "$input" output; fi >"$message" 2>&1
    status=$?
    share=$((status == 0))
    [ $status -lt 128 ]
    ;;
*:lemon)
    : >score
    checker "$input" output "$answer" "$points" score "$message" &&
        share=$(awk -v points="$points" '{ score = $1 } END { printf "%.12g\n", points == 0 ? 1 : score / points }' score)
    ;;
*:syzoj)
    ln -sf "$input" input && ln -sf "$answer" answer && ln -sf output user_out &&
        checker >outcome 2>"$message" && share=$(awk '{ percent = $1 } END { print percent / 100 }' outcome)
    ;;
esac || exit 1
if grep -qs '^Judge Failure' "$message"; then exit 1; fi

awk -v share="$share" -v points="$points" -v threshold="$threshold" -v whole="$has_whole_scores" \
    -v file="$feedback/score_multiplier.txt" 'BEGIN {
    if (share !~ /^[ \t]*[-+.0-9]/) exit 1
    share += 0
    if (threshold != "-") share = share > 0 && share <= threshold + 0
    if (share <= 0) exit 43
    if (whole && points > 0) share = int(points * share + 1e-9) / points
    if (share != 1) printf "%.15g\n", share >file
    exit 42
}'
