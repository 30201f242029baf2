/* Another program, which the Makefile does not build. */
int main(void)
{
    return 0;
}
