// expect: crashed
// says: null pointer
// prints: ^before$
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    char *volatile name = getenv("NO_SUCH_VARIABLE");
    puts("before");
    return name[0]; // here
}
