; A cartridge that plays {{library}}. The pad steers, A jumps, B runs, Select dashes and Start
; begins again. Build it with:
;
;   ca65 demo.s && ld65 -C demo.cfg -o demo.nes demo.o

.include "{{library}}"
{{look_up}}

PpuControl = $2000
PpuMask    = $2001
PpuStatus  = $2002
OamAddress = $2003
PpuScroll  = $2005
PpuAddress = $2006
PpuData    = $2007
DmcControl = $4010
OamCopy    = $4014
Controller = $4016
ApuFrame   = $4017
Sprites    = $0200

StartButton = $10
NmiOn = $88                             ; and sprites from the second pattern table
ShowAll = $1E
Sky = $01
SkyAtGoal = $1A

; The level is drawn in squares of 8 px. The view is the screen's corner, counted from the
; picture's corner. A level that is taller than the screen needs four nametables.
FollowsDown = {{follows_down}}
PictureLeft = {{picture_left}}
PictureTop = {{picture_top}}
SquaresAcross = {{squares_across}}
ViewColumns = 33
ViewRows = 30 + FollowsDown
RowRounding = 4 - 4 * FollowsDown       ; with two nametables, skip a row that hardly shows
ViewSpeed = 8                           ; px a frame, so that one new strip of squares is enough
BodyWidth = {{width}}
BodyHeight = {{height}}
SpriteCount = {{sprites}}

.segment "HEADER"
        .byte "NES", $1A, 2, 1, 1 + 8 * FollowsDown

.segment "ZEROPAGE"
ready:    .res 1                        ; the frame is finished, and waits to be shown
pad:      .res 1
view:     .res 4                        ; x, then y
wanted:   .res 4
first:    .res 4                        ; the squares in the screen's corner
square:   .res 4                        ; the one being drawn
record:   .res 2
number:   .res 2
counter:  .res 1
queued:   .res 1
control:  .res 1
scrollY:  .res 1
backdrop: .res 1

.segment "BSS"
queueHi:    .res ViewColumns
queueLo:    .res ViewColumns
queueGlyph: .res ViewColumns

.segment "CODE"

reset:
        sei
        cld
        ldx #$FF
        txs
        inx
        stx PpuControl
        stx PpuMask
        stx DmcControl
        lda #$40
        sta ApuFrame
        bit PpuStatus
        jsr waitForBlank
@clear:
        lda #0
        sta $00,x
        lda #$FF
        sta Sprites,x
        inx
        bne @clear
        jsr waitForBlank
        ldx #$3F
        stx PpuAddress
        ldx #0
        stx PpuAddress
@colour:
        lda palette,x
        sta PpuData
        inx
        cpx #20
        bne @colour

begin:
        ldx #0
        stx PpuControl
        stx PpuMask
        jsr {{ht}}_start
        jsr aimView
        ldx #3
@jump:
        lda wanted,x
        sta view,x
        dex
        bpl @jump
        jsr drawScreen
        bit PpuStatus
        lda #NmiOn
        sta PpuControl

frame:
        jsr placeSprites
        jsr setScroll
        lda #Sky
        sta backdrop
        lda {{ht}}_events
        and #{{HT}}_FINISHED
        beq @show
        lda #SkyAtGoal
        sta backdrop
@show:
        inc ready
@wait:
        lda ready
        bne @wait
        jsr readPad
        ldx #0
        jsr {{ht}}_step
        lda {{ht}}_events
        and #{{HT}}_DIED
        bne begin
        lda pad
        and #StartButton
        bne begin
        jsr aimView
        jsr followView
        jmp frame

nmi:
        pha
        lda ready
        beq @done
        txa
        pha
        lda #0
        sta OamAddress
        lda #>Sprites
        sta OamCopy
        jsr flushQueue
        lda #$3F
        sta PpuAddress
        stx PpuAddress
        lda backdrop
        sta PpuData
        lda control
        sta PpuControl
        lda view
        sta PpuScroll
        lda scrollY
        sta PpuScroll
        lda #ShowAll
        sta PpuMask
        stx ready
        pla
        tax
@done:
        pla
irq:
        rti

waitForBlank:
        bit PpuStatus
        bpl waitForBlank
        rts

; The controller's bits into pad, and the library's into A.
readPad:
        lda #1
        sta Controller
        lda #0
        sta Controller
        sta number
        tax
@next:
        lda Controller
        lsr a
        bcc @up
        lda number
        ora meanings,x
        sta number
@up:
        rol pad
        inx
        cpx #8
        bne @next
        lda number
        rts

