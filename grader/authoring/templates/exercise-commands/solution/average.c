#include <stdio.h>

int main(void) {
    int count = 0;
    printf("How many numbers? ");
    if (scanf("%d", &count) != 1 || count < 1) {
        fprintf(stderr, "no numbers\n");
        return 1;
    }
    double sum = 0;
    double number = 0;
    for (int index = 0; index < count && scanf("%lf", &number) == 1; index++) sum += number;
    printf("The average is %.2f\n", sum / count);
    return 0;
}
