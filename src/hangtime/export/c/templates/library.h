/*
{{header}}
 *
 * Add {{name}}.c to your build. It is C99 and needs only a freestanding compiler. Then:
 *
 *     {{ht}}_body player;
 *     {{ht}}_spawn(&player, {{HT}}_START_X, {{HT}}_START_Y, 0);
 *
 * and {{fps}} times a second, for each body:
 *
 *     {{ht}}_flags events = {{ht}}_step(&player, {{HT}}_RIGHT | {{HT}}_JUMP, 0);
 *     if (events & {{HT}}_JUMPED) play_sound();
 *     if (events & {{HT}}_DIED) {{ht}}_respawn(&player, {{HT}}_START_X, {{HT}}_START_Y);
 *     draw({{ht}}_pixels(player.x), {{ht}}_pixels(player.y), player.facing);
 *
 * Lengths are in 1/65536 px, and y grows downward. A body is plain data: copy it to save it.
 */

#ifndef {{HT}}_MOVEMENT_H
#define {{HT}}_MOVEMENT_H

#include <stdbool.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/*
 * Define this as 32, for every file, where 64 bits are slow or missing. Your game must then keep
 * bodies within 24,000 px of (0, 0) and of the level, even where the level has no edge.
 */
#ifndef {{HT}}_POSITION_BITS
#ifdef __CC65__
#define {{HT}}_POSITION_BITS 32
#else
#define {{HT}}_POSITION_BITS 64
#endif
#endif

#if {{HT}}_POSITION_BITS == 64
typedef int64_t {{ht}}_position; /* a place */
#define {{HT}}_FAR (({{ht}}_position)1 << 48) /* further than any two places are apart */
{{if fits_32_bits}}
#elif {{HT}}_POSITION_BITS == 32
typedef int32_t {{ht}}_position;
#define {{HT}}_FAR INT32_MAX
#else
#error "{{HT}}_POSITION_BITS must be 32 or 64"
{{end}}
{{if not fits_32_bits}}
#else
#error "{{HT}}_POSITION_BITS must be 64: this level has ramps, or spans more than about 24,000 px"
{{end}}
#endif

typedef {{ht}}_position {{ht}}_int; /* a column, a row or a frame */
typedef int32_t {{ht}}_fixed; /* a length, or a speed in a frame */
typedef int32_t {{ht}}_index; /* a place in an array */
typedef uint16_t {{ht}}_flags; /* a set of the bits below */
typedef int16_t {{ht}}_count; /* frames, uses or a small choice */
typedef int8_t {{ht}}_side; /* -1 for left or up, 1 for right or down, 0 for neither */

{{public_constants}}
#define {{HT}}_START_X {{start_x}} /* the middle of the feet */
#define {{HT}}_START_Y {{start_y}}
{{if not own_tiles}}
#define {{HT}}_COLUMNS {{columns}}L
#define {{HT}}_ROWS {{rows}}L
{{end}}
#define {{HT}}_SHAPE_COUNT {{shapes}}L

/* One moving box, of {{HT}}_WIDTH by {{HT}}_HEIGHT. Read any field; write through the functions. */
typedef struct {{ht}}_body {
{{body_fields}}
} {{ht}}_body;

/*
 * Make a body at rest, with the middle of its feet at (x, y). `frame` says where moving platforms
 * are: 0 at first, and another body's `frame` to join that one. One put inside a wall is crushed.
 */
void {{ht}}_spawn({{ht}}_body *body, {{ht}}_position x, {{ht}}_position y, {{ht}}_int frame);

/* Begin afresh at (x, y). Time goes on, and a button that is still held is no new press. */
void {{ht}}_respawn({{ht}}_body *body, {{ht}}_position x, {{ht}}_position y);

/*
 * Play one frame, and return what happened in it. `buttons` are those that are down. `stick`, from
 * -{{HT}}_ONE (left) to {{HT}}_ONE (right), steers in place of left and right unless it is 0.
 */
{{ht}}_flags {{ht}}_step({{ht}}_body *body, {{ht}}_flags buttons, {{ht}}_fixed stick);

/* Put the top-left corner at (x, y), keeping the velocity: for doors and wrapping screens. */
void {{ht}}_place({{ht}}_body *body, {{ht}}_position x, {{ht}}_position y);

/* For knock-back and bounces. Each speed is cut to 4096 px a frame. */
void {{ht}}_set_velocity({{ht}}_body *body, {{ht}}_fixed vx, {{ht}}_fixed vy);

/* The sideways speed. In the air it includes any that a moving floor has lent. */
{{ht}}_fixed {{ht}}_speed_across(const {{ht}}_body *body);

/* Whole pixels, rounded down. For the other way, write ({{ht}}_position)pixels * {{HT}}_ONE. */
int32_t {{ht}}_pixels({{ht}}_position length);

{{if not own_tiles}}
/* What is in a cell. Cell (0, 0) has its corner at ({{HT}}_LEVEL_LEFT, {{HT}}_LEVEL_TOP). */
{{ht}}_flags {{ht}}_tile_at(int32_t column, int32_t row);
{{end}}
{{if own_tiles}}
#define {{HT}}_OWN_TILES

/*
 * YOUR GAME DEFINES THIS: what is in a cell, such as {{HT}}_SOLID, {{HT}}_SOLID | {{HT}}_ICE or 0.
 * It is asked about cells outside your map too, negative ones included. The answer may change
 * between steps. Cell (0, 0) has its corner at ({{HT}}_LEVEL_LEFT, {{HT}}_LEVEL_TOP).
 */
{{ht}}_flags {{ht}}_tile_at(int32_t column, int32_t row);

/* A body whose top is at this y has fallen out. Until you set it, there is no pit. */
extern {{ht}}_position {{ht}}_pit;
{{end}}

/* A box, ramp or moving platform of the level. */
typedef struct {{ht}}_shape {
    {{ht}}_flags flags;
    {{ht}}_position x, y, width, height;
    {{ht}}_position rise; /* how much higher a ramp's right end is than its left; may be negative */
} {{ht}}_shape;

/* Where a shape is on a body's `frame`, to draw it. False once `index` is past the last one. */
bool {{ht}}_shape_at({{ht}}_index index, {{ht}}_int frame, {{ht}}_shape *shape);

#ifdef __cplusplus
}
#endif

#endif
