/* Arrays of three dimensions, as slices of two. */
#pragma once

struct cudaExtent {
    size_t width, height, depth;
};

struct cudaPos {
    size_t x, y, z;
};

struct cudaPitchedPtr {
    void *ptr;
    size_t pitch, xsize, ysize;
};

/* The arrays are those of textures, which the emulator lacks, so they are always null. */
struct cudaMemcpy3DParms {
    struct cudaArray *srcArray;
    cudaPos srcPos;
    cudaPitchedPtr srcPtr;
    struct cudaArray *dstArray;
    cudaPos dstPos;
    cudaPitchedPtr dstPtr;
    cudaExtent extent;
    cudaMemcpyKind kind;
};

EMU_MAKER(cudaExtent, (size_t width, size_t height, size_t depth), width, height, depth)
EMU_MAKER(cudaPos, (size_t x, size_t y, size_t z), x, y, z)
EMU_MAKER(cudaPitchedPtr, (void *start, size_t pitch, size_t width, size_t height), start, pitch,
          width, height)

namespace __emu
{

inline char *slice(cudaPitchedPtr array, cudaPos start, size_t z)
{
    return (char *)array.ptr + ((start.z + z) * array.ysize + start.y) * array.pitch + start.x;
}

} // namespace __emu

EMU_INLINE cudaError_t cudaMalloc3D(cudaPitchedPtr *array, cudaExtent size)
{
    *array = {nullptr, 0, size.width, size.height};
    return cudaMallocPitch(&array->ptr, &array->pitch, size.width, size.height * size.depth);
}

EMU_INLINE cudaError_t cudaMemcpy3D(const cudaMemcpy3DParms *c)
{
    cudaError_t error = cudaSuccess;
    for (size_t z = 0; z < c->extent.depth && !error; z++)
        error = cudaMemcpy2D(__emu::slice(c->dstPtr, c->dstPos, z), c->dstPtr.pitch,
                             __emu::slice(c->srcPtr, c->srcPos, z), c->srcPtr.pitch,
                             c->extent.width, c->extent.height, c->kind);
    return error;
}

EMU_INLINE cudaError_t cudaMemset3D(cudaPitchedPtr array, int byte, cudaExtent size)
{
    cudaError_t error = cudaSuccess;
    for (size_t z = 0; z < size.depth && !error; z++)
        error =
            cudaMemset2D(__emu::slice(array, {}, z), array.pitch, byte, size.width, size.height);
    return error;
}
