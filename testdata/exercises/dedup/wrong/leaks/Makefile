CFLAGS = -g -Wall

dedup: dedup.o lines.o

dedup.o lines.o: lines.h
