// expect: timeout
// options: --seconds 0.5
int main(void)
{
    for (volatile unsigned i = 0; i != 1; i += 2); // here
    return 0;
}
