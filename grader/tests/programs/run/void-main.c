// expect: clean
// prints: ^hello$
#include <stdio.h>

void main(void)
{
    puts("hello");
}
