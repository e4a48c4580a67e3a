#include <stdio.h>
#include <stdlib.h>

#include "lines.h"

static FILE* open_or_exit(const char* name, const char* mode) {
    FILE* file = fopen(name, mode);
    if (file == NULL) {
        perror(name);
        exit(1);
    }
    return file;
}

int main(int count, char** arguments) {
    if (count > 3) {
        fprintf(stderr, "Usage: dedup [INPUT [OUTPUT]]\n");
        return 1;
    }
    FILE* input = count > 1 ? open_or_exit(arguments[1], "r") : stdin;
    FILE* output = count > 2 ? open_or_exit(arguments[2], "w") : stdout;
    struct lines* seen = NULL;
    char* line = NULL;
    size_t size = 0;
    while (getline(&line, &size, input) >= 0) {
        if (lines_contain(seen, line)) continue;
        seen = lines_add(seen, line);
        fputs(line, output);
    }
    free(line);
    lines_free(seen);
    return 0;
}
