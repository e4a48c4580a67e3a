#!/bin/sh
# This output validator compares an output with the answer line by line. Its flags are those of grader's own comparison:
# "by_lines" followed by words, trimmed or exact, and "case_sensitive".
export LC_ALL=C
answer=$2 feedback=$3
shift 3

normalize() {
    awk -v flags=" $* " '
        flags !~ / case_sensitive / { $0 = tolower($0) }
        flags ~ / exact / { sub(/\r+$/, ""); print; next }
        flags ~ / words / { gsub(/[ \t\r\v\f]+/, " "); sub(/^ /, "") }
        { sub(/[ \t\r]+$/, "") }
        $0 == "" { empty++; next }
        { for (; empty > 0; empty--) print ""; print }'
}

normalize "$@" <"$answer" >"$feedback/answer" && normalize "$@" >"$feedback/output" || exit 1
status=42
(cd "$feedback" && cmp answer output) >"$feedback/judgemessage.txt" 2>&1 || status=43
rm "$feedback/answer" "$feedback/output"
exit $status
