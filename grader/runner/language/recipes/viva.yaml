name: VIVA
extensions: [.viva]
tool: viva
install: put a command called viva on your PATH
expose: ["/etc/java-*"]
run: ["{tool}", "./{entry}", /dev/stdin]
stack_mib: 8
