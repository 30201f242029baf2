// expect: unsafe
// options: --emulate
// says: invalid resource handle
int main()
{
    cudaStream_t stream;
    cudaStreamCreate(&stream);
    cudaStreamDestroy(stream);
    cudaStreamSynchronize(stream); // here
}
