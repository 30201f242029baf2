// expect: crashed
// says: exit status 2.*usage: SIZE.*after `--`
// never: crashed
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv)
{
    if (argc < 2) {
        fputs("usage: SIZE\n", stderr);
        exit(2); // here
    }
    return puts(argv[1]) < 0;
}
