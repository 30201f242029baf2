! expect: clean
! about: swapped pointers, a triangular simd loop, a lock, and a reduction around a call
module steps
  implicit none
contains
  real(8) function twice(i)
    !$omp declare target
    integer, intent(in) :: i
    twice = 2 * i
  end function
end module

program main
  use omp_lib
  use steps
  implicit none (type, external)
  real(8), pointer :: u(:,:), v(:,:), spare(:,:)
  real(8) :: total
  integer :: i, j, step, count
  integer(omp_lock_kind) :: lock
  allocate(u(8,8), v(8,8))
  u = 0; v = 0; total = 0; count = 0
  !$omp target data map(u, v)
  do step = 1, 3
    !$omp target teams distribute parallel do
    do j = 1, 8
      !$omp simd
      do i = 1, j
        v(i,j) = u(i,j) + 1
      end do
    end do
    spare => u; u => v; v => spare
  end do
  !$omp end target data
  !$omp target teams distribute parallel do reduction(+:total)
  do i = 1, 100
    if (i > 10) cycle
    total = total + twice(i)
  end do
  call omp_init_lock(lock)
  !$omp target parallel map(count) num_threads(4)
  call omp_set_lock(lock)
  count = count + omp_get_thread_num()
  call omp_unset_lock(lock)
  !$omp end target parallel
  if (u(2,5) /= 3 .or. total /= 110 .or. count /= 6) stop 1
end program
