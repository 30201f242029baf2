#include <numeric>
#include <vector>

extern "C" double unit(void);

extern "C" double total(int n)
{
    std::vector<double> values(n, unit());
    return std::accumulate(values.begin(), values.end(), 0.0);
}
