__global__ void kernel(int n, const float4 *bodies, float *out)
{
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    if (i >= n)
        return;
    float4 me = bodies[i];
    float ax = 0, ay = 0, az = 0;
    for (int j = 0; j < n; j++) {
        float4 other = bodies[j];
        float dx = other.x - me.x, dy = other.y - me.y, dz = other.z - me.z;
        float squared = dx * dx + dy * dy + dz * dz + 0.01f;
        float pull = other.w * rsqrtf(squared * squared * squared);
        ax += pull * dx, ay += pull * dy, az += pull * dz;
    }
    out[3 * i] = ax, out[3 * i + 1] = ay, out[3 * i + 2] = az;
}

extern "C" void nbody(int n, const float *bodies, float *accelerations)
{
    kernel<<<(n + 127) / 128, 128>>>(n, (const float4 *)bodies, accelerations);
}
