#pragma once

struct lines {
    char* text;
    struct lines* next;
};

int lines_contain(const struct lines* list, const char* text);
struct lines* lines_add(struct lines* list, const char* text);
void lines_free(struct lines* list);
