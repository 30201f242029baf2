// expect: passed
// about: each thread reads the bodies from global memory
#define THREADS 128
#define SOFTENING 0.1f // without the f, a constant is a double

__global__ void nbody_kernel(int n, const float4 *bodies, float *accelerations)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float4 me = bodies[i];
    float ax = 0.0f, ay = 0.0f, az = 0.0f;

    // A body's pull on itself is 0, so j == i needs no test.
    for (int j = 0; j < n; j++) {
        float4 other = bodies[j]; // the mass is in w
        float dx = other.x - me.x;
        float dy = other.y - me.y;
        float dz = other.z - me.z;
        float squared = dx * dx + dy * dy + dz * dz + SOFTENING * SOFTENING;
        float inverse = rsqrtf(squared);
        float pull = other.w * inverse * inverse * inverse;
        ax += pull * dx;
        ay += pull * dy;
        az += pull * dz;
    }

    accelerations[3 * i] = ax;
    accelerations[3 * i + 1] = ay;
    accelerations[3 * i + 2] = az;
}

extern "C" void nbody(int n, const float *bodies, float *accelerations)
{
    int blocks = (n + THREADS - 1) / THREADS;
    nbody_kernel<<<blocks, THREADS>>>(n, (const float4 *)bodies, accelerations);
}
