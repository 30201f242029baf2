! expect: clean
! needs: gfortran
! quick: yes
      program scale
      parameter (n = 40)
      real*8 a(n, n)
      common /grid/ a
c$omp parallel do
      do j = 1, n
c$omp simd
        do 10 i = 1, n
          a(i, j) = i + j
   10   continue
      end do
      call double(n*n, a)
      print *, a(n, n)
      end

c     Before `*`, a dummy array of any size was declared with 1.
      subroutine double(n, x)
      real*8 x(1)
      do i = 1, n
        x(i) = 2*x(i)
      end do
      end
