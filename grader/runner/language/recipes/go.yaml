name: Go
extensions: [.go]
tool: go
locate: [env, GOROOT]
version: [version]
install: sudo apt install golang-go
utf8_sources: true
# Go ignores files with names such as _a.go and a_test.go.
plain_file_names: true
compiled_files: top_folder
compile: ["{tool}", build, -tags=ONLINE_JUDGE, "{flags}", "-ldflags=-s -w", -o, program.out, "{sources}"]
run: [./program.out]
environment:
  # Modules are off, because nothing can be downloaded and a go.mod may ask for a newer Go than the code
  # needs.
  - GO111MODULE=off
  - GOTOOLCHAIN=local
  # This setting keeps "go" from starting its telemetry process, and from complaining that it cannot.
  - GO_TELEMETRY_CHILD=2
  # Idle threads would spin on other cores, and that would count as the program's time.
  - GOMAXPROCS=1
  - GOMEMLIMIT={memory_mib}MiB
stack_mib: 8
memory_overhead_mib: 16
fatal_out_of_memory: ["fatal error: runtime: out of memory", "fatal error: out of memory"]
self_test:
  file: sum.go
  source: |
    package main

    import "fmt"

    func main() {
        var a, b int
        fmt.Scan(&a, &b)
        fmt.Println(a + b)
    }
