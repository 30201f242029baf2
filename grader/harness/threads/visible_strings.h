/* Comes before each C++ file in a race check. The library has std::string compiled already, where
 * no checker can watch it. This makes the compiler build it from its template, as it does others.
 */
#if __has_include(<bits/c++config.h>)
#include <bits/c++config.h>
#undef _GLIBCXX_EXTERN_TEMPLATE
#define _GLIBCXX_EXTERN_TEMPLATE -1
#endif
