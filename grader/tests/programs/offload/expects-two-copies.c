// expect: clean
// about: it tests that the device's changes do not reach the host
int main(void)
{
    int values[10] = {0}, by_value = 1, errors = 0;
    #pragma omp target map(to: values)
    {
        values[3] = 7;
        by_value = 2;
    }
    errors += values[3] != 0;
    errors += by_value != 1;
    return errors;
}
