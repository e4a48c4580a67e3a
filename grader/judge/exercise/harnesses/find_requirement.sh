#!/bin/bash
# Usage: find_requirement.sh LANGUAGE TOOL NAME. Succeeds if NAME is a library of the language, or a program.
language=$1 tool=$2 name=$3

case $language in
python3)
    "$tool" -B - "$name" <<'PYTHON' && exit
import importlib.metadata, importlib.util, sys
name = sys.argv[1]
if name == "pytest":
    sys.path.append("/usr/lib/python3/dist-packages")
importlib.util.find_spec(name) or importlib.metadata.distribution(name)
PYTHON
    # A library's own command, such as pytest, may belong to another Python.
    [[ $name != pytest* ]] || exit 1
    ;;
java)
    [[ -e /usr/share/java/$name.jar ]] && exit
    ;;
c | cpp)
    pkg-config --exists -- "$name" && exit
    echo "#include <$name>" | "$tool" -x "${language/cpp/c++}" -M -MG - | grep -q "/$name" && exit
    echo 'int main(void) { return 0; }' | "$tool" -x c - "-l$name" -o program && exit
    ;;
esac
type -P -- "$name"
