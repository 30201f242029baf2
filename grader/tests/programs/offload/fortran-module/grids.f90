module grids
  implicit none
  type grid
    integer :: n
    real(8), allocatable :: u(:,:), v(:,:)
  end type
  real(8) :: rate
  real(8), allocatable :: source(:)
  !$acc declare create(rate, source)
contains
  pure real(8) function heated(value, i)
    !$acc routine seq
    real(8), value :: value
    integer, value :: i
    heated = rate * value + source(i)
  end function

  subroutine put(array)
    real(8) :: array(:,:)
    !$acc enter data copyin(array)
  end subroutine

  subroutine step(g, change)
    type(grid), intent(inout) :: g
    real(8), intent(out) :: change
    real(8) :: around
    integer :: i, j
    change = 0
    !$acc parallel loop collapse(2) present(g) &
    !$acc   reduction(max:change)
    do j = 2, g%n - 1
      do i = 2, g%n - 1
        around = g%u(i-1,j) + g%u(i+1,j) + g%u(i,j-1) + g%u(i,j+1)
        g%v(i,j) = heated(around, i)
        change = max(change, abs(g%v(i,j) - g%u(i,j)))
      end do
    end do
    !$acc end parallel loop
    !$acc parallel present(g)
    !$acc loop gang
    rows: do j = 2, g%n - 1
      !$acc loop vector
      do i = 2, g%n - 1; g%u(i,j) = g%v(i,j); enddo
    end do rows
    !$acc end parallel
  end subroutine
end module
