/* Thrust's pointers and iterators. Each is a Cursor, to which Iterator adds the operators. */
#pragma once

namespace __emu
{

/* Where the elements of an iterator are. Of several, the last in this list counts. */
enum Side { NO_ITERATOR, ANYWHERE, HOST, DEVICE };

template <class I> using ValueOf = std::remove_cv_t<typename std::iterator_traits<I>::value_type>;

template <class T, class = void> constexpr Side plain_side = NO_ITERATOR;
template <class T>
constexpr Side plain_side<T, std::void_t<typename std::iterator_traits<T>::iterator_category>> =
    HOST;
template <class T> constexpr Side side_of = plain_side<T>;
template <class I> constexpr Side side_of<std::reverse_iterator<I>> = side_of<I>;
template <class... T> constexpr Side side_of_all = std::max({NO_ITERATOR, side_of<T>...});

template <class Cursor> struct Iterator : Cursor {
    using Cursor::Cursor;
    typedef std::random_access_iterator_tag iterator_category;
    typedef ptrdiff_t difference_type;
    typedef decltype(std::declval<const Cursor &>().read()) reference;
    typedef std::remove_reference_t<reference> *pointer;

    reference operator*() const
    {
        return this->read();
    }
    pointer operator->() const
    {
        return &this->read();
    }
    reference operator[](ptrdiff_t i) const
    {
        return *(*this + i);
    }
    Iterator &operator+=(ptrdiff_t n)
    {
        this->move(n);
        return *this;
    }
    Iterator &operator-=(ptrdiff_t n)
    {
        return *this += -n;
    }
    Iterator &operator++()
    {
        return *this += 1;
    }
    Iterator &operator--()
    {
        return *this -= 1;
    }
    Iterator operator++(int)
    {
        return ++*this - 1;
    }
    Iterator operator--(int)
    {
        return --*this + 1;
    }
    Iterator operator+(ptrdiff_t n) const
    {
        return Iterator(*this) += n;
    }
    Iterator operator-(ptrdiff_t n) const
    {
        return Iterator(*this) -= n;
    }
    friend Iterator operator+(ptrdiff_t n, const Iterator &start)
    {
        return start + n;
    }
};

template <class Cursor> constexpr Side side_of<Iterator<Cursor>> = Cursor::side;

template <class A, class B> ptrdiff_t operator-(const Iterator<A> &a, const Iterator<B> &b)
{
    return a.base() - b.base();
}

#define EMU_COMPARISON(sign)                                                                       \
    template <class A, class B> bool operator sign(const Iterator<A> &a, const Iterator<B> &b)     \
    {                                                                                              \
        return a - b sign 0;                                                                       \
    }

EMU_COMPARISON(==)
EMU_COMPARISON(!=)
EMU_COMPARISON(<)
EMU_COMPARISON(>)
EMU_COMPARISON(<=)
EMU_COMPARISON(>=)

/* A cursor whose place is that of `Base`, which is a number or another iterator. */
template <class Base> struct Placed {
    Base place;

    Base base() const
    {
        return place;
    }
    void move(ptrdiff_t n)
    {
        place += n;
    }
};

template <class T> struct Pointer : Placed<T *> {
    static constexpr Side side = DEVICE;
    typedef std::remove_cv_t<T> value_type;

    Pointer(std::nullptr_t = nullptr) : Placed<T *>{}
    {
    }
    explicit Pointer(T *raw) : Placed<T *>{raw}
    {
    }
    template <class U> Pointer(const Iterator<Pointer<U>> &other) : Placed<T *>{other.get()}
    {
    }
    T *get() const
    {
        return this->place;
    }
    T &read() const
    {
        emu_lend(this->place, sizeof(T));
        return *this->place;
    }
};

template <class T> struct Counting : Placed<ptrdiff_t> {
    static constexpr Side side = ANYWHERE;
    typedef T value_type;

    explicit Counting(T first = 0) : Placed{(ptrdiff_t)first}
    {
    }
    T read() const
    {
        return place;
    }
};

template <class T> struct Constant : Placed<ptrdiff_t> {
    static constexpr Side side = ANYWHERE;
    typedef T value_type;
    T value;

    explicit Constant(T value, ptrdiff_t place = 0) : Placed{place}, value(value)
    {
    }
    T read() const
    {
        return value;
    }
};

struct Discarding : Placed<ptrdiff_t> {
    static constexpr Side side = ANYWHERE;
    struct value_type {
        template <class T> void operator=(const T &) const
        {
        }
    };

