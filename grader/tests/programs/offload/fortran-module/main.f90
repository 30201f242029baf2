! expect: clean
! quick: yes
! options: --emulate
! about: a derived type with allocatable members, declared module variables and the library's routines
program main
  use grids
  use openacc
  implicit none
  type(grid) :: g
  real(8), allocatable :: extra(:,:)
  real(8) :: change, total
  integer :: k, loc
  g%n = 20
  allocate(g%u(20,20), g%v(20,20), source(20), extra(4,4))
  g%u = 0; g%v = 0; source = 1; rate = 0.25d0; extra = 2
  call acc_init(acc_device_nvidia)
  !$acc update device(rate, source)
  !$acc enter data copyin(g)
  !$acc enter data copyin(g%u, g%v)
  call put(extra)
  do k = 1, 5
    call step(g, change)
  end do
  total = 0
  !$acc parallel loop reduction(+:total) present(extra)
  do 10 loc = 1, 4
    total = total + extra(loc, 1)
10 continue
  if (.not. acc_is_present(extra)) stop 1
  call acc_delete(extra)
  !$acc update self(g%u)
  print *, change, total, g%u(10,9:11)
  !$acc exit data delete(g%u, g%v)
  !$acc exit data delete(g)
  if (total /= 8 .or. g%u(10,10) /= 5) stop 2
  deallocate(g%u, g%v, source)
end program
