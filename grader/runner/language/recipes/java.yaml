name: Java
extensions: [.java]
tool: javac
install: sudo apt install default-jdk-headless
expose: ["/etc/java-*"]
fingerprint: ["{prefix}/release", "{prefix}/lib/libjava.so"]
libraries: [/usr/share/java]
utf8_sources: true
entry_point: java_class
default_entry_points: [Main]
compile:
  - "{tool}"
  - -J-XX:+UseSerialGC
  - -J-XX:TieredStopAtLevel=1
  - -J-XX:-UsePerfData
  - -J-Xss64m
  - -J-Xmx{memory_mib}m
  - -proc:none
  - -encoding
  - UTF-8
  - -cp
  - ".:./*:./lib/*:./libs/*"
  - -d
  - .
  - "{sources}"
compiler_archive:
  make: ["-J-XX:ArchiveClassesAtExit=.archive"]
  use: ["-J-XX:SharedArchiveFile=.archive", "-J-XX:+VerifySharedSpaces"]
run:
  - "{bin}/java"
  - -XX:+UseSerialGC
  - -XX:-UsePerfData
  - -XX:+DisplayVMOutputToStderr
  - -Xlog:disable
  # Overflowing a larger stack, or a stack with reserved pages, takes so long that the verdict would be TLE.
  - -Xss{memory_mib<=128}m
  - -XX:StackReservedPages=0
  - -Xmx{memory_mib}m
  # A small young generation leaves room for one array of nearly the whole heap.
  - -XX:NewRatio=7
  # With the default thresholds, a short run spends much of its time compiling code that runs only at the
  # start.
  - -XX:CompileThresholdScaling=4
  - -Djava.io.tmpdir=..
  - -Dfile.encoding=UTF-8
  - -DONLINE_JUDGE=true
  - -cp
  - ".:./*:./lib/*:./libs/*:./src/main/resources"
  - "{entry}"
stack_mib: 8
memory_overhead_mib: 128
out_of_memory: ["java.lang.OutOfMemoryError"]
fatal_out_of_memory: [Too small maximum heap, Too small initial heap, GC triggered before VM initialization completed]
self_test:
  file: Sum.java
  source: |
    public class Sum {
        public static void main(String[] args) {
            java.util.Scanner in = new java.util.Scanner(System.in);
            System.out.println(in.nextInt() + in.nextInt());
        }
    }
