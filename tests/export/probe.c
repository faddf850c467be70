/* Does what each line of a script says, and prints the whole body after it. See probes.py. */

#include <stdio.h>

#include "hangtime.h"

#ifdef __CC65__
typedef long number;
#define NUMBER "%ld"
#else
typedef long long number;
#define NUMBER "%lld"
#endif

int main(void)
{
    ht_body body;
    char action;
    number a, b;
#ifdef PIT
    ht_pit = PIT;
#endif
    ht_spawn(&body, HT_START_X, HT_START_Y, 0);
    while (scanf(" %c " NUMBER " " NUMBER, &action, &a, &b) == 3) {
        switch (action) {
        case 's': ht_step(&body, (ht_flags)a, (ht_fixed)b); break;
        case 'p': ht_place(&body, (ht_position)a, (ht_position)b); break;
        case 'v': ht_set_velocity(&body, (ht_fixed)a, (ht_fixed)b); break;
        case 'r': ht_respawn(&body, (ht_position)a, (ht_position)b); break;
        case 'f': ht_spawn(&body, HT_START_X, HT_START_Y, (ht_int)a); break;
        }
#define PRINT(field) printf(NUMBER " ", (number)body.field);
#include "fields.h"
        putchar('\n');
    }
    return 0;
}
