name: Bash
extensions: [.sh]
auxiliary: true
tool: bash
install: sudo apt install bash
libraries: [/usr/bin, /usr/local/bin]
keep_sources: true
entry_point: file
default_entry_points: [main.sh]
import_words: [source, ., bash, sh]
# The syntax check does not execute "shopt", so it must allow the patterns that a script may turn on.
compile: [/bin/sh, -c, 'for file; do "$0" -O extglob -n "$file" || exit; done', "{tool}", "{sources}"]
run: ["{tool}", "./{entry}"]
out_of_memory: ["cannot allocate"]
self_test:
  file: sum.sh
  source: |
    read -r a b
    echo $((a + b))
