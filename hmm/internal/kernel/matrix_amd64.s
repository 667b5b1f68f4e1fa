//go:build !purego

// The twins of the loops in matrix.go, for AVX2 with FMA.

#include "go_asm.h"
#include "textflag.h"

// The two semirings share one body, RECURRENCE. It keeps the sums of a strip in
// Y0 to Y7 while it runs down the rows. A narrow strip sums odd and even rows
// apart, to hide the latency of each addition.
//
//	R13 the Recurrence   R14 the step   R12 bytes in a row   R15 Floors
//	DI Sums[t]   R8 Out[t]   SI Out[t+1]   R10 the row of Factors
//	R9 the strip   AX its offset in a row   BX its cells
//	CX the next number of Out[t]   R11 the end of those
//	Y11 all ones if AllowZero   Y12 the semiring's zero   Y13 failed lanes   Y14 1

#define SUM_TERM(cell, x, acc) VFMADD231PD cell, x, acc

// The addition is done as cell × 1 + x, so that it leaves the adders to VMAXPD.
#define MAX_TERM(cell, x, acc) VMOVAPD x, Y9; VFMADD231PD cell, Y14, Y9; VMAXPD Y9, acc, acc

// Adding Y11 to the bits of 0 makes a NaN, which is not under any floor.
#define SUM_CHECK(at, acc) VPADDQ Y11, acc, Y9; VCMPPD $1, at(R15)(AX*1), Y9, Y9; VORPD Y9, Y13, Y13
#define MAX_CHECK(at, acc)

#define FINISH(TIMES, CHECK, at, acc) \
	TIMES   at(R10)(AX*1), acc, Y8 \
	VMOVUPD Y8, at(SI)(AX*1)       \
	VMOVUPD acc, at(DI)(AX*1)      \
	CHECK(at, acc)

#define FINISH16(TIMES, CHECK, at, a, b, c, d) \
	FINISH(TIMES, CHECK, at, a); FINISH(TIMES, CHECK, (at+32), b); FINISH(TIMES, CHECK, (at+64), c); FINISH(TIMES, CHECK, (at+96), d)

#define CLEAR(a, b, c, d) VMOVAPD Y12, a; VMOVAPD Y12, b; VMOVAPD Y12, c; VMOVAPD Y12, d
#define TERMS(TERM, at, a, b, c, d) TERM(at(BX), Y8, a); TERM((at+32)(BX), Y8, b); TERM((at+64)(BX), Y8, c); TERM((at+96)(BX), Y8, d)
#define ROW4(TERM, k, acc) VBROADCASTSD (8*k)(CX), Y8; TERM((32*k)(BX), Y8, acc)
#define ROW16(TERM, k, a, b, c, d) VBROADCASTSD (8*k)(CX), Y8; TERMS(TERM, (128*k), a, b, c, d)
#define ROW32(TERM, k) VBROADCASTSD (8*k)(CX), Y8; TERMS(TERM, (256*k), Y0, Y1, Y2, Y3); TERMS(TERM, (256*k+128), Y4, Y5, Y6, Y7)
#define NEXT(rows, width, loop) ADDQ $(8*rows*width), BX; ADDQ $(8*rows), CX; CMPQ CX, R11; JB loop

#define PICK \
	MOVQ  Recurrence_Picks(R13), R10 \
	MOVL  (R10)(R14*4), R10          \
	IMULQ R12, R10                   \
	ADDQ  Recurrence_Factors(R13), R10

#define ADVANCE(loop) \
	VTESTPD Y13, Y13                 \
	JNE     done                     \
	MOVQ    SI, R8                   \
	ADDQ    R12, SI                  \
	ADDQ    R12, DI                  \
	INCQ    R14                      \
	CMPQ    R14, (Recurrence_Picks+8)(R13) \
	JB      loop

// A matrix of four columns takes the second loop, which keeps Out[t] in Y8: the
// way through memory would take longer than the arithmetic.
#define RECURRENCE(PLUS, TIMES, TERM, CHECK) \
	MOVQ         Recurrence_Matrix(R13), DX     \
	MOVQ         Recurrence_Sums(R13), DI       \
	MOVQ         Recurrence_Out(R13), R8        \
	MOVQ         Recurrence_Floors(R13), R15    \
	MOVBQZX      Recurrence_AllowZero(R13), AX  \
	NEGQ         AX                             \
	VMOVQ        AX, X11                        \
	VPBROADCASTQ X11, Y11                       \
	VBROADCASTSD Matrix_zero(DX), Y12           \
	VXORPD       Y13, Y13, Y13                  \
	MOVQ         Matrix_width(DX), R12          \
	SHLQ         $3, R12                        \
	LEAQ         (R8)(R12*1), SI                \
	XORL         R14, R14                       \
	CMPQ         R12, $32                       \
	JEQ          four                           \
