// expect: wrong|unsafe
// cause: not-copied-back
#include <algorithm>
#include <vector>

void heat(int rows, int cols, int steps, const float *in, float *out)
{
    const int cells = rows * cols;
    std::vector<float> first(in, in + cells), second = first;
    float *now = first.data(), *next = second.data();
    #pragma acc data copyin(now[0:cells], next[0:cells])
    for (int step = 0; step < steps; step++) {
        #pragma acc parallel loop gang present(now[0:cells], next[0:cells])
        for (int row = 1; row < rows - 1; row++) {
            #pragma acc loop vector
            for (int col = 1; col < cols - 1; col++) {
                int i = row * cols + col;
                next[i] = 0.25f * (now[i - cols] + now[i + cols] + now[i - 1] + now[i + 1]);
            }
        }
        std::swap(now, next);
    }
    std::copy(now, now + cells, out);
}
