// Gravity between all pairs of bodies, in single precision throughout.

#define THREADS 128
#define SOFTENING 0.1f // without the f, a constant is a double

__global__ void nbody_kernel(int n, const float4 *bodies, float *accelerations)
{
    __shared__ float4 tile[THREADS];
    const float4 nobody = {0.0f, 0.0f, 0.0f, 0.0f}; // has no mass, so no pull
    int i = blockIdx.x * THREADS + threadIdx.x;
    float4 me = i < n ? bodies[i] : nobody;
    float ax = 0.0f, ay = 0.0f, az = 0.0f;

    // The block fetches the bodies a tile at a time, one for each thread.
    for (int first = 0; first < n; first += THREADS) {
        int j = first + threadIdx.x;
        tile[threadIdx.x] = j < n ? bodies[j] : nobody;
        __syncthreads();

        // A body's pull on itself is 0, so it needs no test.
        for (int k = 0; k < THREADS; k++) {
            float4 other = tile[k]; // the mass is in w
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
        __syncthreads(); // all finish with this tile before the next comes
    }

    if (i < n) {
        accelerations[3 * i] = ax;
        accelerations[3 * i + 1] = ay;
        accelerations[3 * i + 2] = az;
    }
}

extern "C" void nbody(int n, const float *bodies, float *accelerations)
{
    int blocks = (n + THREADS - 1) / THREADS;
    nbody_kernel<<<blocks, THREADS>>>(n, (const float4 *)bodies, accelerations);
}
