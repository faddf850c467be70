; The level: {{columns}} x {{rows}} tiles of {{tile}} px, the first at {{origin}}.
{{HT}}_COLUMNS equ {{columns}}
{{HT}}_ROWS equ {{rows}}

{{if many_kinds}}
; The kinds of the tile in column {{column}} and row {{row}}: the low byte in A, and the high byte in H.
{{ht}}_tile_at:
        call {{ht}}_cell_at
        ld l,a
        ld h,high {{ht}}_kinds
        ld a,(hl)
        inc h
        ld h,(hl)
        ret

{{end}}
; What is in the cell in column {{column}} and row {{row}}, in A. Beyond the grid lies its border.
; Changes only AF and HL.
{{ht}}_{{entry}}:
        ld h,high {{ht}}_rows
{{if tall}}
        ld a,b
        or a
        jr nz,{{ht}}_beyond_rows
{{end}}
        ld a,c
        cp {{HT}}_ROWS
        jr nc,{{ht}}_beyond_rows          ; a negative number counts as a large one
        ld l,a
{{ht}}_in_row:
        ld a,(hl)
        inc h
        ld h,(hl)
        ld l,a
        ld a,e
        cp low {{HT}}_COLUMNS
{{if wide}}
        ld a,d
        sbc a,high {{HT}}_COLUMNS
        jr nc,{{ht}}_beyond_columns
        add hl,de
{{end}}
{{if not wide}}
        jr nc,{{ht}}_beyond_columns
        add a,l
        ld l,a
        ld a,(hl)
        ret nc
        inc h
{{end}}
        ld a,(hl)
        ret
{{ht}}_beyond_rows:
        ld l,{{HT}}_ROWS
        bit 7,{{row_sign}}
        jr z,{{ht}}_in_row
        inc l
        jr {{ht}}_in_row
{{ht}}_beyond_columns:
        dec hl
        ld a,(hl)
        bit 7,{{column_sign}}
        ret z
        dec hl
        ld a,(hl)
        ret

{{ht}}_level:

; A page of low bytes and a page of high ones: the address of each row's first cell, followed by
; those of what is below the level and what is above it.
        ds low -$
{{ht}}_rows:
{{rows_lo}}
        ds low -$
{{rows_hi}}
{{if many_kinds}}

; Likewise, the kinds that each value of a cell stands for.
        ds low -$
{{ht}}_kinds:
{{kinds_lo}}
        ds low -$
{{kinds_hi}}
{{end}}

; Each row begins with what is to its left and what is to its right. Equal rows share their cells.
{{cells}}
