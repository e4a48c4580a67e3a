name: C++
extensions: [.cpp, .cc, .cxx, .c++, .C]
headers: [.h, .hpp, .hh, .hxx, .h++, .tpp, .ipp, .tcc, .inl]
c_extensions: [.c]
tool: g++
install: sudo apt install g++
fingerprint: ["/usr/lib/*-linux-gnu/libc.so.6"]
libraries:
  - /usr/include
  - /usr/include/*-linux-gnu
  - /usr/lib/*-linux-gnu
  - /usr/lib64
  - /usr/local/include
  - /usr/local/lib/lib*
  - "{prefix}/include"
flags: [-O2, -std=gnu++20, -pipe]
compile: ["{tool}", -DONLINE_JUDGE, "{flags}", -static, -s, -iquote, ., "-iquote{folders}", -idirafter, ., "-idirafter{folders}",
          -o, program.out, -x, c++, "{sources}", "{c_sources}"]
precompile:
  header: bits/stdc++.h
  command: ["{tool}", -DONLINE_JUDGE, "{flags}", -x, c++-header, "{sources}"]
macro_option: -D
older_standard: [-std=gnu++17]
run: [./program.out]
out_of_memory: ["terminate called after throwing an instance of 'std::bad_alloc'"]
sanitizer:
  flags: [-O0, -g1, "-fsanitize=address,undefined", -fno-sanitize-recover=all, -D_GLIBCXX_ASSERTIONS]
  # -no-pie is needed because the kernel may load a position-independent program where AddressSanitizer keeps
  # its own memory.
  compile: ["{tool}", -DONLINE_JUDGE, "{flags}", -no-pie, -iquote, ., "-iquote{folders}", -idirafter, ., "-idirafter{folders}",
            -o, program.out, -x, c++, "{sources}", "{c_sources}"]
  environment:
    - ASAN_OPTIONS=detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0:print_legend=0
    - UBSAN_OPTIONS=print_stacktrace=1
self_test:
  file: sum.cpp
  source: |
    #include <cstdio>
    int main() {
        int* numbers = new int[2];
        if (std::scanf("%d %d", numbers, numbers + 1) == 2) std::printf("%d\n", numbers[0] + numbers[1]);
    }
