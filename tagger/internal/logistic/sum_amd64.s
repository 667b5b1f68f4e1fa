//go:build !purego

#include "textflag.h"

// func sumRowsAVX2(sums *[Lanes]int16, weights []byte, offsets []uint32)
TEXT ·sumRowsAVX2(SB), NOSPLIT, $0-56
	MOVQ  sums+0(FP), DI
	MOVQ  weights_base+8(FP), SI
	MOVQ  offsets_base+32(FP), BX
	MOVQ  offsets_len+40(FP), CX
	VPXOR Y0, Y0, Y0
	VPXOR Y1, Y1, Y1

row:
	DECQ      CX
	JS        done
	MOVL      (BX)(CX*4), AX
	VPMOVSXBW (SI)(AX*1), Y4
	VPMOVSXBW 16(SI)(AX*1), Y5
	VPADDW    Y4, Y0, Y0
	VPADDW    Y5, Y1, Y1
	JMP       row

done:
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VZEROUPPER
	RET
