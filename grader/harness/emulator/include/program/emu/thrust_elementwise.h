/* Thrust's algorithms that treat each element alone. */
#pragma once

#define EMU_EACH(count, ...)                                                                       \
    __emu::for_each_index(where, count, [=](ptrdiff_t i) mutable { __VA_ARGS__; })

namespace thrust
{

template <class I, class F>
EMU_INLINE I for_each_n(__emu::Policy where, I first, ptrdiff_t count, F function)
{
    __emu::for_each_index(
        where, count, [=](ptrdiff_t i) mutable { function(first[i]); }, false);
    return first + count;
}

template <class I, class F> EMU_INLINE I for_each(__emu::Policy where, I first, I last, F function)
{
    return thrust::for_each_n(where, first, last - first, function);
}

template <class I, class O, class F>
EMU_INLINE O transform(__emu::Policy where, I first, I last, O out, F function)
{
    EMU_EACH(last - first, out[i] = function(first[i]));
    return out + (last - first);
}

template <class I, class J, class O, class F>
EMU_INLINE O transform(__emu::Policy where, I first, I last, J second, O out, F function)
{
    EMU_EACH(last - first, out[i] = function(first[i], second[i]));
    return out + (last - first);
}

template <class O, class T>
EMU_INLINE O fill_n(__emu::Policy where, O out, ptrdiff_t count, T value)
{
    EMU_EACH(count, out[i] = value);
    return out + count;
}

template <class O, class T> EMU_INLINE void fill(__emu::Policy where, O first, O last, T value)
{
    thrust::fill_n(where, first, last - first, value);
}

template <class O, class F>
EMU_INLINE void tabulate(__emu::Policy where, O first, O last, F function)
{
    EMU_EACH(last - first, first[i] = function(i));
}

template <class O, class F>
EMU_INLINE void generate(__emu::Policy where, O first, O last, F function)
{
    EMU_EACH(last - first, first[i] = function());
}

template <class O, class T = __emu::ValueOf<O>>
EMU_INLINE void sequence(__emu::Policy where, O first, O last, T start = 0, T step = 1)
{
    EMU_EACH(last - first, first[i] = start + step * i);
}

template <class I, class P, class T>
EMU_INLINE void replace_if(__emu::Policy where, I first, I last, P test, T value)
{
    EMU_EACH(last - first, if (test(first[i])) first[i] = value);
}

template <class I, class T>
EMU_INLINE void replace(__emu::Policy where, I first, I last, T old, T value)
{
    EMU_EACH(last - first, if (first[i] == old) first[i] = value);
}

template <class I> EMU_INLINE void reverse(__emu::Policy where, I first, I last)
{
    EMU_EACH((last - first) / 2, __emu::ValueOf<I> kept = first[i]; first[i] = last[-1 - i];
             last[-1 - i] = kept);
}

template <class M, class I, class O>
EMU_INLINE O gather(__emu::Policy where, M map, M map_end, I in, O out)
{
    EMU_EACH(map_end - map, out[i] = in[map[i]]);
    return out + (map_end - map);
}

template <class I, class M, class O>
EMU_INLINE void scatter(__emu::Policy where, I first, I last, M map, O out)
{
    EMU_EACH(last - first, out[map[i]] = first[i]);
}

/* Each has a form for one value, and one for many. */
#define EMU_SEARCH(name)                                                                           \
    template <class I, class T, class C = less<>>                                                  \
    EMU_INLINE I name(__emu::Policy where, I first, I last, T value, C before = {})                \
    {                                                                                              \
        return __emu::in_one_thread(where, [=] { return std::name(first, last, value, before); }); \
    }                                                                                              \
    template <class I, class V, class O, class C = less<>>                                         \
    EMU_INLINE O name(__emu::Policy where, I first, I last, V values, V values_end, O out,         \
                      C before = {})                                                               \
    {                                                                                              \
        EMU_EACH(values_end - values, out[i] = std::name(first, last, values[i], before) - first); \
        return out + (values_end - values);                                                        \
    }                                                                                              \
    EMU_WITHOUT_POLICY(name)

EMU_SEARCH(lower_bound)
EMU_SEARCH(upper_bound)

template <class I, class O> EMU_INLINE O copy(__emu::Policy where, I first, I last, O out)
{
    return thrust::transform(where, first, last, out, identity<__emu::ValueOf<I>>());
}

/* With no policy, it may also copy between the host and the device. */
template <class I, class O> EMU_INLINE O copy(I first, I last, O out)
{
    typedef __emu::ValueOf<I> T;
    constexpr __emu::Side from = __emu::side_of<I>, to = __emu::side_of<O>;
    if constexpr (from != __emu::DEVICE && to != __emu::DEVICE) {
        return std::copy(first, last, out);
    } else if constexpr (from != __emu::HOST && to != __emu::HOST) {
        return thrust::transform(device, first, last, out, identity<T>());
    } else {
        size_t count = std::distance(first, last);
        T *on_host = std::allocator<T>().allocate(count), *on_device;
        cudaMalloc(&on_device, count * sizeof(T));
        if constexpr (from == __emu::HOST) {
            std::uninitialized_copy(first, last, on_host);
            cudaMemcpy(on_device, on_host, count * sizeof(T), cudaMemcpyHostToDevice);
            out = thrust::transform(device, on_device, on_device + count, out, identity<T>());
        } else {
            thrust::transform(device, first, last, on_device, identity<T>());
            cudaMemcpy(on_host, on_device, count * sizeof(T), cudaMemcpyDeviceToHost);
            out = std::copy(on_host, on_host + count, out);
        }
        cudaFreeAsync(on_device, nullptr);
        std::allocator<T>().deallocate(on_host, count);
        return out;
    }
}

template <class I, class O>
EMU_INLINE O copy_n(__emu::Policy where, I first, ptrdiff_t count, O out)
{
    return thrust::copy(where, first, first + count, out);
}

template <class I, class O> EMU_INLINE O copy_n(I first, ptrdiff_t count, O out)
{
    return thrust::copy(first, first + count, out);
}

EMU_WITHOUT_POLICY(for_each_n)
EMU_WITHOUT_POLICY(for_each)
EMU_WITHOUT_POLICY(transform)
EMU_WITHOUT_POLICY(fill_n)
EMU_WITHOUT_POLICY(fill)
EMU_WITHOUT_POLICY(tabulate)
EMU_WITHOUT_POLICY(generate)
EMU_WITHOUT_POLICY(sequence)
EMU_WITHOUT_POLICY(replace_if)
EMU_WITHOUT_POLICY(replace)
EMU_WITHOUT_POLICY(reverse)
EMU_WITHOUT_POLICY(gather)
EMU_WITHOUT_POLICY(scatter)

} // namespace thrust
