//go:build !purego

// The twins of the kernels in kernel.go, for AVX2 with FMA. Each takes at least
// four numbers. Where the count is not a multiple of four, the last vector
// overlaps the one before it.

#include "go_asm.h"
#include "textflag.h"

DATA infinity<>+0(SB)/8, $0x7ff0000000000000
GLOBL infinity<>(SB), RODATA|NOPTR, $8

// The two products share one body. A step takes the matrix in strips of 32, 16
// or 4 columns, and keeps a strip's sums in Y0 to Y7 while it runs down the
// rows. A narrow strip sums odd and even rows apart, to hide their latency.
//
//	R13 the stretch   R14 steps taken   R12 bytes in a row   R11 rows
//	DI sums           SI out            R8 the vector        R10 factors
//	AX the strip's offset in a row      BX the strip in row CX
//	Y10, Y11 the floors   Y12 zero      Y13 least            Y14 most

#define SUM(at, acc) VFMADD231PD at(BX), Y8, acc
#define MAX(at, acc) VMULPD at(BX), Y8, Y9; VMAXPD Y9, acc, acc

#define CLEAR(at, acc) VXORPD acc, acc, acc

// FINISH stores four sums, scales them, and widens the range. Where a factor is
// 0 the comparison makes a NaN, which VMINPD passes over.
#define FINISH(at, acc) \
	VMOVUPD at(R10)(AX*1), Y9  \
	VMULPD  Y9, acc, Y8        \
	VMOVUPD Y8, at(SI)(AX*1)   \
	VMOVUPD acc, at(DI)(AX*1)  \
	VMAXPD  Y8, Y14, Y14       \
	VCMPPD  $0, Y12, Y9, Y9    \
	VORPD   Y9, Y8, Y8         \
	VMINPD  Y13, Y8, Y13

#define EVEN4(OP) OP(0, Y0)
#define ODD4(OP) OP(0, Y4)
#define JOIN4(OP) OP Y4, Y0, Y0
#define EVEN16(OP) OP(0, Y0); OP(32, Y1); OP(64, Y2); OP(96, Y3)
#define ODD16(OP) OP(0, Y4); OP(32, Y5); OP(64, Y6); OP(96, Y7)
#define JOIN16(OP) OP Y4, Y0, Y0; OP Y5, Y1, Y1; OP Y6, Y2, Y2; OP Y7, Y3, Y3
#define ALL32(OP) EVEN16(OP); OP(128, Y4); OP(160, Y5); OP(192, Y6); OP(224, Y7)
#define JOIN32(OP) NOP

#define ROW(EACH, TERM) \
	VBROADCASTSD (R8)(CX*8), Y8 \
	EACH(TERM)                  \
	ADDQ         R12, BX        \
	INCQ         CX             \
	CMPQ         CX, R11

// STRIPS takes strips of the given size in bytes for as long as they fit.
#define STRIPS(size, EVEN, ODD, JOIN, TERM, OP, strip, rows, finish, next) \
strip:                   \
	LEAQ size(AX), DX    \
	CMPQ DX, R12         \
	JA   next            \
	EVEN(CLEAR)          \
	ODD(CLEAR)           \
	LEAQ (R9)(AX*1), BX  \
	XORL CX, CX          \
rows:                    \
	ROW(EVEN, TERM)      \
	JAE  finish          \
	ROW(ODD, TERM)       \
	JB   rows            \
finish:                  \
	JOIN(OP)             \
	EVEN(FINISH)         \
	MOVQ DX, AX          \
	CMPQ AX, R12         \
	JB   strip           \
	JMP  stepped         \
next:

// PRODUCT leaves the steps taken in R14, least in X13 and most in X14.
#define PRODUCT(TERM, OP) \
	MOVQ         stretch_sums(R13), DI      \
	MOVQ         stretch_out(R13), SI       \
	MOVQ         stretch_v(R13), R8         \
	MOVQ         stretch_v+8(R13), R11      \
	MOVQ         stretch_m(R13), R9         \
	MOVQ         stretch_width(R13), R12    \
	VBROADCASTSD stretch_leastFloor(R13), Y10 \
	VBROADCASTSD stretch_mostFloor(R13), Y11  \
	SHLQ         $3, R12                    \
	XORL         R14, R14                   \
	VXORPD       Y12, Y12, Y12              \
step:                                       \
	MOVQ         stretch_picks(R13), R10    \
	MOVL         (R10)(R14*4), R10          \
	IMULQ        R12, R10                   \
	ADDQ         stretch_factors(R13), R10  \
	VBROADCASTSD infinity<>(SB), Y13        \
	VXORPD       Y14, Y14, Y14              \
	XORL         AX, AX                     \
	STRIPS(256, ALL32, ALL32, JOIN32, TERM, OP, s32, r32, f32, n32)  \
	STRIPS(128, EVEN16, ODD16, JOIN16, TERM, OP, s16, r16, f16, n16) \
	STRIPS(32, EVEN4, ODD4, JOIN4, TERM, OP, s4, r4, f4, n4)         \
	LEAQ         -32(R12), AX               \
	JMP          s4                         \
stepped:                                    \
	MOVQ         SI, R8                     \
	ADDQ         R12, SI                    \
	ADDQ         R12, DI                    \
	INCQ         R14                        \
	CMPQ         R14, stretch_picks+8(R13)  \
	JAE          done                       \
	VCMPPD       $1, Y10, Y13, Y0           \
	VTESTPD      Y0, Y0                     \
	JNE          done                       \
	VCMPPD       $13, Y11, Y14, Y0          \
	VTESTPD      Y0, Y0                     \
	JNE          step                       \
done:                                       \
	VEXTRACTF128 $1, Y13, X0                \
	VEXTRACTF128 $1, Y14, X1                \
	VMINPD       X0, X13, X13               \
	VMAXPD       X1, X14, X14               \
	VPERMILPD    $1, X13, X0                \
	VPERMILPD    $1, X14, X1                \
	VMINSD       X0, X13, X13               \
	VMAXSD       X1, X14, X14               \
	VZEROUPPER

// func sumProductAVX2(s *stretch) (steps int, least, most float64)
TEXT ·sumProductAVX2(SB), NOSPLIT, $0-32
	MOVQ  s+0(FP), R13
	PRODUCT(SUM, VADDPD)
	MOVQ  R14, steps+8(FP)
	MOVSD X13, least+16(FP)
	MOVSD X14, most+24(FP)
	RET

// func maxProductAVX2(s *stretch) (steps int, least, most float64)
TEXT ·maxProductAVX2(SB), NOSPLIT, $0-32
	MOVQ  s+0(FP), R13
	PRODUCT(MAX, VMAXPD)
	MOVQ  R14, steps+8(FP)
	MOVSD X13, least+16(FP)
	MOVSD X14, most+24(FP)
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

// func multiplyAVX2(out, a, b *float64, n int)
TEXT ·multiplyAVX2(SB), NOSPLIT, $0-32
	MOVQ out+0(FP), DI
	MOVQ a+8(FP), SI
	MOVQ b+16(FP), DX
	MOVQ n+24(FP), CX
	SUBQ $4, CX
	XORL AX, AX

loop:
	CMPQ    AX, CX
	CMOVQGT CX, AX
	VMOVUPD (SI)(AX*8), Y0
	VMULPD  (DX)(AX*8), Y0, Y0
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
