/*
 * The common parts of Thrust. The translator includes this in place of each of its headers.
 *
 * An algorithm on the device is a launch, so its bounds, its pointers and its order are checked
 * like those of any kernel. One that treats each element alone has a thread for each. The others
 * have one thread.
 */
#pragma once

#include <cuda_runtime.h>

#include <algorithm>
#include <functional>
#include <iostream>
#include <iterator>
#include <memory>
#include <numeric>
#include <optional>
#include <system_error>
#include <tuple>
#include <vector>

#define THRUST_VERSION 200000
#define THRUST_MAJOR_VERSION 2
#define THRUST_MINOR_VERSION 0

namespace thrust
{

using std::advance, std::distance, std::next, std::prev, std::iterator_traits;
using std::bit_and, std::bit_or, std::bit_xor, std::logical_and, std::logical_not, std::logical_or;
using std::divides, std::minus, std::modulus, std::multiplies, std::negate, std::plus;
using std::equal_to, std::greater, std::greater_equal, std::less, std::less_equal,
    std::not_equal_to;
using std::get, std::make_pair, std::make_tuple, std::pair, std::tie, std::tuple;
using std::make_reverse_iterator, std::reverse_iterator;
using std::max, std::min, std::not_fn, std::swap, std::system_error;

template <class A, class R> struct unary_function {
    typedef A argument_type;
    typedef R result_type;
};

template <class A, class B, class R> struct binary_function {
    typedef A first_argument_type;
    typedef B second_argument_type;
    typedef R result_type;
};

#define EMU_FUNCTOR(name, parameters, result)                                                      \
    template <class Fixed = void> struct name {                                                    \
        template <class T> auto operator() parameters const                                        \
        {                                                                                          \
            return std::conditional_t<std::is_void_v<Fixed>, T, Fixed>(result);                    \
        }                                                                                          \
    };

EMU_FUNCTOR(identity, (T a), a)
EMU_FUNCTOR(square, (T a), a *a)
EMU_FUNCTOR(maximum, (T a, std::common_type_t<T> b), a < b ? b : a)
EMU_FUNCTOR(minimum, (T a, std::common_type_t<T> b), b < a ? b : a)

} // namespace thrust

#include "thrust_iterators.h"

#include "thrust_launch.h"

#include "thrust_elementwise.h"
#include "thrust_serial.h"

#include "thrust_vectors.h"
