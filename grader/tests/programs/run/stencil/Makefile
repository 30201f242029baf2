CFLAGS = -O3 -std=c11 -fopenmp -Iinclude -DSTEPS=5
OBJECTS = src/main.o src/grid.o

stencil: $(OBJECTS)
	$(CC) $(CFLAGS) -o $@ $^ -lm

%.d: %.c
	$(CC) $(CFLAGS) -MM $< -o $@

-include $(OBJECTS:.o=.d)
