! expect: unsafe
! cause: data-race
! says: `total`
program main
  implicit none
  real(8) :: a(30,30), rows(30), total
  integer :: i, j
  a = 1
  !$acc parallel loop gang
  do j = 1, 30
    total = 0
    !$acc loop vector
    do i = 1, 30
      total = total + a(i,j) ! here
    end do
    rows(j) = total
  end do
  print *, sum(rows)
end program