    explicit Discarding(ptrdiff_t place = 0) : Placed{place}
    {
    }
    value_type read() const
    {
        return {};
    }
};

template <class F, class I> struct Transformed : Placed<I> {
    static constexpr Side side = side_of<I>;
    typedef std::decay_t<std::invoke_result_t<F &, typename std::iterator_traits<I>::reference>>
        value_type;
    mutable F function;

    Transformed(I base, F function = F()) : Placed<I>{base}, function(function)
    {
    }
    value_type read() const
    {
        return function(*this->place);
    }
};

template <class E, class I> struct Permuted : Placed<I> {
    static constexpr Side side = side_of_all<E, I>;
    typedef ValueOf<E> value_type;
    E elements;

    Permuted(E elements, I indices) : Placed<I>{indices}, elements(elements)
    {
    }
    decltype(auto) read() const
    {
        return elements[*this->place];
    }
};

template <class Tuple> struct Zipped;
template <class... I> struct Zipped<std::tuple<I...>> {
    static constexpr Side side = side_of_all<I...>;
    typedef std::tuple<ValueOf<I>...> value_type;
    typedef std::tuple<typename std::iterator_traits<I>::reference...> References;
    std::tuple<I...> parts;

    Zipped(std::tuple<I...> parts = {}) : parts(parts)
    {
    }
    std::tuple<I...> get_iterator_tuple() const
    {
        return parts;
    }
    auto base() const
    {
        return std::get<0>(parts);
    }
    void move(ptrdiff_t n)
    {
        std::apply([n](I &...each) { ((each += n), ...); }, parts);
    }
    References read() const
    {
        return std::apply([](const I &...each) { return References(*each...); }, parts);
    }
};

} // namespace __emu

namespace thrust
{

template <class T> using device_ptr = __emu::Iterator<__emu::Pointer<T>>;
template <class T> using device_reference = T &;
template <class T> using counting_iterator = __emu::Iterator<__emu::Counting<T>>;
template <class T> using constant_iterator = __emu::Iterator<__emu::Constant<T>>;
template <class = void> using discard_iterator = __emu::Iterator<__emu::Discarding>;
template <class F, class I> using transform_iterator = __emu::Iterator<__emu::Transformed<F, I>>;
template <class E, class I> using permutation_iterator = __emu::Iterator<__emu::Permuted<E, I>>;
template <class Tuple> using zip_iterator = __emu::Iterator<__emu::Zipped<Tuple>>;

template <class T> T *raw_pointer_cast(T *pointer)
{
    return pointer;
}
template <class T> T *raw_pointer_cast(device_ptr<T> pointer)
{
    return pointer.get();
}
template <class T> auto device_pointer_cast(T *pointer)
{
    return device_ptr<T>(pointer);
}
template <class T> auto make_counting_iterator(T first)
{
    return counting_iterator<T>(first);
}
template <class T> auto make_constant_iterator(T value, ptrdiff_t place = 0)
{
    return constant_iterator<T>(value, place);
}
inline auto make_discard_iterator(ptrdiff_t place = 0)
{
    return discard_iterator<>(place);
}
template <class I, class F> auto make_transform_iterator(I base, F function)
{
    return transform_iterator<F, I>(base, function);
}
template <class E, class I> auto make_permutation_iterator(E elements, I indices)
{
    return permutation_iterator<E, I>(elements, indices);
}
template <class... I> auto make_zip_iterator(tuple<I...> parts)
{
    return zip_iterator<tuple<I...>>(parts);
}
template <class... I> auto make_zip_iterator(I... parts)
{
    return zip_iterator<tuple<I...>>(tuple<I...>(parts...));
}

} // namespace thrust
