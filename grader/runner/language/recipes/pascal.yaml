name: Pascal
extensions: [.pas]
headers: [.inc, .pp]
tool: fpc
version: [-iV]
install: sudo apt install fp-compiler
expose: ["/etc/fpc*.cfg"]
fingerprint: [/etc/fpc.cfg, "{bin}/ppcx64", "{bin}/ppca64"]
libraries: ["/usr/lib/*-linux-gnu/fpc/*/units/*", "{prefix}/lib/fpc/*/units/*"]
compiled_files: entry
default_entry_points: [main.pas]
import_words: [uses]
flags: [-O2, -Sgic]
compile: ["{tool}", -dONLINE_JUDGE, "{flags}", "-Fu{folders}", "-Fi{folders}",
          -l-, -v0e, -XS, -Xs, -FU.., -o./program.out, "{sources}"]
macro_option: -d
run: [./program.out]
fatal_out_of_memory: [Runtime error 203, EOutOfMemory]
self_test:
  file: sum.pas
  source: |
    var a, b: longint;
    begin
        readln(a, b);
        writeln(a + b)
    end.
