// expect: unsafe
// cause: not-initialised
#include <iostream>
#include <memory>
#include <numeric>

int main()
{
    const int n = 1000;
    std::unique_ptr<double[]> u(new double[n]);
    for (int i = 1; i < n - 1; i++)
        u[i] = i;
    std::cout << std::accumulate(&u[0], &u[n], 0.0) << '\n';
}
