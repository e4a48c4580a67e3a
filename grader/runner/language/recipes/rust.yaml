name: Rust
extensions: [.rs]
tool: rustc
locate: [--print, sysroot]
install: sudo apt install rustc
fingerprint: ["{prefix}/lib/rustlib/*-linux-*/lib/libstd-*.rlib", "/usr/lib/*-linux-gnu/libc.so.6"]
utf8_sources: true
compiled_files: entry
default_entry_points: [main.rs]
import_words: [mod]
flags: [--edition=2021, -O]
compile:
  - "{tool}"
  - --cfg=ONLINE_JUDGE
  - "{flags}"
  - --crate-name=program
  - -Awarnings
  - -Ccodegen-units=1
  - -Ctarget-feature=+crt-static
  - -Cstrip=symbols
  - -o
  - program.out
  - "{sources}"
run: [./program.out]
environment: ["RUST_MIN_STACK={memory_mib<=256}000000"]
fatal_out_of_memory: [memory allocation of]
self_test:
  file: sum.rs
  source: |
    fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        let sum: i32 = line.split_whitespace().map(|word| word.parse::<i32>().unwrap()).sum();
        println!("{}", sum);
    }
