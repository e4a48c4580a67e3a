name: C#
extensions: [.cs]
tool: mcs
install: sudo apt install mono-mcs libmono-system-numerics4.0-cil
expose: [/etc/mono]
fingerprint: ["{bin}/mono", "{prefix}/lib/mono/4.5/mcs.exe", "{prefix}/lib/mono/4.5/mscorlib.dll"]
libraries: ["{prefix}/lib/mono"]
utf8_sources: true
# The compiler takes "*" in a name for a wildcard.
plain_file_names: true
flags: [-optimize+, -unsafe, "-r:System.Numerics"]
compile: ["{tool}", "-define:ONLINE_JUDGE", "{flags}", "-warn:0", "-codepage:utf8", "-out:program.exe", "{sources}"]
run: ["{bin}/mono", ./program.exe]
environment: ["MONO_GC_PARAMS=soft-heap-limit={memory_mib}m", MONO_DISABLE_SHARED_AREA=1, MONO_DEBUG=no-gdb-backtrace]
memory_overhead_mib: 32
fatal_out_of_memory: ["[ERROR] FATAL UNHANDLED EXCEPTION: System.OutOfMemoryException"]
self_test:
  file: Sum.cs
  source: |
    using System;
    using System.Linq;

    class Sum {
        static void Main() {
            Console.WriteLine(Console.ReadLine().Split(' ').Select(int.Parse).Sum());
        }
    }
