// Keeps a file open until standard input ends, as GDAL does: others may read and write it, but not replace it.
#include <stdio.h>

int main(int count, char **words) {
    if (count != 2 || !fopen(words[1], "rb")) return 1;
    puts("open");
    fflush(stdout);
    while (getchar() != EOF) {}
    return 0;
}
