name: C
extensions: [.c]
headers: [.h]
tool: gcc
install: sudo apt install gcc libc6-dev
fingerprint: ["/usr/lib/*-linux-gnu/libc.so.6"]
libraries:
  - /usr/include
  - /usr/include/*-linux-gnu
  - /usr/lib/*-linux-gnu
  - /usr/lib64
  - /usr/local/include
  - /usr/local/lib/lib*
  - "{prefix}/include"
flags: [-O2, -std=gnu17, -pipe]
compile: ["{tool}", -DONLINE_JUDGE, "{flags}", -static, -s, -iquote, ., "-iquote{folders}", -idirafter, ., "-idirafter{folders}",
          -o, program.out, -x, c, "{sources}", -lm]
macro_option: -D
run: [./program.out]
sanitizer:
  flags: [-O0, -g1, "-fsanitize=address,undefined", -fno-sanitize-recover=all]
  # -no-pie is needed because the kernel may load a position-independent program where AddressSanitizer keeps
  # its own memory.
  compile: ["{tool}", -DONLINE_JUDGE, "{flags}", -no-pie, -iquote, ., "-iquote{folders}", -idirafter, ., "-idirafter{folders}",
            -o, program.out, -x, c, "{sources}", -lm]
  environment:
    - ASAN_OPTIONS=detect_leaks=0:handle_abort=1:alloc_dealloc_mismatch=0:print_legend=0
    - UBSAN_OPTIONS=print_stacktrace=1
self_test:
  file: sum.c
  source: |
    #include <stdio.h>
    int main(void) {
        int a, b;
        if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
    }
