// This header reads the request and writes the report, as suite_report.hpp describes, for harnesses in C and
// C++.
#pragma once

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

static char* request;
static size_t request_size;
static int report_fd;
static int printed_fd;

/// This function runs before every constructor of the hand-in, whose archive is linked after the harness.
__attribute__((constructor(101))) static void start_harness(void) {
    for (ssize_t count = 1; count > 0; request_size += count > 0 ? (size_t)count : 0) {
        request = (char*)realloc(request, request_size + 65536);
        count = read(STDIN_FILENO, request + request_size, 65536);
    }
    dup2(open("/dev/null", O_RDONLY), STDIN_FILENO);
    dup2(STDOUT_FILENO, STDERR_FILENO);
    // As on a terminal, the lines that were printed before a crash are not lost.
    setvbuf(stdout, NULL, _IOLBF, 0);
    printed_fd = dup(STDOUT_FILENO);
    mkdir(".grader", 0700);
    report_fd = open(".grader/report", O_WRONLY | O_CREAT | O_APPEND, 0600);
}

static const char* next_field(const char* field) {
    return field + strlen(field) + 1;
}

/// Returns the test's proof, or null if the test is not to be run. With no test in the request, all are run.
static const char* proof_of(const char* id) {
    const char* proof = "";
    for (const char* field = request; field < request + request_size; field = next_field(field)) {
        if (strncmp(field, "test=", 5) != 0) continue;
        if (strcmp(field + 5, id) == 0) return next_field(field) + strlen("proof=");
        proof = NULL;
    }
    return proof;
}

static void report(const char* key, const char* value) {
    dprintf(report_fd, "%s=%.4000s%c", key, value, 0);
}

static void report_place(const char* file, long line) {
    dprintf(report_fd, "frame=%s:%ld%c", file, line, 0);
}

static void report_number(const char* key, long number) {
    dprintf(report_fd, "%s=%ld%c", key, number, 0);
}

static void mark_output(const char* id) {
    fflush(stdout);
    dprintf(printed_fd, "\x1e%s\x1e", id);
}

static void start_test(const char* id, const char* file) {
    report("start", id);
    report_number("at", (long)clock());
    report("file", file);
    mark_output(id);
}

/// The outcome is "passed", "failed", "error" or "skipped".
static void end_test(const char* id, const char* outcome) {
    mark_output("");
    report("outcome", outcome);
    if (strcmp(outcome, "passed") == 0 && proof_of(id) != NULL) report("proof", proof_of(id));
    report_number("end", (long)clock());
}

/// No destructor or exit handler of the hand-in runs after the last test.
static void end_harness(void) {
    report("complete", "");
    _exit(0);
}
