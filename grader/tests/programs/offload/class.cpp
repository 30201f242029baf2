// expect: clean
// about: a class that maps itself, a template and a lambda
#include <iostream>
#include <vector>

namespace lab {
template <typename T> class Array {
public:
    explicit Array(int size) : n{size}, data(new T[size])
    {
        #pragma acc enter data copyin(this[0:1])
        #pragma acc enter data create(data[0:n])
    }
    ~Array()
    {
        #pragma acc exit data delete(data[0:n])
        #pragma acc exit data delete(this[0:1])
        delete[] data;
    }
    void fill(const std::vector<T> &from)
    {
        const T *source = from.data();
        #pragma acc parallel loop present(this[0:1]) copyin(source[0:n])
        for (int i = 0; i < n; i++)
            data[i] = source[i];
    }
    T sum() const
    {
        T total{0};
        #pragma acc parallel loop present(this[0:1]) reduction(+:total)
        for (int i = 0; i < n; i++)
            total += data[i];
        return total;
    }

private:
    int n;
    T *data;
};
}

int main()
{
    std::vector<double> values(100);
    auto number = [&](double *to) {
        #pragma acc parallel loop copyout(to[0:100])
        for (int i = 0; i < 100; i++)
            to[i] = i;
    };
    number(values.data());
    lab::Array<double> array(100);
    array.fill(values);
    std::cout << array.sum() << '\n';
    return array.sum() != 4950;
}
