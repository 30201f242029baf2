/* Thrust's reductions, scans, searches and sorts, which one thread does. */
#pragma once

#define EMU_ONCE(...) __emu::in_one_thread(where, [=]() mutable { __VA_ARGS__; })

namespace __emu
{

/* In a tree, so that rounding is as small as on a GPU. */
template <class T, class Item, class F>
T fold(ptrdiff_t first, ptrdiff_t count, Item &item, F &combine)
{
    if (count == 1)
        return item(first);
    T left = fold<T>(first, count / 2, item, combine);
    T right = fold<T>(first + count / 2, count - count / 2, item, combine);
    return combine(left, right);
}

template <class T, class Item, class F> T fold_onto(T start, ptrdiff_t count, Item item, F &combine)
{
    if (count <= 0)
        return start;
    T all = fold<T>(0, count, item, combine);
    return combine(start, all);
}

template <class I> void rearrange(I first, const std::vector<ptrdiff_t> &order)
{
    std::vector<ValueOf<I>> old(first, first + order.size());
    for (size_t i = 0; i < order.size(); i++)
        first[i] = old[order[i]];
}

/* Returns where each element came from. Equal ones keep their order. */
template <class I, class C> std::vector<ptrdiff_t> sort_keys(I first, I last, C &before)
{
    std::vector<std::pair<ValueOf<I>, ptrdiff_t>> keys;
    keys.reserve(last - first);
    for (ptrdiff_t i = 0; i < last - first; i++)
        keys.emplace_back(first[i], i);
    std::sort(keys.begin(), keys.end(), [&](const auto &a, const auto &b) {
        return a.second < b.second ? !before(b.first, a.first) : (bool)before(a.first, b.first);
    });
    std::vector<ptrdiff_t> order(keys.size());
    for (size_t i = 0; i < keys.size(); i++) {
        first[i] = keys[i].first;
        order[i] = keys[i].second;
    }
    return order;
}

} // namespace __emu

