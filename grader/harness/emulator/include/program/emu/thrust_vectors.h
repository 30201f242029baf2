/* Thrust's vectors. One on the device reserves no room, so that an index past its end is found. */
#pragma once

namespace thrust
{

template <class T> EMU_INLINE device_ptr<T> device_malloc(size_t count)
{
    T *memory;
    if (cudaMalloc(&memory, count * sizeof(T)) != cudaSuccess)
        throw std::bad_alloc();
    return device_ptr<T>(memory);
}

template <class T> EMU_INLINE void device_free(device_ptr<T> memory)
{
    cudaFree(memory.get());
}

template <class T> class device_vector
{
    device_ptr<T> start;
    size_t count = 0;

    template <class I>
    using IfIterator = std::enable_if_t<__emu::side_of<I> != __emu::NO_ITERATOR, int>;

    /* Keeps the elements that fit. A pointer to them stays valid if the size stays. */
    EMU_INLINE void reallocate(size_t size, size_t kept)
    {
        if (size == count)
            return;
        device_ptr<T> fresh = device_malloc<T>(size);
        cudaMemcpy(fresh.get(), start.get(), kept * sizeof(T), cudaMemcpyDeviceToDevice);
        device_free(start);
        start = fresh;
        count = size;
    }

  public:
    typedef T value_type, &reference;
    typedef size_t size_type;
    typedef device_ptr<T> iterator, pointer;
    typedef device_ptr<const T> const_iterator, const_pointer;

    device_vector() = default;
    EMU_INLINE explicit device_vector(size_t size, const T &value = T())
    {
        resize(size, value);
    }
    template <class I, IfIterator<I> = 0> EMU_INLINE device_vector(I first, I last)
    {
        assign(first, last);
    }
    EMU_INLINE device_vector(std::initializer_list<T> values)
    {
        assign(values.begin(), values.end());
    }
    EMU_INLINE device_vector(const device_vector &other)
    {
        *this = other;
    }
    device_vector(device_vector &&other) noexcept
    {
        swap(other);
    }
    template <class V, class = typename V::const_iterator> EMU_INLINE device_vector(const V &other)
    {
        *this = other;
    }
    ~device_vector()
    {
        device_free(start);
    }

    EMU_INLINE device_vector &operator=(const device_vector &other)
    {
        return operator=<device_vector>(other);
    }
    device_vector &operator=(device_vector &&other) noexcept
    {
        swap(other);
        return *this;
    }
    template <class V, class = typename V::const_iterator>
    EMU_INLINE device_vector &operator=(const V &other)
    {
        assign(other.begin(), other.end());
        return *this;
    }

    template <class I, IfIterator<I> = 0> EMU_INLINE void assign(I first, I last)
    {
        reallocate(std::distance(first, last), 0);
        thrust::copy(first, last, start);
    }

    EMU_INLINE void assign(size_t size, const T &value)
    {
        reallocate(size, 0);
        thrust::fill_n(start, size, value);
    }

    /* As in Thrust, the elements stay in place when it shrinks. */
    EMU_INLINE void resize(size_t size, T value = T())
    {
        size_t kept = std::min(size, count);
        if (size > count)
            reallocate(size, kept);
        count = size;
        thrust::fill_n(start + kept, size - kept, value);
    }

    EMU_INLINE iterator erase(iterator first, iterator last)
    {
        resize(__emu::in_one_thread(device,
                                    [=, stop = end()] { return std::copy(last, stop, first); }) -
               start);
        return first;
    }

    EMU_INLINE void push_back(const T &value)
    {
        resize(count + 1, value);
    }
    void pop_back()
    {
        count--;
    }
    void clear()
    {
        count = 0;
    }
    void reserve(size_t)
    {
    }
    void shrink_to_fit()
    {
    }
    void swap(device_vector &other)
    {
        std::swap(start, other.start);
        std::swap(count, other.count);
    }

    size_t size() const
    {
        return count;
    }
    size_t capacity() const
    {
        return count;
    }
    bool empty() const
    {
        return count == 0;
    }
    pointer data()
    {
        return start;
    }
    const_pointer data() const
    {
        return start;
    }
    iterator begin()
    {
        return start;
    }
    iterator end()
    {
        return start + count;
    }
    const_iterator begin() const
    {
        return start;
    }
    const_iterator end() const
    {
        return start + count;
    }
    const_iterator cbegin() const
    {
        return begin();
    }
    const_iterator cend() const
    {
        return end();
    }
    auto rbegin()
    {
        return std::make_reverse_iterator(end());
    }
    auto rend()
    {
        return std::make_reverse_iterator(begin());
    }
    T &operator[](size_t i) const
    {
        return start[i];
    }
    T &front() const
    {
        return start[0];
    }
    T &back() const
    {
        return start[count - 1];
    }
};

template <class T> struct host_vector : std::vector<T> {
    using std::vector<T>::vector;

    host_vector(const std::vector<T> &other) : std::vector<T>(other)
    {
    }
    template <class U> EMU_INLINE host_vector(const device_vector<U> &other)
    {
        *this = other;
    }
    template <class U> EMU_INLINE host_vector &operator=(const device_vector<U> &other)
    {
        this->resize(other.size());
        thrust::copy(other.begin(), other.end(), this->begin());
        return *this;
    }
};

template <class T> bool operator==(const device_vector<T> &a, const device_vector<T> &b)
{
    return a.size() == b.size() && thrust::equal(a.begin(), a.end(), b.begin());
}

} // namespace thrust
