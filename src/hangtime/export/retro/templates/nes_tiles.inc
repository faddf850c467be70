; The level: {{columns}} x {{rows}} tiles of {{tile}} px, the first at {{origin}}.
{{HT}}_COLUMNS = {{columns}}
{{HT}}_ROWS = {{rows}}

.segment "ZEROPAGE"
{{ht}}_cell: .res 2

.segment "CODE"

; The kinds of the tile at {{ht}}_column and {{ht}}_row, in A. Beyond the grid lies its border.
{{ht}}_tile_at:
{{if tall}}
        lda {{ht}}_row_hi
        bne @beyond_rows
{{end}}
        ldy {{ht}}_row
        cpy #{{HT}}_ROWS
        bcs @beyond_rows                ; a negative number counts as a large one
@row:
        lda {{ht}}_column
        cmp #<{{HT}}_COLUMNS
{{if wide}}
        lda {{ht}}_column_hi
        sbc #>{{HT}}_COLUMNS
{{end}}
        bcs @beyond_columns
        lda {{ht}}_rows_lo,y
        sta {{ht}}_cell
        lda {{ht}}_rows_hi,y
{{if wide}}
        adc {{ht}}_column_hi
{{end}}
        sta {{ht}}_cell+1
        ldy {{ht}}_column
        lda ({{ht}}_cell),y
@found:
{{if many_kinds}}
        tay                             ; a cell stands for two bytes: the high one goes in Y
        lda {{ht}}_kinds_hi,y
        sta {{ht}}_cell
        lda {{ht}}_kinds_lo,y
        ldy {{ht}}_cell
{{end}}
        rts
@beyond_rows:
        ldy #{{HT}}_ROWS
        bit {{ht}}_{{row_sign}}
        bpl @row
        iny
        bne @row                        ; always
@beyond_columns:
        lda {{ht}}_right_edge,y
        bit {{ht}}_{{column_sign}}
        bpl @found
        lda {{ht}}_left_edge,y
        jmp @found

{{if many_kinds}}
{{ht}}_kinds_lo:
{{kinds_lo}}
{{ht}}_kinds_hi:
{{kinds_hi}}

{{end}}
; By row, followed by what is below the level and what is above it. Equal rows share their cells.
{{ht}}_rows_lo:
{{rows_lo}}
{{ht}}_rows_hi:
{{rows_hi}}
{{ht}}_left_edge:
{{left_edge}}
{{ht}}_right_edge:
{{right_edge}}

{{cells}}
