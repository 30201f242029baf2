// expect: crashed
// says: join\(\)
#include <thread>

int main()
{
    std::thread worker([] {});
}
