! expect: unsafe
! says: computes a sum in `total`
      PROGRAM MAIN
      DOUBLE PRECISION A(100), TOTAL
      DO 10 I = 1, 100
   10 A(I) = I
      TOTAL = 0
C$OMP TARGET TEAMS DISTRIBUTE PARALLEL DO DEFAULT(NONE) SHARED(A)
C$OMP& SCHEDULE(DYNAMIC) REDUCTION(MAX:TOTAL) MAP(TOFROM:TOTAL)
      DO I = 1, 100
         TOTAL = TOTAL +
     &           A(I)
      END DO
      PRINT *, TOTAL
      END
