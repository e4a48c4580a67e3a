CFLAGS = -g -Wall

dedup: dedup.o
