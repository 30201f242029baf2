double unit(void)
{
    return 1;
}
