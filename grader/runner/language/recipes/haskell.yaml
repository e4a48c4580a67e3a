name: Haskell
extensions: [.hs]
tool: ghc
install: sudo apt install ghc
expose: [/var/lib/ghc]
fingerprint: [/var/lib/ghc/package.conf.d/package.cache]
libraries: ["{prefix}/lib/package.conf.d", "{prefix}/lib/ghc-*/lib/package.conf.d"]
utf8_sources: true
compiled_files: entry
default_entry_points: [Main.hs, main.hs]
import_words: [import]
flags: [-O2]
compile: ["{tool}", -DONLINE_JUDGE, "{flags}", "-i{folders}", -v0, -w, -rtsopts, -optl-s,
          -outputdir, ../objects, -o, program.out, "{sources}"]
# GHC keeps half of its maximum heap free for copying, even for arrays that it never copies. So -M gives it
# ten times the memory limit, and -c3 makes it compact in place once 3% of that is in use. -F makes it collect
# before garbage doubles the heap.
run: [./program.out, +RTS, "-M{memory_mib}0m", -c3, -F1.5, "-K{memory_mib<=4095}m", --RTS]
memory_overhead_mib: 16
fatal_out_of_memory: ["program.out: Heap exhausted", "program.out: out of memory", "program.out: Out of memory"]
self_test:
  file: sum.hs
  source: |
    main :: IO ()
    main = getLine >>= print . sum . map (read :: String -> Int) . words
