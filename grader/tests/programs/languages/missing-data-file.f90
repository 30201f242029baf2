! expect: crashed
! needs: gfortran
! says: Cannot open file
program reader
  open (10, file='absent.dat', status='old') ! here
end program
