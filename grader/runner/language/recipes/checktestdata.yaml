name: Checktestdata
extensions: [.ctd]
tool: checktestdata
install: put DOMjudge's checktestdata on your PATH
run: ["{tool}", "./{entry}"]
