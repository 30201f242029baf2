! expect: passed
subroutine heat(rows, cols, steps, in, out) bind(C)
  use iso_c_binding
  implicit none
  integer(c_int), value :: rows, cols, steps
  real(c_float), intent(in) :: in(cols, rows)
  real(c_float), intent(out) :: out(cols, rows)
  real(c_float), allocatable :: spare(:, :)
  integer :: step

  out = in
  spare = in
  do step = steps, 1, -1
    if (mod(step, 2) == 1) then
      call advance(spare, out)
    else
      call advance(out, spare)
    end if
  end do
contains
  subroutine advance(now, next)
    real(c_float), intent(in) :: now(cols, rows)
    real(c_float), intent(inout) :: next(cols, rows)
    integer :: i, j
    !$omp parallel do
    do j = 2, rows - 1
      !$omp simd
      do i = 2, cols - 1
        next(i, j) = 0.25*(now(i, j - 1) + now(i, j + 1) + now(i - 1, j) + now(i + 1, j))
      end do
    end do
  end subroutine
end subroutine
