name: C
extensions: [.c]
headers: [.h]
tool: gcc
install: sudo apt install gcc libc6-dev
fingerprint: ["/usr/lib/*-linux-gnu/libc.so.6"]
flags: [-O2, -std=gnu17, -pipe]
compile: ["{tool}", "{flags}", -static, -s, -iquote, ., -idirafter, ., -o, program.out, -x, c, "{sources}", -lm]
run: [./program.out]
self_test:
  file: sum.c
  source: |
    #include <stdio.h>
    int main(void) {
        int a, b;
        if (scanf("%d %d", &a, &b) == 2) printf("%d\n", a + b);
    }
