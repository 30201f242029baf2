// expect: crashed
// says: nothing catches an exception of type `std::out_of_range`
#include <vector>

int main(int argc, char **)
{
    return std::vector<int>(argc).at(3); // here
}
