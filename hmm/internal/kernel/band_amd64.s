//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define CONSTANT(bits, x, y) MOVQ $bits, AX; VMOVQ AX, x; VPBROADCASTQ x, y

// func bandAVX2(r *bandRun)
//
// An integer under 2^52 and the low bits of 2^52 plus that integer are the same,
// which converts between float64s and the exponent field.
//
//	R13 r   R14 the step   R12 bytes in a row   R10 the row of factors   DI terms
//	SI, R8 the fractions and exponents of v     R9, R11 those of next
//	BX the piece   AX the offset of its columns   Y0 the greatest exponent   Y1 the sum
TEXT ·bandAVX2(SB), NOSPLIT, $0-8
	CONSTANT(0x43300000000003ff, X9, Y9)   // 2^52 + 1023
	CONSTANT(0x4330000000000000, X10, Y10) // 2^52
	CONSTANT(0xc08ff80000000000, X11, Y11) // -1023
	CONSTANT(0xfff0000000000000, X12, Y12) // -Inf, and the mask of sign and exponent
	CONSTANT(0x3ff0000000000000, X13, Y13) // 1
	VXORPD Y14, Y14, Y14
	MOVQ   r+0(FP), R13
	MOVQ   (bandRun_Band+Band_width)(R13), R12
	SHLQ   $3, R12
	MOVQ   bandRun_terms(R13), DI
	MOVQ   bandRun_v(R13), SI
	MOVQ   bandRun_next(R13), R9
	ADDQ   $32, SI
	ADDQ   $32, R9
	XORL   R14, R14

step:
	LEAQ  32(SI)(R12*1), R8
	LEAQ  32(R9)(R12*1), R11
	MOVQ  bandRun_picks(R13), R10
	MOVL  (R10)(R14*4), R10
	IMULQ R12, R10
	ADDQ  bandRun_factors(R13), R10
	MOVQ  (bandRun_Band+Band_pieces)(R13), BX
	XORL  AX, AX

columns:
	MOVQ    BX, DX
	VMOVAPD Y12, Y0
	VXORPD  Y1, Y1, Y1

top:
	MOVQ    piece_from(DX), CX
	VMOVUPD (R8)(CX*8), Y2
	VADDPD  piece_exp(DX), Y2, Y2
	VMAXPD  Y2, Y0, Y0
	ADDQ    $piece__size, DX
	CMPB    (piece_last-piece__size)(DX), $0
	JEQ     top

term:
	MOVQ    piece_from(BX), CX
	VMOVUPD (R8)(CX*8), Y2
	VMOVUPD (SI)(CX*8), Y3
	VADDPD  piece_exp(BX), Y2, Y2
	VMULPD  piece_frac(BX), Y3, Y3
	VSUBPD  Y0, Y2, Y2
	VMAXPD  Y11, Y2, Y2            // also replaces the NaN of -Inf less -Inf
	VADDPD  Y9, Y2, Y2
	VPSLLQ  $52, Y2, Y2            // 2^exp, or 0
	VMULPD  Y2, Y3, Y3
	VADDPD  Y3, Y1, Y1
	VMOVUPD Y3, (DI)
	ADDQ    $32, DI
	ADDQ    $piece__size, BX
	CMPQ    BX, DX
	JB      term

	// Split the sum times the factor into a fraction and an exponent.
	VMULPD  (R10)(AX*1), Y1, Y2
	VPSRLQ  $52, Y2, Y3
	VPOR    Y10, Y3, Y3
	VCMPPD  $0, Y14, Y2, Y4
	VSUBPD  Y9, Y3, Y3
	VADDPD  Y3, Y0, Y0
	VBLENDVPD Y4, Y12, Y0, Y0
	VANDNPD Y2, Y12, Y2
	VORPD   Y13, Y2, Y2
	VMOVUPD Y0, (R11)(AX*1)
	VMOVUPD Y2, (R9)(AX*1)
	VMAXPD  Y13, Y1, Y1
	VDIVPD  Y1, Y13, Y1
	VMOVUPD Y1, (DI)
	ADDQ    $32, DI
	ADDQ    $32, AX
	CMPQ    AX, R12
	JB      columns

	XCHGQ SI, R9
	INCQ  R14
	CMPQ  R14, (bandRun_picks+8)(R13)
	JB    step
	VZEROUPPER
	RET
