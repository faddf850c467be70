/*
 * Platformer movement, exported by Hangtime. {{name}}.h has the profile and says how to call it.
 *
 * Start reading at `step`. A box includes its left and top edges but not its right and bottom
 * ones, so touching is not overlapping. A bare 1 beside a length is the smallest step there is.
 */

#include "{{name}}.h"

{{private_constants}}

{{if not own_tiles}}
{{tiles}}

{{end}}
{{if own_tiles}}
/* ---- The game's tiles ---- */

{{ht}}_position {{ht}}_pit = {{HT}}_FAR;

/* The game's answer, with a top to stand on for each ladder. */
static {{ht}}_flags tile_at({{ht}}_int column, {{ht}}_int row)
{
    {{ht}}_flags flags = {{ht}}_tile_at((int32_t)column, (int32_t)row) & LEVEL_KINDS;
    if ((flags & {{HT}}_LADDER) && !({{ht}}_tile_at((int32_t)column, (int32_t)row - 1) & {{HT}}_LADDER)) {
        flags |= {{HT}}_ONE_WAY;
    }
    return flags;
}

{{end}}
{{level}}/* ---- Arithmetic ---- */

{{helpers}}{{functions}}

/* ---- What a game calls ---- */

static {{ht}}_fixed clamp({{ht}}_fixed value, {{ht}}_fixed limit)
{
    return value < -limit ? -limit : value > limit ? limit : value;
}

void {{ht}}_spawn({{ht}}_body *body, {{ht}}_position x, {{ht}}_position y, {{ht}}_int frame)
{
{{body_defaults}}

    body->x = x - {{HT}}_WIDTH / 2;
    body->y = y - {{HT}}_HEIGHT;
    body->frame = frame;
    start(body);
}

void {{ht}}_respawn({{ht}}_body *body, {{ht}}_position x, {{ht}}_position y)
{
    bool jump_down = body->jump_down;
    bool dash_down = body->dash_down;
    {{ht}}_spawn(body, x, y, body->frame);
    body->jump_down = jump_down;
    body->dash_down = dash_down;
}

{{ht}}_flags {{ht}}_step({{ht}}_body *body, {{ht}}_flags buttons, {{ht}}_fixed stick)
{
{{if own_tiles}}
    body->inside |= {{HT}}_SOLID; /* have it look again, as the game may have changed its tiles */
{{end}}
    step(body, buttons, clamp(stick, {{HT}}_ONE));
    return body->events;
}

void {{ht}}_place({{ht}}_body *body, {{ht}}_position x, {{ht}}_position y)
{
    put_at(body, x, y);
}

void {{ht}}_set_velocity({{ht}}_body *body, {{ht}}_fixed vx, {{ht}}_fixed vy)
{
    set_vx(body, clamp(vx, MAX_SPEED));
    set_vy(body, clamp(vy, MAX_SPEED));
}

{{ht}}_fixed {{ht}}_speed_across(const {{ht}}_body *body)
{
    return speed_across(({{ht}}_body *)body);
}

int32_t {{ht}}_pixels({{ht}}_position length)
{
    return (int32_t)shift_down(length, FRACTION_BITS);
}

{{if not own_tiles}}
{{ht}}_flags {{ht}}_tile_at(int32_t column, int32_t row)
{
    return tile_at(column, row);
}

{{end}}
bool {{ht}}_shape_at({{ht}}_index index, {{ht}}_int frame, {{ht}}_shape *shape)
{
{{if shapes}}
    const struct shape *source;
    if (index < 0 || index >= {{HT}}_SHAPE_COUNT) {
        return false;
    }
    source = &level_shapes[index];
    shape->flags = source->flags;
    shape->x = left_of(source, frame);
    shape->y = top_of(source, frame);
    shape->width = source->width;
    shape->height = source->height;
    shape->rise = source->uphill < 0 ? -source->rise : source->rise;
    return true;
{{end}}
{{if not shapes}}
    (void)index;
    (void)frame;
    (void)shape;
    return false; /* this level has only whole tiles */
{{end}}
}
