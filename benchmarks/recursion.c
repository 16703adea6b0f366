/* What a C programmer would write first. */
#include <stdint.h>

uint8_t *hanoi(uint8_t *out, int n, int source, int spare, int target)
{
    if (n == 0)
        return out;
    out = hanoi(out, n - 1, source, target, spare);
    *out++ = (uint8_t)n;
    *out++ = (uint8_t)source;
    *out++ = (uint8_t)target;
    return hanoi(out, n - 1, spare, source, target);
}
