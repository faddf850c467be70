/* The tile look-up of replay.c. Your game leaves this file out and defines its own. */

#include "{{name}}.h"

#ifdef {{HT}}_OWN_TILES /* a later export to this folder may have tiles of its own */

#define COLUMNS {{columns}}L
#define ROWS {{rows}}L

{{tiles}}

{{ht}}_flags {{ht}}_tile_at(int32_t column, int32_t row)
{
    column = column < 0 ? -1 : column > COLUMNS ? COLUMNS : column;
    row = row < 0 ? -1 : row > ROWS ? ROWS : row;
    return level_tiles[(row + 1) * (COLUMNS + 2) + column + 1];
}

#endif
