CFLAGS = -O2 -Wall

wave: main.c field.c step.c wave.h
	$(CC) $(CFLAGS) -o $@ main.c field.c step.c -lm
