// Uses the C library's own start-up code and semihosting, as firmware from elsewhere does.
// stock_library.cmake builds it with picolibc and with newlib's rdimon.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#ifndef __PICOLIBC__
// newlib's start-up code brings no vector table.
void newlib_start(void) __asm__("_start");
__attribute__((section(".vectors"), used)) static const struct {
    unsigned stack_top;
    void (*reset)(void);
} vectors = {0x20400000, newlib_start};
#endif

int main(int argc, char** argv) {
    printf("last word: %s\n", argv[argc - 1]);

    FILE* file = fopen("scratch.txt", "w+");
    if (file == NULL) return 10;
    fputs("0123456789", file);
    fseek(file, 4, SEEK_SET);
    printf("at 4: %c\n", getc(file));
    fclose(file);

    file = fopen("scratch.txt", "a");
    if (file == NULL) return 11;
    fputs("ab", file);
    fclose(file);

    file = fopen("scratch.txt", "r");
    if (file == NULL) return 12;
    fseek(file, 0, SEEK_END);
    printf("length: %ld\n", ftell(file));
    fclose(file);

    if (remove("scratch.txt") != 0) return 13;
    if (fopen("scratch.txt", "r") != NULL || errno != ENOENT) return 14;
    if (time(NULL) != 0 || clock() == (clock_t)-1) return 15;
    void* memory = malloc(10000);
    printf("input: %c, heap: %s\n", getchar(), memory != NULL ? "yes" : "no");
    free(memory);
    return 3;
}
