#include <stdio.h>

int main(void) {
    printf("How many numbers? ");
    return 0;
}
