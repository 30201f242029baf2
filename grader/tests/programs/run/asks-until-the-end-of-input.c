// expect: timeout
// options: --seconds 0.5
// says: standard input, which is empty.*< input
#include <stdio.h>

int main(void)
{
    int size;
    while (scanf("%d", &size) != 1)
        continue;
}
