static {{ht}}_fixed abs_fixed({{ht}}_fixed a) { return a < 0 ? -a : a; }

static {{ht}}_fixed min_fixed({{ht}}_fixed a, {{ht}}_fixed b) { return a < b ? a : b; }

static {{ht}}_fixed max_fixed({{ht}}_fixed a, {{ht}}_fixed b) { return a > b ? a : b; }

static {{ht}}_position abs_position({{ht}}_position a) { return a < 0 ? -a : a; }

static {{ht}}_position min_position({{ht}}_position a, {{ht}}_position b) { return a < b ? a : b; }

static {{ht}}_position max_position({{ht}}_position a, {{ht}}_position b) { return a > b ? a : b; }

/* Rounds down, where C's / rounds towards zero. The divisor is above 0. */
static {{ht}}_position floor_divide({{ht}}_position a, {{ht}}_position divisor)
{
    return a < 0 ? ~(~a / divisor) : a / divisor;
}

/* Never negative, unlike C's %. The divisor is above 0. */
static {{ht}}_position floor_modulo({{ht}}_position a, {{ht}}_position divisor)
{
    {{ht}}_position rest = a % divisor;
    return rest < 0 ? rest + divisor : rest;
}

/* Rounds down. C leaves >> of a negative number to the compiler. */
static {{ht}}_position shift_down({{ht}}_position a, uint8_t bits)
{
    return a < 0 ? ~(~a >> bits) : a >> bits;
}

/* C leaves << of a negative number undefined. */
static {{ht}}_position shift_up({{ht}}_position a, uint8_t bits)
{
    return a * (({{ht}}_position)1 << bits);
}

/* A share, from 0 to {{HT}}_ONE, of a length. It goes by halves so that no product overflows. */
static {{ht}}_position share_of({{ht}}_position length, {{ht}}_position share)
{
    uint32_t of_fraction = (uint32_t)(uint16_t)length * (uint32_t)share >> FRACTION_BITS;
    return shift_down(length, FRACTION_BITS) * share + ({{ht}}_position)of_fraction;
}
