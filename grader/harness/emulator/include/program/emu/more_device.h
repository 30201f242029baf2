/* The device functions that only whole programs have. */
#pragma once

EMU_FUNCTION(int, __double2hiint, (double x), __double_as_longlong(x) >> 32)
EMU_FUNCTION(int, __double2loint, (double x), __double_as_longlong(x))
EMU_FUNCTION(double, __hiloint2double, (int high, int low),
             __longlong_as_double((uint64_t)high << 32 | (unsigned)low))
EMU_FUNCTION(long long, __mul64hi, (long long x, long long y), (__int128)x *y >> 64)
EMU_FUNCTION(unsigned, __sad, (int x, int y, unsigned z), (x > y ? x - y : y - x) + z)
EMU_FUNCTION(unsigned, __usad, (unsigned x, unsigned y, unsigned z), (x > y ? x - y : y - x) + z)
EMU_FUNCTION(unsigned long long, __brevll, (unsigned long long x),
             (uint64_t)__brev(x) << 32 | __brev(x >> 32))
EMU_FUNCTION(void, __trap, (), abort())
