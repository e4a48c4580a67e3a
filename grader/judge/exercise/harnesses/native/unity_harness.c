// This harness runs Unity's tests. The linker sends each RUN_TEST to __wrap_UnityDefaultTestRun().
#undef _GNU_SOURCE
#define _GNU_SOURCE
#include "harness.h"

static char said[4096];
static size_t said_size;

static void note_character(int character) {
    if (said_size + 1 < sizeof said) said[said_size++] = (char)character;
    said[said_size] = '\0';
}

// Unity is compiled as a part of this file, so that its output comes here and is never mixed with a
// student's.
#undef UNITY_OUTPUT_COLOR
#undef UNITY_OUTPUT_CHAR
#define UNITY_OUTPUT_CHAR(character) note_character(character)
#include "unity.c"

void grader_each_suite(void run(const char*, int (*)(int, char**), void (*)(void), void (*)(void)));

static const char* suite_file;
static void (*suite_set_up)(void);
static void (*suite_tear_down)(void);

void setUp(void) {
    if (suite_set_up != NULL) suite_set_up();
}

void tearDown(void) {
    if (suite_tear_down != NULL) suite_tear_down();
}

/// Unity says "FILE:LINE:TEST:FAIL: Expected 1 Was 2".
static void report_failure(void) {
    char* message = strstr(said, ":FAIL");
    if (message == NULL) return;
    const char* line = strchr(said, ':') + 1;
    report_place(suite_file, atol(line));
    message += strlen(":FAIL");
    message += strspn(message, ": ");
    message[strcspn(message, "\n")] = '\0';
    report("message", *message != '\0' ? message : "an assertion failed");
    char* got = strstr(message, " Was ");
    if (got == NULL || strncmp(message, "Expected ", strlen("Expected ")) != 0) return;
    *got = '\0';
    report("expected", message + strlen("Expected "));
    report("got", got + strlen(" Was "));
}

void __wrap_UnityDefaultTestRun(UnityTestFunction function, const char* name, const int line) {
    char id[1024];
    snprintf(id, sizeof id, "%s::%s", suite_file, name);
    if (proof_of(id) == NULL) return;
    start_test(id, suite_file);
    report("name", strrchr(id, '/') != NULL ? strrchr(id, '/') + 1 : id);
    report("find", name);
    const UNITY_COUNTER_TYPE failures = Unity.TestFailures;
    const UNITY_COUNTER_TYPE ignores = Unity.TestIgnores;
    said_size = 0;
    UnityDefaultTestRun(function, name, line);
    if (Unity.TestFailures != failures) report_failure();
    end_test(id, Unity.TestFailures != failures ? "failed"
                 : Unity.TestIgnores != ignores ? "skipped"
                                                : "passed");
}

static void run_suite(const char* file, int (*run)(int, char**), void (*set_up)(void),
                      void (*tear_down)(void)) {
    char program[] = "tests";
    char* arguments[] = {program, NULL};
    suite_file = file;
    suite_set_up = set_up;
    suite_tear_down = tear_down;
    run(1, arguments);
}

int main(void) {
    grader_each_suite(run_suite);
    end_harness();
}