; The view that has the player in the middle, as far as the level allows.
aimView:
        ldx #0
        lda {{ht}}_x
        ldy {{ht}}_x_hi
        jsr aimAxis
        ldx #2
        lda {{ht}}_y
        ldy {{ht}}_y_hi
aimAxis:
        sec
        sbc middle,x
        sta wanted,x
        tya
        sbc middle+1,x
        sta wanted+1,x
        ldy #0
        jsr compareToLimit
        bmi @limit
        ldy #4
        jsr compareToLimit
        bmi @done
@limit:
        lda number
        sta wanted,x
        lda number+1
        sta wanted+1,x
@done:
        rts

; Fetch a limit into number (Y is 0 for the least, 4 for the most). N is set if wanted is under it.
compareToLimit:
        stx number
        tya
        ora number
        tay
        lda limits,y
        sta number
        lda limits+1,y
        sta number+1
        lda wanted,x
        cmp number
        lda wanted+1,x
        sbc number+1
        bvc @done
        eor #$80
@done:
        rts

; Move the view towards the wanted one, and queue the strip of squares that comes into sight.
followView:
        ldx #2
        jsr followAxis
        beq @across
        bmi @row
        lda #ViewRows - 1
        jsr advanceSquare
@row:
        ldx #0
        lda #ViewColumns
        jmp queueStrip
@across:
        ldx #0
        jsr followAxis
        beq @done
        bmi @column
        lda #ViewColumns - 1
        jsr advanceSquare
@column:
        ldx #2
        lda #ViewRows
        jmp queueStrip
@done:
        rts

; Move along axis X. The flags tell whether the first square moved on, back or not at all.
followAxis:
        sec
        lda wanted,x
        sbc view,x
        tay
        lda wanted+1,x
        sbc view+1,x
        bmi @back
        bne @fastOn
        cpy #ViewSpeed
        bcc @move
@fastOn:
        lda #0
        ldy #ViewSpeed
        bne @move                       ; always
@back:
        cmp #$FF
        bne @fastBack
        cpy #<-ViewSpeed
        bcs @move
@fastBack:
        lda #$FF
        ldy #<-ViewSpeed
@move:
        pha
        tya
        clc
        adc view,x
        sta view,x
        pla
        adc view+1,x
        sta view+1,x
        lda first,x
        sta counter
        jsr findFirst
        sec
        lda first,x
        sbc counter
        rts

; Work out the squares in the screen's corner, and begin drawing there. Keeps X.
findFirst:
        lda view
        sta first
        lda view+1
        sta first+1
        clc
        lda view+2
        adc #RowRounding
        sta first+2
        lda view+3
        adc #0
        sta first+3
        ldy #3
@halve:
        lda first+1
        asl a
        ror first+1
        ror first
        lsr first+3
        ror first+2
        dey
        bne @halve
        ldy #3
@copy:
        lda first,y
        sta square,y
        dey
        bpl @copy
        rts

; Move the square on by A along axis X.
advanceSquare:
        clc
        adc square,x
        sta square,x
        bcc @done
        inc square+1,x
@done:
        rts

; With the screen off.
drawScreen:
        jsr findFirst
        lda #ViewRows
@row:
        pha
        ldx #0
        lda #ViewColumns
        jsr queueStrip
        jsr flushQueue
        lda first
        sta square
        lda first+1
        sta square+1
        ldx #2
        lda #1
        jsr advanceSquare
        pla
        sec
        sbc #1
        bne @row
        rts

; Queue A squares along axis X.
queueStrip:
        sta counter
@next:
        jsr queueSquare
        lda #1
        jsr advanceSquare
        dec counter
        bne @next
        rts

queueSquare:
        jsr findColumn
        lda square+2
        ldy square+3
        jsr findRecord
        ldy #0
        sec
        lda (record),y
        sbc #1
        sta {{ht}}_row
{{if tall}}
        tya
        sbc #0
        sta {{ht}}_row_hi
{{end}}
        jsr {{ht}}_tile_at
{{if many_kinds}}
        cpy #0
        beq @plain
        lda #0                          ; the glyph of a conveyor to the right
        beq @queue                      ; always
@plain:
{{end}}
        ldy #1
        and (record),y
        tay
        lda glyphOf,y
@queue:
        ldy queued
        sta queueGlyph,y
        ldy #2
        lda square
        and #31
        ora (record),y
        sta number
        iny
        lda square
        and #32                         ; the nametable on the right
        lsr a
        lsr a
        lsr a
        ora (record),y
        ldy queued
        sta queueHi,y
        lda number
        sta queueLo,y
        inc queued
        rts

