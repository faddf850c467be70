{{header}}
;
; For ca65. Include it once, then call these with a body's number in X. They keep X, and change A,
; Y and the flags.
;
;   {{ht}}_start    Put a fresh body at the level's start.
;   {{ht}}_step     Advance it by a frame, with the buttons in A. Then read its fields.
;   {{ht}}_spawn    Bring a fresh body into play at the x and y that you have written.
;   {{ht}}_settle   Find its footing again, after you have written its place or velocity.
;
;           ldx #0
;           jsr {{ht}}_start
;   frame:  lda pad
;           ldx #0
;           jsr {{ht}}_step
;           lda {{ht}}_y,x
;           sta $0200
;
; Nothing wraps, because a step first puts a body back inside this fence:
;
;   {{fence}}
;
; Write no place beyond it, and no speed over {{top_speed}} px a frame.
; The routines share their working memory, so do not let an interrupt call one in the middle of
; another. They need the segments ZEROPAGE, BSS and CODE.
{{if own_tiles}}
;
; The game defines {{ht}}_tile_at. It is given the signed numbers {{ht}}_column ({{ht}}_column_hi) and
; {{ht}}_row ({{ht}}_row_hi), which may lie outside the level, and returns the tile's kinds in A. It must
; keep X and those four bytes. If {{HT}}_CONVEYOR_RIGHT is listed below, it also returns the kinds'
; high byte in Y. The top tile of a ladder is {{HT}}_LADDER | {{HT}}_ONE_WAY. Tiles are {{tile}} px, the first
; is at {{origin}}, and the level ends at y = {{bottom}}.
{{end}}

; Define this first for more bodies, up to 256.
.ifndef {{HT}}_BODIES
{{HT}}_BODIES = 1
.endif

; The pad's bits. Change them freely; 0 is a button that is never down.
{{buttons}}

; Bits of {{ht}}_events. Those over $FF are in {{ht}}_events_hi, if the profile has any of them.
{{events}}

; Kinds of tile.
{{tile_kinds}}

; The profile and the level, in {{units}}. These are to read, not to change.
{{constants}}

.pushseg

; Each field is an array with a byte for each body.
.segment "BSS"
{{fields}}

; Nothing here lasts from one call to the next, so the game may use it in between.
.segment "ZEROPAGE"
{{ht}}_work: .res {{work_bytes}}

; Locals that are never needed together share a byte. A name_0 is the lowest byte of a longer one.
{{working}}

.segment "CODE"

{{code}}
{{tables}}
{{look_up}}
.popseg
