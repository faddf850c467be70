; A tape for the ZX Spectrum 48K that plays {{library}}. O and P steer, Q and A aim, Space
; jumps, M runs, N dashes and R begins again. Build it with:
;
;   pasmo --tapbas demo.asm demo.tap

        org $8000

Screen equ $4000
Colours equ $5800
ScreenHeight equ 192
BorderPort equ $FE
Border equ 1
BorderAtGoal equ 4
RowOfR equ $FB
BitOfR equ $08

; The level is drawn in squares of 8 px. The view is the square in the screen's corner, counted from
; the picture's corner. It stays still until the player nears an edge, and then flips.
PictureLeft equ {{picture_left}}
PictureTop equ {{picture_top}}
SquaresAcross equ {{squares_across}}
Margin equ 16
BodyWidth equ {{width}}
BodyHeight equ {{height}}
BodyBytes equ {{body_bytes}}            ; the most that one line of it covers

begin:
        ld ix,player
        call {{ht}}_start
        call aimAcross
        call aimDown
flip:
        call drawScreen
        call findOnScreen
        ei
        halt
show:
        ld hl,(onScreen)
        ld (shownAt),hl
        ld hl,(onScreen+2)
        ld (shownAt+2),hl
        call toggleBody
frame:
        call readKeys
        call {{ht}}_step
        ld a,(ix+{{ht}}_events)
        and {{HT}}_DIED
        jr nz,begin
        ld a,RowOfR
        in a,(BorderPort)
        and BitOfR
        jr z,begin
        call findOnScreen
        call followView
        jr nz,flip
        halt
        ld a,(ix+{{ht}}_events)
        and {{HT}}_FINISHED
        ld a,Border
        jr z,setBorder
        ld a,BorderAtGoal
setBorder:
        out (BorderPort),a
        call toggleBody
        jr show

; The buttons that are down, in A.
readKeys:
        ld hl,keys
        ld bc,7*256
nextKey:
        ld a,(hl)
        inc hl
        in a,(BorderPort)
        and (hl)
        inc hl
        jr nz,keyIsUp
        ld a,c
        or (hl)
        ld c,a
keyIsUp:
        inc hl
        djnz nextKey
        ld a,c
        ret

; The player's place in the picture: x in HL, and y in DE.
findInPicture:
        ld l,(ix+{{ht}}_y)
        ld h,(ix+{{ht}}_y+1)
        ld bc,-PictureTop
        add hl,bc
        ex de,hl
        ld l,(ix+{{ht}}_x)
        ld h,(ix+{{ht}}_x+1)
        ld bc,-PictureLeft
        add hl,bc
        ret

findOnScreen:
        call findInPicture
        ld bc,(view)
        call lessSquares
        ld (onScreen),hl
        ex de,hl
        ld bc,(view+2)
        call lessSquares
        ld (onScreen+2),hl
        ret

; Take BC squares from HL pixels.
lessSquares:
        ld a,8
nextEighth:
        or a
        sbc hl,bc
        dec a
        jr nz,nextEighth
        ret

; Move the view if the player is near an edge of it. Z is set if it stays.
followView:
        ld hl,(onScreen)
        ld de,-Margin
        add hl,de
        ld de,-(256-BodyWidth-2*Margin)
        add hl,de
        jr nc,wellAcross
        call aimAcross
        ret nz
wellAcross:
        ld hl,(onScreen+2)
        ld de,-(ScreenHeight-BodyHeight-Margin)
        add hl,de
        jr c,aimDown
        xor a
        ret

; These put the player in the middle, as far as the level allows. Z is set if that is no change.
aimAcross:
        call findInPicture
        ld de,BodyWidth/2-128
        add hl,de
        ld de,{{least_x}}
        ld bc,{{most_x}}
        call squareWithin
        ld de,(view)
        ld (view),hl
        jr compareViews
aimDown:
        call findInPicture
        ld hl,BodyHeight/2-ScreenHeight/2
        add hl,de
        ld de,{{least_y}}
        ld bc,{{most_y}}
        call squareWithin
        ld de,(view+2)
        ld (view+2),hl
compareViews:
        or a
        sbc hl,de
        ret

; HL pixels as squares, from DE to BC.
squareWithin:
        ld a,3
halve:
        sra h
        rr l
        dec a
        jr nz,halve
        or a
        sbc hl,de
        add hl,de
        jp p,notUnder
        ex de,hl
notUnder:
        or a
        sbc hl,bc
        add hl,bc
        ret m
        ld h,b
        ld l,c
        ret

drawScreen:
        ld hl,0
