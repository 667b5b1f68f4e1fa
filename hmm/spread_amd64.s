//go:build !purego

#include "go_asm.h"
#include "textflag.h"

#define LATTICE(field) (Decoder_lattice+field)(R15)
#define SEARCH(field) (Decoder_search+field)(R15)
#define STEP(field) (Decoder_step+field)(R15)

// func spread(d *Decoder, at, rows int) (end int, most float64, pruned bool)
//
// The twin of spreadGo. Nodes are counted from at.
//
//	SI nodes   DI weight   R8 back   R9 rows   R10 bytes in a row of arcs
//	R11 the candidate      R12 the next new node
//	CX the source          BX its arc          DX the State of its run
//	X0 the run's weight    R13 its link back   X2 the emission   X3 most
TEXT ·spread(SB), NOSPLIT, $0-41
	MOVQ  d+0(FP), R15
	MOVQ  at+8(FP), AX
	MOVQ  rows+16(FP), R9
	MOVQ  LATTICE(lattice_nodes), SI
	MOVQ  LATTICE(lattice_weight), DI
	MOVQ  LATTICE(lattice_back), R8
	LEAQ  (SI)(AX*8), SI
	LEAQ  (DI)(AX*8), DI
	LEAQ  (R8)(AX*4), R8
	MOVQ  STEP(Step_Width), R10
	SHLQ  $3, R10
	MOVL  SEARCH(search_prevMask), R14
	XORL  R11, R11
	MOVQ  R9, R12
	MOVSD $1.0, X2
	XORPS X3, X3

candidate:
	MOVQ  STEP(Step_Emit), AX
	TESTQ AX, AX
	JEQ   emitted
	MOVSD (AX)(R11*8), X2

emitted:
	MOVQ STEP(Step_Arcs), BX
	LEAQ (BX)(R11*8), BX
	XORL CX, CX
	MOVL Node_State(SI), AX
	ANDL R14, AX

run:
	MOVL  AX, DX
	MOVL  CX, R13
	MOVSD (DI)(CX*8), X0
	MULSD (BX), X0

source:
	ADDQ    R10, BX
	INCQ    CX
	CMPQ    CX, R9
	JEQ     node
	MOVL    Node_State(SI)(CX*8), AX
	ANDL    R14, AX
	CMPL    AX, DX
	JNE     node
	MOVSD   (DI)(CX*8), X1
	MULSD   (BX), X1
	CMPB    SEARCH(search_goal+goal_best), $0
	JEQ     sum
	UCOMISD X0, X1
	CMOVLHI CX, R13
	MAXSD   X1, X0
	JMP     source

sum:
	ADDSD X1, X0
	JMP   source

node:
	MULSD X2, X0
	MAXSD X0, X3
	MOVSD X0, (DI)(R12*8)
	MOVL  R13, (R8)(R12*4)
	MOVQ  R11, R13
	SHLQ  $32, R13
	ORQ   DX, R13
	MOVQ  R13, (SI)(R12*8) // one store, so that one load can follow it at once
	INCQ  R12
	CMPQ  CX, R9
	JB    run
	INCQ  R11
	CMPQ  R11, STEP(Step_Width)
	JB    candidate

	// Weights are compared by their bits, which sort as they do.
	MOVSD X3, most+32(FP)
	MOVB  $0, pruned+40(FP)
	MOVQ  X3, R10
	MOVQ  $((1023+const_highExp)<<52), AX
	CMPQ  R10, AX
	JHI   done
	MULSD SEARCH(search_beam), X3
	MOVQ  X3, R10
	MOVQ  $((1023-const_tinyExp)<<52), AX
	CMPQ  R10, AX
	JCS   done
	MOVB  $1, pruned+40(FP)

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
	ADDQ at+8(FP), R12
	MOVQ R12, end+24(FP)
	RET
