/*
 * What the translator's output calls:
 *
 *     kernel<<<grid, block>>>(a, b)     ->  __emu_launch(kernel)(grid, block)(a, b)
 *     extern __shared__ float cache[];  ->  float (&cache)[] = __emu::DynamicShared();
 *     return;                           ->  for (__emu_leave();;) return;
 */
#pragma once

/* To one thread they are constant, and the compiler does not instrument loads of constants. */
extern "C" const uint3 threadIdx, blockIdx, blockDim, gridDim;
/* A debugger learns the type only of a variable that is used. */
__attribute__((used)) static const uint3 *const __emu_places[] = {&threadIdx, &blockIdx, &blockDim,
                                                                  &gridDim};
constexpr int warpSize = 32;

/* A thread that leaves by `return` may miss a barrier. One that only goes around it may not. */
EMU_INLINE constexpr void __emu_leave()
{
    if (!__builtin_is_constant_evaluated())
        emu_note_return();
}

namespace __emu
{

struct DynamicShared {
    template <class T> EMU_INLINE operator T &() const
    {
        return *static_cast<T *>(emu_dynamic_shared());
    }
};

/* For a parameter that is a reference, a launch passes the address and not a copy. */
template <class P> struct Reference {
    std::remove_reference_t<P> *object;

    EMU_INLINE operator P() const
    {
        return static_cast<P>(*object);
    }
};

template <class P, class T> EMU_INLINE auto pass(T &argument)
{
    if constexpr (std::is_reference_v<P>)
        return Reference<P>{__builtin_addressof(argument)};
    else
        return argument;
}

template <class T> EMU_INLINE EmuArgument describe(const T &argument)
{
    if constexpr (std::is_pointer_v<T>)
        return {EMU_POINTER, (uintptr_t)argument, 0};
    else if constexpr (std::is_integral_v<T>)
        return {EMU_INTEGER, (uintptr_t)argument, 0};
    else
        return {EMU_OTHER, 0, 0};
}

template <class P> EMU_INLINE EmuArgument describe(const Reference<P> &argument)
{
    return {EMU_REFERENCE, (uintptr_t)argument.object, sizeof(P) - 1};
}

template <class Call, class... A> EMU_INLINE void start(EmuLaunch launch, Call call, A... arguments)
{
    auto closure = [=] { call(arguments...); };
    const EmuArgument described[] = {describe(arguments)..., {}};
    launch.run = [](const void *stored) { (*static_cast<const decltype(closure) *>(stored))(); };
    launch.closure = &closure;
    launch.closure_bytes = sizeof closure;
    launch.arguments = described;
    launch.argument_count = sizeof...(A);
    emu_launch(&launch);
}

/* An overloaded kernel, or a template whose arguments are deduced. */
template <class Call, class Kernel> struct Configured {
    EmuLaunch launch;
    Call call;
    Kernel kernel;

    template <class... A> EMU_INLINE void operator()(A... arguments) const
    {
        start(launch, call, arguments...);
    }
};

/* One whose parameters are known, so that 0 and NULL convert to pointers. */
template <class Call, class... P> struct Configured<Call, void (*)(P...)> {
    EmuLaunch launch;
    Call call;
    void (*kernel)(P...);

    EMU_INLINE void operator()(P... arguments) const
    {
        start(launch, kernel, pass<P>(arguments)...);
    }

    /* Only a call by name fills in default arguments. */
    template <class... A, std::enable_if_t<sizeof...(A) != sizeof...(P), int> = 0>
    EMU_INLINE void operator()(A... arguments) const
    {
        start(launch, call, arguments...);
    }
};

template <class Call, class Kernel> struct Named {
    Call call;
    Kernel kernel;

    EMU_INLINE Configured<Call, Kernel> operator()(dim3 grid, dim3 block, size_t shared_bytes = 0,
                                                   cudaStream_t stream = 0) const
    {
        return {{grid, block, shared_bytes, stream, (const void *)kernel}, call, kernel};
    }
};

struct Resolver {
    template <class Kernel> static Kernel *address_of(Kernel *kernel)
    {
        return kernel;
    }
};

template <class Call, class Find> EMU_INLINE auto name(Call call, Find find)
{
    if constexpr (std::is_invocable_v<Find, Resolver>)
        return Named<Call, decltype(find(Resolver()))>{call, find(Resolver())};
    else
        return Named<Call, const void *>{call, nullptr};
}

/* A constructor, since only braces promise that the arguments are read from left to right. */
template <class... P> struct Unpacked {
    EMU_INLINE Unpacked(const EmuLaunch &launch, void (*kernel)(P...), P... arguments)
    {
        start(launch, kernel, pass<P>(arguments)...);
    }
};

} // namespace __emu

/* The translator takes the usual cast to `void *` off the kernel, so that its parameters are known.
 */
#define EMU_LAUNCH_FUNCTION(name, cooperative)                                                     \
    template <class... P>                                                                          \
    EMU_INLINE cudaError_t name(void (*kernel)(P...), dim3 grid, dim3 block, void **arguments,     \
                                size_t shared_bytes = 0, cudaStream_t stream = 0)                  \
    {                                                                                              \
        EmuLaunch launch = {grid, block, shared_bytes, stream, (const void *)kernel};              \
        launch.is_cooperative = cooperative;                                                       \
        __emu::Unpacked<P...>{launch, kernel, *(std::remove_reference_t<P> *)*arguments++...};     \
        return cudaSuccess;                                                                        \
    }                                                                                              \
    EMU_INLINE cudaError_t name(const void *, dim3, dim3, void **, size_t = 0, cudaStream_t = 0)   \
    {                                                                                              \
        return emu_launch_untyped();                                                               \
    }

EMU_LAUNCH_FUNCTION(cudaLaunchKernel, false)
EMU_LAUNCH_FUNCTION(cudaLaunchCooperativeKernel, true)

#define __emu_launch(...)                                                                          \
    __emu::name([=](auto... __arguments) { __VA_ARGS__(__arguments...); },                         \
                [&](auto __resolver) -> decltype(__resolver.address_of(__VA_ARGS__)) {             \
                    return __resolver.address_of(__VA_ARGS__);                                     \
                })
