/*
 * Plays an input file and prints what `hangtime simulate` prints. Your game leaves this file out.
 *
 *     gcc *.c -o replay && ./replay < inputs.csv
 *
 * The file has a `buttons` column (L R U D, J to jump, B to run, X to dash, or -), and may have a
 * `stick` column (-1 to 1).
 */

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "{{name}}.h"

#define MAX_LINE_CHARS 100000
#define MAX_TITLE_LINES 100
#define EXIT_BAD_INPUT 2
#define STICK_LIMIT 1.001 /* some pads overshoot a little */
#define DECIMALS 16
#define DECIMALS_OF_A_STEP 152587890625LL /* 1/65536 is 0.0000152587890625 */

static const char SEPARATORS[] = ",;\t|";
static const char LETTERS[] = "LRUDJBX";
static const {{ht}}_flags BUTTONS[] = {
    {{HT}}_LEFT, {{HT}}_RIGHT, {{HT}}_UP, {{HT}}_DOWN, {{HT}}_JUMP, {{HT}}_RUN, {{HT}}_DASH,
};

/* ---- Reading CSV as spreadsheets save it ---- */

struct table {
    long line_number;
    char separator;
    int width, buttons_column, stick_column;
    int cell_count;
    char *cells[MAX_LINE_CHARS];
    char line[MAX_LINE_CHARS];
    char cell_text[MAX_LINE_CHARS];
};

static void refuse(const struct table *table, const char *problem)
{
    fprintf(stderr, "replay: line %ld: %s\n", table->line_number, problem);
    exit(EXIT_BAD_INPUT);
}

/* Any line end will do, and one between quotes belongs to its cell. */
static bool read_line(struct table *table)
{
    size_t length = 0;
    bool quoted = false;
    int c, last = table->separator;
    table->line_number += 1;
    while ((c = getchar()) != EOF && (quoted || (c != '\n' && c != '\r'))) {
        if (length == MAX_LINE_CHARS - 1) {
            refuse(table, "is too long; give a CSV file with a row a frame");
        }
        if (c == '"' && table->width && (quoted || last == table->separator || last == '"')) {
            quoted = !quoted;
        }
        table->line_number += c == '\n';
        table->line[length++] = (char)c;
        last = c == ' ' ? last : c;
    }
    if (quoted) {
        refuse(table, "close the open quote");
    }
    if (c == '\r' && (c = getchar()) != '\n') {
        ungetc(c, stdin);
    }
    table->line[length] = '\0';
    return length > 0 || c != EOF;
}

/* Letters become capitals, wide dashes plain ones, and spaces and byte-order marks nothing. */
static const char *copy_character(const char *from, char **to)
{
    static const char *const WIDE_DASHES[] = {"\xE2\x80\x93", "\xE2\x80\x94", "\xE2\x88\x92"};
    static const char *const WIDE_BLANKS[] = {"\xEF\xBB\xBF", "\xC2\xA0"};
    for (size_t i = 0; i < sizeof WIDE_DASHES / sizeof *WIDE_DASHES; i++) {
        if (!strncmp(from, WIDE_DASHES[i], strlen(WIDE_DASHES[i]))) {
            *(*to)++ = '-';
            return from + strlen(WIDE_DASHES[i]);
        }
    }
    for (size_t i = 0; i < sizeof WIDE_BLANKS / sizeof *WIDE_BLANKS; i++) {
        if (!strncmp(from, WIDE_BLANKS[i], strlen(WIDE_BLANKS[i]))) {
            return from + strlen(WIDE_BLANKS[i]);
        }
    }
    if (!isspace((unsigned char)*from)) {
        *(*to)++ = (char)toupper((unsigned char)*from);
    }
    return from + 1;
}

static void split_line(struct table *table)
{
    const char *from = table->line;
    char *to = table->cells[0] = table->cell_text;
    bool quoted = false;
    table->cell_count = 1;
    while (*from) {
        bool opens_cell = to == table->cells[table->cell_count - 1];
        if (*from == '"' && (quoted || opens_cell || from[-1] == '"')) {
            quoted = !quoted;
            from += 1;
        } else if (*from == table->separator && !quoted) {
            *to++ = '\0';
            table->cells[table->cell_count++] = to;
            from += 1;
        } else {
            from = copy_character(from, &to);
        }
    }
    *to = '\0';
}

