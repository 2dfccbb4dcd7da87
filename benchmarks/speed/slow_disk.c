// Preloaded into a server, this makes each wait for the disk DELAY_MS longer.
#define _GNU_SOURCE
#include <sys/syscall.h>
#include <unistd.h>

int fsync(int file) { return usleep(DELAY_MS * 1000), syscall(SYS_fsync, file); }
int fdatasync(int file) { return usleep(DELAY_MS * 1000), syscall(SYS_fdatasync, file); }
