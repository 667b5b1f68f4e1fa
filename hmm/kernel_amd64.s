//go:build !purego

// The twins of the kernels in kernel.go, for AVX2 with FMA. Each takes at least
// four numbers. Where the count is not a multiple of four, the last vector
// overlaps the one before it.

#include "textflag.h"

DATA infinity<>+0(SB)/8, $0x7ff0000000000000
GLOBL infinity<>(SB), RODATA|NOPTR, $8

// The two products share one body. It takes the matrix in strips of 32, 16 or 4
// columns, and keeps a strip's sums in Y0 to Y7 while it runs down the rows.
//
//	DI sums     SI out      R8 v      R9 m     R10 factor
//	R11 rows    R12 bytes in a row    AX the strip's offset in a row
//	BX the strip in this row          CX this row's number
//	Y8 v[CX]    Y12 zero    Y13 least    Y14 most

#define SUM(at, acc) VFMADD231PD at(BX), Y8, acc
#define MAX(at, acc) VMULPD at(BX), Y8, Y9; VMAXPD Y9, acc, acc

#define CLEAR(at, acc) VXORPD acc, acc, acc

// FINISH stores four sums, scales them, and widens the range. Where a factor is
// 0 the comparison makes a NaN, which VMINPD passes over.
#define FINISH(at, acc) \
	VMOVUPD acc, at(DI)(AX*1) \
	VMOVUPD at(R10)(AX*1), Y9 \
	VMULPD  Y9, acc, acc      \
	VMOVUPD acc, at(SI)(AX*1) \
	VMAXPD  acc, Y14, Y14     \
	VCMPPD  $0, Y12, Y9, Y9   \
	VORPD   Y9, acc, acc      \
	VMINPD  Y13, acc, Y13

#define EACH4(OP) OP(0, Y0)
#define EACH16(OP) OP(0, Y0); OP(32, Y1); OP(64, Y2); OP(96, Y3)
#define EACH32(OP) EACH16(OP); OP(128, Y4); OP(160, Y5); OP(192, Y6); OP(224, Y7)

// STRIPS takes strips of the given size in bytes for as long as they fit.
#define STRIPS(size, EACH, TERM, strip, row, next) \
strip:                          \
	LEAQ         size(AX), DX   \
	CMPQ         DX, R12        \
	JA           next           \
	EACH(CLEAR)                 \
	LEAQ         (R9)(AX*1), BX \
	XORL         CX, CX         \
row:                            \
	VBROADCASTSD (R8)(CX*8), Y8 \
	EACH(TERM)                  \
	ADDQ         R12, BX        \
	INCQ         CX             \
	CMPQ         CX, R11        \
	JB           row            \
	EACH(FINISH)                \
	MOVQ         DX, AX         \
	JMP          strip          \
next:

// PRODUCT leaves least in X13 and most in X14.
#define PRODUCT(TERM) \
	SHLQ         $3, R12                      \
	XORL         AX, AX                       \
	VXORPD       Y12, Y12, Y12                \
	VBROADCASTSD infinity<>(SB), Y13          \
	VXORPD       Y14, Y14, Y14                \
	STRIPS(256, EACH32, TERM, s32, r32, e32)  \
	STRIPS(128, EACH16, TERM, s16, r16, e16)  \
	STRIPS(32, EACH4, TERM, s4, r4, e4)       \
	CMPQ         AX, R12                      \
	JE           done                         \
	LEAQ         -32(R12), AX                 \
	JMP          s4                           \
done:                                         \
	VEXTRACTF128 $1, Y13, X0                  \
	VEXTRACTF128 $1, Y14, X1                  \
	VMINPD       X0, X13, X13                 \
	VMAXPD       X1, X14, X14                 \
	VPERMILPD    $1, X13, X0                  \
	VPERMILPD    $1, X14, X1                  \
	VMINSD       X0, X13, X13                 \
	VMAXSD       X1, X14, X14                 \
	VZEROUPPER