step:                                           \
	PICK                                        \
	TESTB        $1, R14                        \
	CMOVQEQ      Matrix_strips(DX), R9          \
strip:                                          \
	MOVQ         strip_cells(R9), BX            \
	MOVQ         strip_left(R9), AX             \
	SHLQ         $3, AX                         \
	MOVQ         strip_firstRow(R9), CX         \
	MOVQ         strip_endRow(R9), R11          \
	LEAQ         (R8)(CX*8), CX                 \
	LEAQ         (R8)(R11*8), R11               \
	CLEAR(Y0, Y1, Y2, Y3)                       \
	CLEAR(Y4, Y5, Y6, Y7)                       \
	CMPQ         strip_width(R9), $16           \
	JA           rows32                         \
	JB           rows4                          \
rows16:                                         \
	ROW16(TERM, 0, Y0, Y1, Y2, Y3)              \
	ROW16(TERM, 1, Y4, Y5, Y6, Y7)              \
	ROW16(TERM, 2, Y0, Y1, Y2, Y3)              \
	ROW16(TERM, 3, Y4, Y5, Y6, Y7)              \
	NEXT(4, 16, rows16)                         \
	PLUS Y4, Y0, Y0; PLUS Y5, Y1, Y1; PLUS Y6, Y2, Y2; PLUS Y7, Y3, Y3 \
	FINISH16(TIMES, CHECK, 0, Y0, Y1, Y2, Y3)   \
stripped:                                       \
	ADDQ         $strip__size, R9               \
	CMPB         (strip_last-strip__size)(R9), $0 \
	JEQ          strip                          \
	ADVANCE(step)                               \
	JMP          done                           \
rows32:                                         \
	ROW32(TERM, 0)                              \
	ROW32(TERM, 1)                              \
	NEXT(2, 32, rows32)                         \
	FINISH16(TIMES, CHECK, 0, Y0, Y1, Y2, Y3)   \
	FINISH16(TIMES, CHECK, 128, Y4, Y5, Y6, Y7) \
	JMP          stripped                       \
rows4:                                          \
	ROW4(TERM, 0, Y0); ROW4(TERM, 1, Y1); ROW4(TERM, 2, Y2); ROW4(TERM, 3, Y3) \
	NEXT(4, 4, rows4)                           \
	PLUS Y1, Y0, Y0; PLUS Y3, Y2, Y2; PLUS Y2, Y0, Y0 \
	FINISH(TIMES, CHECK, 0, Y0)                 \
	JMP          stripped                       \
four:                                           \
	MOVQ         Matrix_strips(DX), R9          \
	MOVQ         strip_cells(R9), BX            \
	VMOVUPD      (R8), Y8                       \
	XORL         AX, AX                         \
step4:                                          \
	PICK                                        \
	VINSERTF128  $1, X8, Y8, Y1                 \
	VPERM2F128   $0x11, Y8, Y8, Y3              \
	VUNPCKLPD    Y1, Y1, Y0                     \
	VUNPCKHPD    Y1, Y1, Y1                     \
	VUNPCKLPD    Y3, Y3, Y2                     \
	VUNPCKHPD    Y3, Y3, Y3                     \
	TIMES        (BX), Y0, Y0                   \
	TIMES        32(BX), Y1, Y1                 \
	TERM(64(BX), Y2, Y0)                        \
	TERM(96(BX), Y3, Y1)                        \
	PLUS         Y1, Y0, Y0                     \
	FINISH(TIMES, CHECK, 0, Y0)                 \
	ADVANCE(step4)                              \
done:                                           \
	VZEROUPPER

// func sumProductAVX2(r *Recurrence) (steps int)
TEXT ·sumProductAVX2(SB), NOSPLIT, $0-16
	MOVQ r+0(FP), R13
	RECURRENCE(VADDPD, VMULPD, SUM_TERM, SUM_CHECK)
	MOVQ R14, steps+8(FP)
	RET

// func maxPlusAVX2(r *Recurrence) (steps int)
TEXT ·maxPlusAVX2(SB), NOSPLIT, $0-16
	MOVQ         r+0(FP), R13
	MOVQ         $(1023<<52), AX
	VMOVQ        AX, X14
	VPBROADCASTQ X14, Y14
	RECURRENCE(VMAXPD, VADDPD, MAX_TERM, MAX_CHECK)
	MOVQ R14, steps+8(FP)
	RET

