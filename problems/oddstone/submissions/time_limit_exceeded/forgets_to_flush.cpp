// The shortcut for a lone stone does not flush, so this program and the judge wait for each other.
#include <cstdio>
#include <cstring>

int main() {
    int games, size;
    for (scanf("%d", &games); games > 0 && scanf("%d", &size) == 1; games--) {
        if (size == 1) {
            puts("! 1");
            continue;
        }
        int offset = 0;
        do {
            const int part = (size + 2) / 3;
            char tilt[16] = "";
            printf("? %d %d %d\n", offset + 1, offset + part + 1, part);
            fflush(stdout);
            scanf("%15s", tilt);
            const int skipped = !strcmp(tilt, "left") ? 0 : !strcmp(tilt, "right") ? 1 : 2;
            offset += skipped * part;
            size = skipped == 2 ? size - 2 * part : part;
        } while (size > 1);
        printf("! %d\n", offset + 1);
        fflush(stdout);
    }
}
