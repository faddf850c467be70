{{header}}
;
; For pasmo. Include it once, then call these with IX at a body's block of {{HT}}_BODY_SIZE bytes. They
; change AF, BC, DE and HL. They keep IX, and never touch IY or the shadow registers.
;
;   {{ht}}_start    Put a fresh body at the level's start.
;   {{ht}}_step     Advance it by a frame, with the buttons in A. Then read its fields.
;   {{ht}}_spawn    Bring a fresh body into play at the x and y that you have written.
;   {{ht}}_settle   Find its footing again, after you have written its place or velocity.
;
;           ld ix,player
;           call {{ht}}_start
;   frame:  ld a,(pad)
;           call {{ht}}_step
;           ld l,(ix+{{ht}}_y)
;           ld h,(ix+{{ht}}_y+1)
;
; Nothing wraps, because a step first puts a body back inside this fence:
;
;   {{fence}}
;
; Write no place beyond it, and no speed over {{top_speed}} px a frame.
; The routines share their working memory, so do not let an interrupt call one in the middle of
; another.
{{if own_tiles}}
;
; The game defines {{ht}}_tile_at. It is given a signed column in DE and a signed row in BC, which may
; lie outside the level, and returns the tile's kinds in A. It must keep IX. If {{HT}}_CONVEYOR_RIGHT is
; listed below, it also returns the kinds' high byte in H. The top tile of a ladder is
; {{HT}}_LADDER | {{HT}}_ONE_WAY. Tiles are {{tile}} px, the first is at {{origin}}, and the level ends at y = {{bottom}}.
{{end}}

; The fields' offsets, from 0 to 127. Change them freely. Two bytes go low byte first, and any
; byte between the fields is the game's own.
{{fields}}

; The pad's bits. Change them freely; 0 is a button that is never down.
{{buttons}}

; Bits of {{ht}}_events. Those over $FF are in its second byte, if the profile has any of them.
{{events}}

; Kinds of tile.
{{tile_kinds}}

; The profile and the level, in {{units}}. These are to read, not to change.
; A value of over 16 bits is spelt out in the code.
{{constants}}

{{code}}
{{tables}}
{{if own_tiles}}
{{ht}}_look_up:
        push bc
        push de
        call {{ht}}_tile_at
        pop de
        pop bc
        ret

{{end}}
; Nothing here lasts from one call to the next. If the code is in ROM, make this an address in RAM.
{{ht}}_work:
        ds {{work_bytes}}

; Locals that are never needed together share a byte. A name_0 is the lowest byte of a longer one.
{{working}}

{{look_up}}