namespace thrust
{

template <class I, class U, class T, class F>
EMU_INLINE T transform_reduce(__emu::Policy where, I first, I last, U function, T start, F combine)
{
    return EMU_ONCE(return __emu::fold_onto(
        start, last - first, [&](ptrdiff_t i) -> T { return function(first[i]); }, combine));
}

template <class I, class T = __emu::ValueOf<I>, class F = plus<T>>
EMU_INLINE T reduce(__emu::Policy where, I first, I last, T start = T(), F combine = {})
{
    return thrust::transform_reduce(where, first, last, identity<T>(), start, combine);
}

template <class I, class J, class T, class F = plus<T>, class G = multiplies<T>>
EMU_INLINE T inner_product(__emu::Policy where, I first, I last, J second, T start, F combine = {},
                           G multiply = {})
{
    return EMU_ONCE(return __emu::fold_onto(
        start, last - first, [&](ptrdiff_t i) -> T { return multiply(first[i], second[i]); },
        combine));
}

template <class I, class O, class F = plus<>>
EMU_INLINE O inclusive_scan(__emu::Policy where, I first, I last, O out, F combine = {})
{
    return EMU_ONCE(return std::partial_sum(first, last, out, combine));
}

template <class I, class O, class T = __emu::ValueOf<I>, class F = plus<>>
EMU_INLINE O exclusive_scan(__emu::Policy where, I first, I last, O out, T sum = T(),
                            F combine = {})
{
    return __emu::in_one_thread(where, [=]() mutable {
        for (; first != last; ++first, ++out) {
            T value = *first;
            *out = sum;
            sum = combine(sum, value);
        }
        return out;
    });
}

template <class K, class V, class KO, class VO, class E = equal_to<>, class F = plus<>>
EMU_INLINE pair<KO, VO> reduce_by_key(__emu::Policy where, K keys, K keys_end, V values,
                                      KO keys_out, VO values_out, E same = {}, F combine = {})
{
    return __emu::in_one_thread(where, [=]() mutable {
        for (ptrdiff_t i = 0; i < keys_end - keys; ++keys_out, ++values_out) {
            __emu::ValueOf<K> key = keys[i];
            __emu::ValueOf<V> sum = values[i];
            while (++i < keys_end - keys && same(key, keys[i]))
                sum = combine(sum, values[i]);
            *keys_out = key;
            *values_out = sum;
        }
        return pair<KO, VO>(keys_out, values_out);
    });
}

template <class I, class S, class O, class P>
EMU_INLINE O copy_if(__emu::Policy where, I first, I last, S stencil, O out, P test)
{
    return EMU_ONCE(for (; first != last; ++first, ++stencil) if (test(*stencil)) * out++ = *first;
                    return out);
}

template <class I, class P>
EMU_INLINE I stable_partition(__emu::Policy where, I first, I last, P test)
{
    auto before = [=](const auto &a, const auto &b) mutable { return test(a) && !test(b); };
    return EMU_ONCE(__emu::sort_keys(first, last, before);
                    return std::find_if_not(first, last, test));
}

template <class I, class P> EMU_INLINE I partition(__emu::Policy where, I first, I last, P test)
{
    return thrust::stable_partition(where, first, last, test);
}

#define EMU_SORTS(name)                                                                            \
    template <class I, class C = less<>>                                                           \
    EMU_INLINE void name(__emu::Policy where, I first, I last, C before = {})                      \
    {                                                                                              \
        EMU_ONCE(return __emu::sort_keys(first, last, before).size());                             \
    }                                                                                              \
    template <class I, class V, class C = less<>>                                                  \
    EMU_INLINE void name##_by_key(__emu::Policy where, I first, I last, V values, C before = {})   \
    {                                                                                              \
        EMU_ONCE(__emu::rearrange(values, __emu::sort_keys(first, last, before)); return 0);       \
    }                                                                                              \
    EMU_WITHOUT_POLICY(name)                                                                       \
    EMU_WITHOUT_POLICY(name##_by_key)

EMU_SORTS(sort)
EMU_SORTS(stable_sort)

template <class I, class... C>
EMU_INLINE pair<I, I> minmax_element(__emu::Policy where, I first, I last, C... before)
{
    /* The standard one takes the last of the largest. */
    return EMU_ONCE(return pair<I, I>(std::min_element(first, last, before...),
                                      std::max_element(first, last, before...)));
}

template <class I, class O, class P>
EMU_INLINE O copy_if(__emu::Policy where, I first, I last, O out, P test)
{
    return thrust::copy_if(where, first, last, first, out, test);
}

/* These mean the same as in the standard library. */
#define EMU_STANDARD(name)                                                                         \
    template <class... A> EMU_INLINE auto name(__emu::Policy where, A... arguments)                \
    {                                                                                              \
        return EMU_ONCE(return std::name(arguments...));                                           \
    }                                                                                              \
    EMU_WITHOUT_POLICY(name)

EMU_STANDARD(adjacent_difference)
EMU_STANDARD(all_of)
EMU_STANDARD(any_of)
EMU_STANDARD(count)
EMU_STANDARD(count_if)
EMU_STANDARD(equal)
EMU_STANDARD(find)
EMU_STANDARD(find_if)
EMU_STANDARD(is_sorted)
EMU_STANDARD(max_element)
EMU_STANDARD(merge)
EMU_STANDARD(min_element)
EMU_STANDARD(none_of)
EMU_STANDARD(remove)
EMU_STANDARD(remove_copy_if)
EMU_STANDARD(remove_if)
EMU_STANDARD(unique)
EMU_STANDARD(unique_copy)

EMU_WITHOUT_POLICY(transform_reduce)
EMU_WITHOUT_POLICY(reduce)
EMU_WITHOUT_POLICY(inner_product)
EMU_WITHOUT_POLICY(inclusive_scan)
EMU_WITHOUT_POLICY(exclusive_scan)
EMU_WITHOUT_POLICY(reduce_by_key)
EMU_WITHOUT_POLICY(copy_if)
EMU_WITHOUT_POLICY(stable_partition)
EMU_WITHOUT_POLICY(partition)
EMU_WITHOUT_POLICY(minmax_element)

} // namespace thrust
