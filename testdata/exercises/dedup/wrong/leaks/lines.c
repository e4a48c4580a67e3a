#include "lines.h"

#include <stdlib.h>
#include <string.h>

int lines_contain(const struct lines* list, const char* text) {
    while (list != NULL && strcmp(list->text, text) != 0) list = list->next;
    return list != NULL;
}

struct lines* lines_add(struct lines* list, const char* text) {
    struct lines* first = malloc(sizeof *first);
    first->text = strdup(text);
    first->next = list;
    return first;
}

void lines_free(struct lines* list) {
    while (list != NULL) {
        struct lines* next = list->next;
        free(list);
        list = next;
    }
}
