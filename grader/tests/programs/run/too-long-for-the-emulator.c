// expect: unavailable
// options: --emulate --seconds 1
// says: too long for the emulator
int main(void)
{
    long sum = 0;
    for (int step = 0; step < 100000; step++) {
#pragma acc parallel loop reduction(+ : sum)
        for (int i = 0; i < 1000000; i++)
            sum += i % 2;
    }
    return sum == 0;
}
