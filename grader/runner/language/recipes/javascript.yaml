name: JavaScript
extensions: [.js, .mjs, .cjs]
tool: node
locate: [-p, process.execPath]
version_file: {name: .node-version, variable: NODENV_VERSION}
install: sudo apt install nodejs
fingerprint: ["{prefix}/lib/*-linux-gnu/libnode.so.*"]
libraries: [/usr/share/nodejs, "/usr/lib/*-linux-gnu/nodejs", "{prefix}/lib/node", "{prefix}/lib/nodejs"]
utf8_sources: true
keep_sources: true
entry_point: file
default_entry_points: [main.js, main.mjs, main.cjs]
import_words: [require, import, from]
compile: [/bin/sh, -c, 'for file; do "$0" --check "$file" || exit; done', "{tool}", "{sources}"]
run:
  - "{tool}"
  - --single-threaded-gc
  - --max-old-space-size={memory_mib}
  # This size is in KiB, so it lies a little below the stack limit.
  - --stack-size={memory_mib<=512}000
  - ./{entry}
# Node refuses to start if OpenSSL's usual configuration file exists and cannot be read.
environment: [OPENSSL_CONF=/dev/null]
memory_overhead_mib: 64
fatal_out_of_memory:
  - "FATAL ERROR: Reached heap limit"
  - "FATAL ERROR: Ineffective mark-compacts"
  - "FATAL ERROR: CALL_AND_RETRY_LAST"
  - "FATAL ERROR: invalid array length Allocation failed"
  - "FATAL ERROR: invalid table size Allocation failed"
  - "FATAL ERROR: MarkCompactCollector"
  - "# Fatal javascript OOM"
  - "# Fatal JavaScript out of memory"
  - "RangeError: Array buffer allocation failed"
self_test:
  file: sum.js
  source: |
    const [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number);
    console.log(a + b);