; The column of tiles under the square.
findColumn:
        lda square
        cmp #<SquaresAcross
        lda square+1
        bmi @left
        sbc #>SquaresAcross
        bcs @right
        lda square
        asl a
        tay
        lda square+1
        rol a
        adc #>squareColumns
        sta record+1
        lda #<squareColumns
        sta record
        lda (record),y
        sta {{ht}}_column
{{if wide}}
        iny
        lda (record),y
        sta {{ht}}_column_hi
{{end}}
        rts
@left:
        lda #$FF
        tay
        bne @beyond                     ; always
@right:
        lda #<{{HT}}_COLUMNS
        ldy #>{{HT}}_COLUMNS
@beyond:
        sta {{ht}}_column
{{if wide}}
        sty {{ht}}_column_hi
{{end}}
        rts

; Point record at the facts of the row of squares in A (low) and Y (high).
findRecord:
        sty record+1
        asl a
        rol record+1
        asl a
        rol record+1
        adc #<squareRows
        sta record
        lda record+1
        adc #>squareRows
        sta record+1
        rts

; Leaves X at 0.
flushQueue:
        ldx queued
        beq @done
@next:
        lda queueHi-1,x
        sta PpuAddress
        lda queueLo-1,x
        sta PpuAddress
        lda queueGlyph-1,x
        sta PpuData
        dex
        bne @next
        stx queued
@done:
        rts

; The scroll is the view's place in the nametables, which its row's address gives.
setScroll:
        lda view+3
        sta number
        lda view+2
        ldy #3
@halve:
        lsr number
        ror a
        dey
        bne @halve
        ldy number
        jsr findRecord
        ldy #3
        lda (record),y
        sta number
        dey
        lda (record),y
        lsr number
        ror a
        lsr number
        ror a
        sta scrollY
        lda view+2
        and #7
        ora scrollY
        sta scrollY
        lda number
        and #2
        ora #NmiOn
        sta control
        lda view+1
        and #1
        ora control
        sta control
        rts

; Sprite 0 is the player's top-left corner, and the others make up the rest of its box.
placeSprites:
        ldx #0
        lda {{ht}}_x
        ldy {{ht}}_x_hi
        jsr findOnScreen
        ldx #2
        lda {{ht}}_y
        ldy {{ht}}_y_hi
        jsr findOnScreen
        ldx #0
        ldy #0
@next:
        tya
        sta Sprites+1,x
        lda #0
        sta Sprites+2,x
        clc
        lda square
        adc spriteXs,y
        sta Sprites+3,x
        lda square+1
        adc #0
        bne @hide
        clc
        lda square+2
        adc spriteYs,y
        sta Sprites,x
        lda square+3
        adc #0
        beq @placed
@hide:
        lda #$FF
        sta Sprites,x
@placed:
        inx
        inx
        inx
        inx
        iny
        cpy #SpriteCount
        bne @next
        rts

; From the level's pixels in A (low) and Y (high) to the screen's, in square, along axis X.
findOnScreen:
        sec
        sbc corner,x
        pha
        tya
        sbc corner+1,x
        tay
        pla
        sec
        sbc view,x
        sta square,x
        tya
        sbc view+1,x
        sta square+1,x
        rts

; Pairs of x and y. A sprite shows one line lower than its y, so the background does too.
corner: .word .loword(PictureLeft), .loword(PictureTop + 1)
middle: .word .loword(PictureLeft + 128 - BodyWidth / 2), .loword(PictureTop + 120 - BodyHeight / 2)
limits: .word .loword({{least_x}}), {{least_y}}, .loword({{most_x}}), {{most_y}}

; In the order that the controller gives them: A, B, Select, Start, up, down, left, right.
meanings:
        .byte {{HT}}_JUMP, {{HT}}_RUN, {{HT}}_DASH, 0, {{HT}}_UP, {{HT}}_DOWN, {{HT}}_LEFT, {{HT}}_RIGHT

; Every background palette is the same, so the attribute tables do not matter.
palette:
        .repeat 4
        .byte Sky, $17, $15, $31
        .endrepeat
        .byte Sky, $28, $28, $30

spriteXs:
{{sprite_xs}}
spriteYs:
{{sprite_ys}}

; By a tile's kinds.
glyphOf:
{{glyph_of}}

; A word for each column of squares: the column of tiles under it.
squareColumns:
{{square_columns}}

; Four bytes for each row of squares: its row of tiles plus one, the kinds that show in it (a
; one-way is drawn only along its top), and its address in the nametables.
squareRows:
{{square_rows}}

.segment "VECTORS"
        .word nmi, reset, irq

.segment "GLYPHS"
{{glyphs}}

.segment "FIGURE"
{{figure}}
