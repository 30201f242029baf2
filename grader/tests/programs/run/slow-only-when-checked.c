// expect: clean
// options: --seconds 2 --threads 2
// says: Not checked, or only in part: .*thread checker
int main(void)
{
    long sum = 0;
#pragma omp parallel for reduction(+ : sum)
    for (int part = 0; part < 2; part++) {
        static long ones[2] = {1, 1};
        /* The optimiser replaces this loop by a product. */
        for (long i = 0; i < 100000000000; i++)
            sum += ones[part];
    }
    return sum != 200000000000;
}