static int column_named(const struct table *table, const char *name)
{
    int found = -1;
    for (int column = 0; column < table->cell_count; column++) {
        if (!strcmp(table->cells[column], name)) {
            if (found >= 0) {
                refuse(table, "two columns have one name; rename one");
            }
            found = column;
        }
    }
    return found;
}

/* The header is the first line that names a buttons column. */
static void read_header(struct table *table)
{
    while (table->line_number < MAX_TITLE_LINES && read_line(table)) {
        for (const char *separator = SEPARATORS; *separator; separator++) {
            table->separator = *separator;
            split_line(table);
            if ((table->buttons_column = column_named(table, "BUTTONS")) >= 0) {
                table->stick_column = column_named(table, "STICK");
                table->width = table->cell_count;
                return;
            }
        }
    }
    refuse(table, "no header names a buttons column; begin with a line like frame,buttons");
}

/* Goes on to the next row that is not blank. */
static bool read_row(struct table *table)
{
    while (read_line(table)) {
        int filled;
        split_line(table);
        for (filled = table->cell_count; filled && !*table->cells[filled - 1]; filled--) {}
        if (filled > table->width || (filled && table->cell_count <= table->buttons_column)) {
            refuse(table, "its cells do not match the header; quote any that holds a separator");
        }
        if (filled) {
            return true;
        }
    }
    return false;
}

/* ---- A row's input ---- */

/* Also spells them out in their usual order. */
static {{ht}}_flags buttons_in(const struct table *table, char *letters)
{
    const char *cell = table->cells[table->buttons_column];
    {{ht}}_flags buttons = 0;
    size_t count = 0;
    if (cell[strspn(cell, "LRUDJBX-+")]) {
        refuse(table, "is not a button; use L R U D, J (jump), B (run), X (dash), or - for none");
    }
    for (size_t i = 0; LETTERS[i]; i++) {
        if (strchr(cell, LETTERS[i])) {
            buttons |= BUTTONS[i];
            letters[count++] = LETTERS[i];
        }
    }
    strcpy(letters + count, count ? "" : "-");
    return buttons;
}

static {{ht}}_fixed stick_in(const struct table *table)
{
    char *cell, *end;
    double tilt, steps;
    {{ht}}_fixed whole;
    if (table->stick_column < 0 || table->stick_column >= table->cell_count) {
        return 0;
    }
    cell = table->cells[table->stick_column];
    if (strchr(cell, ',')) {
        *strchr(cell, ',') = '.';
    }
    tilt = strtod(cell, &end);
    if (*end || !(-STICK_LIMIT <= tilt && tilt <= STICK_LIMIT)) {
        refuse(table, "stick must be a number from -1 to 1");
    }
    /* A half goes to the even side, as in Python. */
    steps = (tilt < 0 ? -tilt : tilt) * {{HT}}_ONE;
    whole = ({{ht}}_fixed)steps;
    whole += steps - whole > 0.5 || (steps - whole == 0.5 && whole % 2);
    return tilt < 0 ? -whole : whole;
}

/* ---- Playing ---- */

/* Every digit, and no more. */
static void print_pixels(long long length)
{
    long long decimals = llabs(length) % {{HT}}_ONE * DECIMALS_OF_A_STEP;
    int digits = DECIMALS;
    printf(",%s%lld", length < 0 ? "-" : "", llabs(length) / {{HT}}_ONE);
    if (decimals) {
        for (; decimals % 10 == 0; decimals /= 10) {
            digits -= 1;
        }
        printf(".%0*lld", digits, decimals);
    }
}

int main(void)
{
    static struct table table;
    char letters[sizeof LETTERS];
    {{ht}}_body body;

{{if own_tiles}}
    {{ht}}_pit = {{demo_pit}};
{{end}}
    {{ht}}_spawn(&body, {{HT}}_START_X, {{HT}}_START_Y, 0);
    read_header(&table);
    puts("frame,buttons,x,y,vx,vy,on_ground");
    while (read_row(&table)) {
        {{ht}}_flags events = {{ht}}_step(&body, buttons_in(&table, letters), stick_in(&table));
        printf("%lld,%s", (long long)body.frame, letters);
        print_pixels(body.x);
        print_pixels(body.y);
        print_pixels({{ht}}_speed_across(&body));
        print_pixels(body.vy);
        printf(",%d\n", body.ground != 0);
        if (events & {{HT}}_DIED) {
            fprintf(stderr, "replay: stopped on frame %lld: died\n", (long long)body.frame);
            break;
        }
    }
    return EXIT_SUCCESS;
}
