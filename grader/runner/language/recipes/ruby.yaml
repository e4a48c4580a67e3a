name: Ruby
extensions: [.rb]
tool: ruby
locate: [-e, print RbConfig.ruby]
version_file: {name: .ruby-version, variable: RBENV_VERSION}
install: sudo apt install ruby
fingerprint: ["{prefix}/lib/libruby.so.*", "{prefix}/lib/*-linux-gnu/libruby-*.so.*"]
libraries:
  - /var/lib/gems/*
  - /usr/local/lib/site_ruby
  - /usr/share/rubygems-integration
  - "{prefix}/lib/ruby/*_ruby"
  - "{prefix}/lib/ruby/gems/*/specifications"
utf8_sources: true
keep_sources: true
entry_point: file
default_entry_points: [main.rb]
import_words: [require, require_relative, load]
compile: [/bin/sh, -c, 'for file; do "$0" --disable-gems -c "$file" >/dev/null || exit; done', "{tool}", "{sources}"]
run: ["{tool}", -I, ., -I, ./lib, "./{entry}"]
environment: ["RUBY_THREAD_VM_STACK_SIZE={memory_mib<=128}000000"]
# Ruby reserves all of a limited stack as it starts, and Debian 13's build touches each page of it.
stack_mib: unlimited
out_of_memory: [NoMemoryError, "[FATAL] failed to allocate memory"]
self_test:
  file: sum.rb
  source: |
    require "set"
    puts gets.split.sum(&:to_i)
