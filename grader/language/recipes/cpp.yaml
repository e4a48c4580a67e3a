name: C++
extensions: [.cpp, .cc, .cxx, .c++, .C]
headers: [.h, .hpp, .hh, .hxx]
tool: g++
install: sudo apt install g++
fingerprint: ["/usr/lib/*-linux-gnu/libc.so.6"]
flags: [-O2, -std=gnu++20, -pipe]
compile: ["{tool}", "{flags}", -static, -s, -iquote, ., -idirafter, ., -o, program.out, -x, c++, "{sources}"]
precompile:
  header: bits/stdc++.h
  command: ["{tool}", "{flags}", -x, c++-header, "{sources}"]
run: [./program.out]
out_of_memory: ["terminate called after throwing an instance of 'std::bad_alloc'"]
self_test:
  file: sum.cpp
  source: |
    #include <cstdio>
    int main() {
        int* numbers = new int[2];
        if (std::scanf("%d %d", numbers, numbers + 1) == 2) std::printf("%d\n", numbers[0] + numbers[1]);
    }
