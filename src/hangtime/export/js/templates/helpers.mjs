function floor_divide(a, divisor) {
  return Math.floor(a / divisor);
}

/** Never negative, unlike %. The divisor is above 0. */
function floor_modulo(a, divisor) {
  return a - Math.floor(a / divisor) * divisor;
}

/** >> would cut a position to 32 bits. */
function shift_down(a, bits) {
  return Math.floor(a / 2 ** bits);
}

/** << would cut a position to 32 bits. */
function shift_up(a, bits) {
  return a * 2 ** bits;
}

/** A share, from 0 to ONE, of a length. It goes by halves so that no product passes 53 bits. */
function share_of(length, share) {
  const pixels = Math.floor(length / ONE);
  return pixels * share + Math.floor(((length - pixels * ONE) * share) / ONE);
}
