! expect: unsafe
! needs: gfortran
! cause: not-initialised
! says: suspects `total`
program mean
  implicit none
  real(8) :: values(100)
  call random_number(values)
  call report(values, 100 + command_argument_count())
contains
  subroutine report(x, n)
    integer, intent(in) :: n
    real(8), intent(in) :: x(n)
    real(8) :: total
    integer :: i
    do i = 1, n
      total = total + x(i)
    end do
    print '(a, f8.3)', 'mean', total/n
  end subroutine
end program
