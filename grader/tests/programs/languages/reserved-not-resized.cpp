// expect: unsafe
// cause: out-of-bounds
// says: resize
#include <cstdio>
#include <vector>

int main()
{
    std::vector<double> empty, values;
    std::printf("%d\n", &empty[0] == nullptr);
    values.reserve(10);
    values[3] = 1; // here
}