// func sumProductAVX2(sums, out, v, m, factor *float64, rows, width int) (least, most float64)
TEXT ·sumProductAVX2(SB), NOSPLIT, $0-72
	MOVQ  sums+0(FP), DI
	MOVQ  out+8(FP), SI
	MOVQ  v+16(FP), R8
	MOVQ  m+24(FP), R9
	MOVQ  factor+32(FP), R10
	MOVQ  rows+40(FP), R11
	MOVQ  width+48(FP), R12
	PRODUCT(SUM)
	MOVSD X13, least+56(FP)
	MOVSD X14, most+64(FP)
	RET

// func maxProductAVX2(sums, out, v, m, factor *float64, rows, width int) (least, most float64)
TEXT ·maxProductAVX2(SB), NOSPLIT, $0-72
	MOVQ  sums+0(FP), DI
	MOVQ  out+8(FP), SI
	MOVQ  v+16(FP), R8
	MOVQ  m+24(FP), R9
	MOVQ  factor+32(FP), R10
	MOVQ  rows+40(FP), R11
	MOVQ  width+48(FP), R12
	PRODUCT(MAX)
	MOVSD X13, least+56(FP)
	MOVSD X14, most+64(FP)
	RET

// func divideAVX2(out, a, b *float64, n int, floor float64)
TEXT ·divideAVX2(SB), NOSPLIT, $0-40
	MOVQ         out+0(FP), DI
	MOVQ         a+8(FP), SI
	MOVQ         b+16(FP), DX
	MOVQ         n+24(FP), CX
	VBROADCASTSD floor+32(FP), Y2
	SUBQ         $4, CX
	XORL         AX, AX

loop:
	CMPQ    AX, CX
	CMOVQGT CX, AX
	VMOVUPD (SI)(AX*8), Y0
	VMOVUPD (DX)(AX*8), Y1
	VDIVPD  Y1, Y0, Y0
	VCMPPD  $13, Y2, Y1, Y1 // b >= floor
	VANDPD  Y1, Y0, Y0
	VMOVUPD Y0, (DI)(AX*8)
	LEAQ    4(AX), AX
	JLT     loop
	VZEROUPPER
	RET

// func addAVX2(total, v *float64, n int)
TEXT ·addAVX2(SB), NOSPLIT, $0-24
	MOVQ total+0(FP), DI
	MOVQ v+8(FP), SI
	MOVQ n+16(FP), CX
	SUBQ $4, CX
	XORL AX, AX

	// The last vector is summed first, so that its overlap is not added twice.
	VMOVUPD (DI)(CX*8), Y1
	VADDPD  (SI)(CX*8), Y1, Y1
	JMP     test

loop:
	VMOVUPD (DI)(AX*8), Y0
	VADDPD  (SI)(AX*8), Y0, Y0
	VMOVUPD Y0, (DI)(AX*8)
	ADDQ    $4, AX

test:
	CMPQ    AX, CX
	JLT     loop
	VMOVUPD Y1, (DI)(CX*8)
	VZEROUPPER
	RET

// func findProductAVX2(a, b *float64, n int, want float64) int
//
// It searches everything, backwards: that costs less than a mispredicted exit.
TEXT ·findProductAVX2(SB), NOSPLIT, $0-40
	MOVQ         a+0(FP), SI
	MOVQ         b+8(FP), DI
	MOVQ         n+16(FP), CX
	VBROADCASTSD want+24(FP), Y2
	XORL         AX, AX
	XORL         R8, R8

loop:
	SUBQ      $4, CX
	CMOVQLT   R8, CX
	VMOVUPD   (SI)(CX*8), Y0
	VMULPD    (DI)(CX*8), Y0, Y0
	VCMPPD    $0, Y2, Y0, Y0
	VMOVMSKPD Y0, DX
	TZCNTL    DX, BX
	ADDQ      CX, BX
	TESTL     DX, DX
	CMOVQNE   BX, AX
	TESTQ     CX, CX
	JNE       loop
	VZEROUPPER
	MOVQ      AX, ret+32(FP)
	RET
