// expect: clean
// prints: ^4950$
// about: the program starts and stops the device itself
#include <openacc.h>
#include <stdio.h>

int main(void)
{
    int sum = 0;
    acc_device_t type = acc_get_device_type();
    acc_init(type);
    #pragma acc parallel loop reduction(+:sum)
    for (int i = 0; i < 100; i++)
        sum += i;
    acc_shutdown(type);
    printf("%d\n", sum);
}
