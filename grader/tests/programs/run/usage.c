// expect: crashed
// says: exit status 2.*usage: ./a.out SIZE.*after `--`
// never: crashed
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc < 2) {
        fprintf(stderr, "usage: %s SIZE\n", argv[0]);
        exit(2); // here
    }
    return puts(argv[1]) < 0;
}
