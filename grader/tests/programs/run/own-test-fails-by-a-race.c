// expect: unsafe
// cause: data-race
// says: exit status 1
int main(void)
{
    int sum = 0;
#pragma omp parallel for
    for (int i = 0; i < 100; i++)
        sum += i; // here
    return sum != -1;
}