// func backtraceAVX2(b *Backtrace, from, steps, chains int)
//
// It searches a whole row, backwards: that costs less than a mispredicted exit.
//
//	R8 t of the first chain   R9 steps left   R10 t   R11 chains left
//	SI Out[t]   DI column j   Y2 Sums[t][j]   CX k    AX the first match so far
TEXT ·backtraceAVX2(SB), NOSPLIT, $0-32
	MOVQ b+0(FP), R13
	MOVQ from+8(FP), R8
	MOVQ steps+16(FP), R9
	MOVQ Backtrace_Path(R13), R14
	MOVQ Backtrace_Width(R13), R12
	SHLQ $3, R12

step:
	DECQ R8
	MOVQ R8, R10
	MOVQ chains+24(FP), R11

chain:
	MOVL         4(R14)(R10*4), DI
	MOVQ         R10, SI
	IMULQ        R12, SI
	LEAQ         (SI)(DI*8), AX
	ADDQ         Backtrace_Sums(R13), AX
	VBROADCASTSD (AX), Y2
	ADDQ         Backtrace_Out(R13), SI
	IMULQ        R12, DI
	ADDQ         Backtrace_Columns(R13), DI
	MOVQ         Backtrace_Width(R13), CX
	XORL         AX, AX

search:
	VMOVUPD   -32(SI)(CX*8), Y0
	VADDPD    -32(DI)(CX*8), Y0, Y0
	VCMPPD    $0, Y2, Y0, Y0
	VMOVMSKPD Y0, DX
	TZCNTL    DX, DX           // sets the carry if there is no match
	LEAQ      -4(CX)(DX*1), DX
	CMOVQCC   DX, AX
	SUBQ      $4, CX
	JNE       search
	MOVL      AX, (R14)(R10*4)
	SUBQ      steps+16(FP), R10
	DECQ      R11
	JNE       chain
	DECQ      R9
	JNE       step
	VZEROUPPER
	RET

// func addOuterAVX2(total, a, lastB *float64, width, rows int)
//
// It keeps a tile of total, four rows by eight or four columns, in Y0 to Y7.
//
//	R8, R9 the offsets of the tile's first row and column   R12 bytes in a row
//	DI its first row in total   R10 its third   SI in a   BX in b   CX rows left
#define TILE(OP, at, a, b, c, d) OP(at(DI), a); OP(at(DI)(R12*1), b); OP(at(R10), c); OP(at(R10)(R12*1), d)
#define LOAD(cell, acc) VMOVUPD cell, acc
#define STORE(cell, acc) VMOVUPD acc, cell
#define OUTER4(at, acc) VBROADCASTSD at(SI), Y10; VFMADD231PD Y8, Y10, acc
#define OUTER8(at, left, right) OUTER4(at, left); VFMADD231PD Y9, Y10, right
#define NEXT_ROW(loop) ADDQ R12, SI; SUBQ R12, BX; DECQ CX; JNE loop

TEXT ·addOuterAVX2(SB), NOSPLIT, $0-40
	MOVQ width+24(FP), R12
	SHLQ $3, R12
	XORL R8, R8
	MOVQ total+0(FP), R11

band:
	XORL R9, R9

tile:
	LEAQ (R11)(R9*1), DI
	LEAQ (DI)(R12*2), R10
	MOVQ a+8(FP), SI
	ADDQ R8, SI
	MOVQ lastB+16(FP), BX
	ADDQ R9, BX
	MOVQ rows+32(FP), CX
	TILE(LOAD, 0, Y0, Y1, Y2, Y3)
	ADDQ $64, R9
	CMPQ R9, R12
	JA   narrow
	TILE(LOAD, 32, Y4, Y5, Y6, Y7)

broad:
	VMOVUPD (BX), Y8
	VMOVUPD 32(BX), Y9
	OUTER8(0, Y0, Y4); OUTER8(8, Y1, Y5); OUTER8(16, Y2, Y6); OUTER8(24, Y3, Y7)
	NEXT_ROW(broad)
	TILE(STORE, 32, Y4, Y5, Y6, Y7)
	JMP     store

narrow:
	VMOVUPD (BX), Y8
	OUTER4(0, Y0); OUTER4(8, Y1); OUTER4(16, Y2); OUTER4(24, Y3)
	NEXT_ROW(narrow)

store:
	TILE(STORE, 0, Y0, Y1, Y2, Y3)
	CMPQ R9, R12
	JB   tile
	LEAQ (R11)(R12*4), R11
	ADDQ $32, R8
	CMPQ R8, R12
	JB   band
	VZEROUPPER
	RET
