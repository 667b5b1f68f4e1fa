//go:build !purego

#include "go_asm.h"
#include "textflag.h"

// func extend(l *Lattice, s *Step, lo, hi int) (end int, most float64, ok bool)
//
// It needs only SSE2. It gains on extendGo by checking no bounds and keeping
// everything in registers, which matters for columns of two or three nodes.
//
//	SI Nodes   DI Weight   R8 Back   R9 hi   R10 bytes in a row of arcs
//	R11 the candidate      R12 the next new node      R14 PrevMask
//	CX the source          BX its arc                 DX the new node's Prev
//	X0 the new weight      R13 its Back               X2 the emission
//	X3 most    X4 least    X5 the greatest top byte of any term
TEXT ·extend(SB), NOSPLIT, $0-49
	MOVQ   l+0(FP), AX
	MOVQ   s+8(FP), R15
	MOVQ   hi+24(FP), R9
	MOVQ   Lattice_Nodes(AX), SI
	MOVQ   Lattice_Weight(AX), DI
	MOVQ   Lattice_Back(AX), R8
	MOVL   Lattice_PrevMask(AX), R14
	MOVQ   Step_Width(R15), R10
	SHLQ   $3, R10
	XORL   R11, R11
	MOVQ   R9, R12
	MOVQ   $(1023<<52), BX
	MOVQ   BX, X2
	MOVAPS X2, X4
	XORPS  X3, X3
	XORPS  X5, X5

// COLUMN makes the new nodes. COMBINE takes the term X1 into X0.
#define COLUMN(COMBINE, candidate, emitted, node, source, store) \
candidate:                         \
	MOVQ   Step_Emit(R15), AX      \
	TESTQ  AX, AX                  \
	JEQ    emitted                 \
	MOVSD  (AX)(R11*8), X2         \
emitted:                           \
	MOVQ   Step_Arcs(R15), BX      \
	LEAQ   (BX)(R11*8), BX         \
	MOVQ   lo+16(FP), CX           \
	MOVL   Node_State(SI)(CX*8), AX \
	ANDL   R14, AX                 \
node:                              \
	MOVL   AX, DX                  \
	MOVL   CX, R13                 \
	MOVSD  (DI)(CX*8), X0          \
	MULSD  (BX), X0                \
	PMAXUB X0, X5                  \
source:                            \
	ADDQ   R10, BX                 \
	INCQ   CX                      \
	CMPQ   CX, R9                  \
	JEQ    store                   \
	MOVL   Node_State(SI)(CX*8), AX \
	ANDL   R14, AX                 \
	CMPL   AX, DX                  \
	JNE    store                   \
	MOVSD  (DI)(CX*8), X1          \
	MULSD  (BX), X1                \
	PMAXUB X1, X5                  \
	COMBINE                        \
	JMP    source                  \
store:                             \
	MULSD  X2, X0                  \
	MAXSD  X0, X3                  \
	MINSD  X0, X4                  \
	PMAXUB X0, X5                  \
	MOVSD  X0, (DI)(R12*8)         \
	MOVL   R13, (R8)(R12*4)        \
	MOVQ   R11, R13                \
	SHLQ   $32, R13                \
	ORQ    DX, R13                 \
	MOVQ   R13, (SI)(R12*8)        \
	INCQ   R12                     \
	CMPQ   CX, R9                  \
	JB     node                    \
	INCQ   R11                     \
	CMPQ   R11, Step_Width(R15)    \
	JB     candidate

#define SUM ADDSD X1, X0
#define MAX UCOMISD X0, X1; CMOVLHI CX, R13; MAXSD X1, X0

	CMPB Lattice_Max(AX), $0
	JNE  c2
	COLUMN(SUM, c1, e1, n1, k1, s1)
	JMP  check
	COLUMN(MAX, c2, e2, n2, k2, s2)

check:
	MOVSD X3, most+40(FP)
	MOVB  $0, ok+48(FP)
	MOVQ  X5, AX
	SHRQ  $56, AX
	CMPL  AX, $0x7f
	JCC   done
	MOVQ  X3, R10
	MOVQ  $((1023+const_hugeExp)<<52), AX
	CMPQ  R10, AX
	JHI   done
	MOVQ  l+0(FP), AX
	MULSD Lattice_Beam(AX), X3
	MOVQ  X3, R10
	MAXSD X3, X4
	MOVQ  X4, BX
	MOVQ  $((1023-const_tinyExp)<<52), AX
	CMPQ  BX, AX
	JCS   done
	MOVB  $1, ok+48(FP)
	TESTQ R10, R10
	JEQ   done

	// Copy each node down, and move on past it only if it is kept.
prune:
	MOVQ (SI)(CX*8), AX
	MOVL (R8)(CX*4), BX
	MOVQ (DI)(CX*8), DX
	MOVQ AX, (SI)(R9*8)
	MOVL BX, (R8)(R9*4)
	MOVQ DX, (DI)(R9*8)
	CMPQ DX, R10
	SBBQ $-1, R9
	INCQ CX
	CMPQ CX, R12
	JB   prune
	MOVQ R9, R12

done:
	MOVQ R12, end+32(FP)
	RET
