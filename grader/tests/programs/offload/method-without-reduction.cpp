// expect: unsafe
// cause: data-race
#include <cstdio>
#include <vector>

struct Series {
    std::vector<double> values = std::vector<double>(100, 1.0);

    double sum() const noexcept
    {
        const double *p = values.data();
        std::size_t n = values.size();
        double total{0};
        #pragma acc parallel loop copyin(p[0:n])
        for (std::size_t i = 0; i < n; i++)
            total += p[i]; // here
        return total;
    }
};

int main()
{
    std::printf("%g\n", Series().sum());
}
