/* Where one of Thrust's algorithms runs. */
#pragma once

namespace __emu
{

struct Policy {
    bool is_on_device, waits = true;
    cudaStream_t stream = nullptr;

    Policy on(cudaStream_t other) const
    {
        return {is_on_device, waits, other};
    }
    bool launches() const
    {
        return is_on_device && !emu_runs_kernel();
    }
};

template <class Job>
EMU_INLINE void launch_job(Policy where, Job &job, size_t blocks, unsigned threads, bool is_library)
{
    EmuLaunch launch = {dim3(blocks), dim3(threads), 0, where.stream};
    launch.run = [](const void *stored) { (*(Job *)stored)(); };
    launch.closure = &job;
    launch.closure_bytes = sizeof job;
    launch.is_library = is_library;
    emu_launch(&launch);
    if (where.waits)
        cudaStreamSynchronize(where.stream);
}

/* A fault in `step` is shown at the line of the call, unless that has the program's own accesses.
 */
template <class Step>
EMU_INLINE void for_each_index(Policy where, ptrdiff_t count, Step step, bool is_library = true)
{
    constexpr unsigned threads = 256;
    auto job = [=]() mutable {
        ptrdiff_t i = (ptrdiff_t)blockIdx.x * threads + threadIdx.x;
        if (i < count)
            step(i);
    };
    if (!where.launches())
        for (ptrdiff_t i = 0; i < count; i++)
            step(i);
    else if (count > 0)
        launch_job(where, job, (count + threads - 1) / threads, threads, is_library);
}

template <class Work> EMU_INLINE auto in_one_thread(Policy where, Work work)
{
    /* A kernel may use the memory of its own closure. */
    struct Job {
        Work work;
        std::optional<decltype(work())> result;

        void operator()()
        {
            result.emplace(work());
        }
    } job = {work};
    where.waits = true;
    if (where.launches())
        launch_job(where, job, 1, 1, true);
    else
        job();
    return *job.result;
}

} // namespace __emu

namespace thrust
{

inline constexpr __emu::Policy host = {false}, seq = {false}, device = {true};

namespace cuda
{
inline constexpr __emu::Policy par = {true}, par_nosync = {true, false};
}

} // namespace thrust

/* Adds the form with no policy, which runs where the elements are. */
#define EMU_WITHOUT_POLICY(name)                                                                   \
    template <class First, class... A,                                                             \
              std::enable_if_t<!std::is_same_v<First, __emu::Policy>, int> = 0>                    \
    EMU_INLINE auto name(First first, A... more)                                                   \
    {                                                                                              \
        constexpr __emu::Side side = __emu::side_of_all<                                           \
            First, std::conditional_t<std::is_function_v<std::remove_pointer_t<A>>, int, A>...>;   \
        return thrust::name(__emu::Policy{side != __emu::HOST}, first, more...);                   \
    }
