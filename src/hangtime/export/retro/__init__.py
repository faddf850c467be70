"""The 8-bit targets, `nes` and `z80`.

`tiles`, `limits` and `fit` cut a level and a profile down to what such a machine holds, or refuse.
`compiler` turns the folded kernel into operations on bytes, which `mos6502` and `zilog` spell for
their processors. `library` puts that between a header and a tile look-up, and `nes` and `z80`
add a demo.
"""