nextSquare:
        push hl
        call glyphOfSquare
        pop de
        push de
        call drawGlyph
        pop hl
        inc hl
        ld a,h
        cp 3
        jr nz,nextSquare
        ret

; The number of the glyph for the screen's square HL, in A.
glyphOfSquare:
        ld a,l
        and 31
        ld e,a
        add hl,hl
        add hl,hl
        add hl,hl
        ld c,h
        ld b,0
        ld d,b
        ld hl,(view)
        add hl,de
        call columnUnder
        ld hl,(view+2)
        add hl,bc
        add hl,hl
        ld bc,squareRows
        add hl,bc
        ld c,(hl)
        ld b,0
        dec bc
        inc hl
        push hl
        call {{ht}}_tile_at
{{if many_kinds}}
        ld b,h
{{end}}
        pop hl
        and (hl)
        ld e,a
        ld d,0
        ld hl,glyphOf
        add hl,de
        ld a,(hl)
{{if many_kinds}}
        dec b
        ret nz
        xor a                           ; the glyph of a conveyor to the right
{{end}}
        ret

; The column of tiles under the picture's column of squares HL, in DE.
columnUnder:
        ld de,-1
        bit 7,h
        ret nz
        ld de,SquaresAcross
        or a
        sbc hl,de
        add hl,de
        ld de,{{HT}}_COLUMNS
        ret nc
        add hl,hl
        ld de,squareColumns
        add hl,de
        ld e,(hl)
        inc hl
        ld d,(hl)
        ret

; Draw glyph A in the screen's square DE.
drawGlyph:
        ld c,a
        add a,a
        add a,a
        add a,a
        add a,c
        ld c,a
        ld b,0
        ld hl,glyphs
        add hl,bc
        ld c,d
        ld a,d
        add a,high Colours
        ld d,a
        ld a,(hl)
        ld (de),a
        ld a,c
        add a,a
        add a,a
        add a,a
        add a,high Screen
        ld d,a
        ld b,8
nextLine:
        inc hl
        ld a,(hl)
        ld (de),a
        inc d
        djnz nextLine
        ret

; Invert the pixels of the body where it was last shown. Twice leaves the screen as it was.
toggleBody:
        ld hl,(shownAt+2)
        ld b,BodyHeight
nextBodyLine:
        push bc
        push hl
        ld a,h
        or a
        call z,toggleLine
        pop hl
        pop bc
        inc hl
        djnz nextBodyLine
        ret

; One line of it, at y = L.
toggleLine:
        ld a,l
        cp ScreenHeight
        ret nc
        ld bc,(shownAt)
        inc b
        dec b
        ret nz
        and $C0                         ; the third of the screen
        rrca
        rrca
        rrca
        xor l
        and $F8
        xor l                           ; the line within a square
        or high Screen
        ld d,a
        ld a,l
        and $38                         ; the row of squares within the third
        add a,a
        add a,a
        ld e,a
        ld a,c
        and $F8
        rrca
        rrca
        rrca
        or e
        ld e,a
        ld a,c
        and 7
        ld c,a
        ld hl,bodyMasks
        add hl,bc
        ld c,BodyBytes
nextBodyByte:
        ld a,(de)
        xor (hl)
        ld (de),a
        inc e
        ld a,e
        and 31
        ret z
        ld a,c
        ld c,8
        add hl,bc
        ld c,a
        dec c
        jr nz,nextBodyByte
        ret

; A half-row of the keyboard, a key's bit in it, and the button.
keys:
        db $DF,$02,{{HT}}_LEFT
        db $DF,$01,{{HT}}_RIGHT
        db $FB,$01,{{HT}}_UP
        db $FD,$01,{{HT}}_DOWN
        db $7F,$01,{{HT}}_JUMP
        db $7F,$04,{{HT}}_RUN
        db $7F,$08,{{HT}}_DASH

; For each byte of a line of the body, its pixels at each of the eight shifts.
bodyMasks:
{{body_masks}}

; A colour and eight lines each.
glyphs:
{{glyphs}}

; By a tile's kinds.
glyphOf:
{{glyph_of}}

; A word for each column of squares: the column of tiles under it.
squareColumns:
{{square_columns}}

; Two bytes for each row of squares: its row of tiles plus one, and the kinds that show in it (a
; one-way is drawn only along its top).
squareRows:
{{square_rows}}

        include "{{library}}"
{{look_up}}

; Pairs of words: x, then y.
view:
        ds 4
onScreen:
        ds 4
shownAt:
        ds 4
player:
        ds {{HT}}_BODY_SIZE

        end begin
