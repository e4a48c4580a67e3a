name: Kotlin
extensions: [.kt]
tool: kotlinc
# kotlinc prints its version only on standard error, so grader does not ask for it.
version: []
install: sudo apt install kotlin
expose: ["/etc/java-*"]
fingerprint: ["{prefix}/build.txt", "{prefix}/lib/kotlin-stdlib.jar", /etc/alternatives/java]
libraries: [/usr/share/java]
utf8_sources: true
entry_point: kotlin_class
default_entry_points: [MainKt]
compile:
  - "{tool}"
  - -J-XX:+UseSerialGC
  - -J-XX:TieredStopAtLevel=1
  - -J-XX:-UsePerfData
  - -J-Xss64m
  - -J-Xmx{memory_mib}m
  - -Djava.io.tmpdir=..
  - -nowarn
  - "{flags}"
  - -d
  - .
  - "{sources}"
run:
  - /usr/bin/env
  - java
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
  - ".:{prefix}/lib/kotlin-stdlib.jar:{prefix}/lib/kotlin-stdlib-jdk7.jar:{prefix}/lib/kotlin-stdlib-jdk8.jar"
  - "{entry}"
stack_mib: 8
memory_overhead_mib: 128
out_of_memory: ["java.lang.OutOfMemoryError"]
fatal_out_of_memory: [Too small maximum heap, Too small initial heap, GC triggered before VM initialization completed]
self_test:
  file: sum.kt
  source: |
    fun main() {
        println(readLine()!!.split(" ").map { it.toInt() }.sum())
    }
