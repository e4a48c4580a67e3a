# shellcheck shell=bash
descend() {
    (($1 == 0)) || descend $(($1 - 1))
}
