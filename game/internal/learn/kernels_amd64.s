#include "textflag.h"

// Both kernels take 32 columns at a time, which stay in Y0 to Y3.

#define ARGUMENTS \
	MOVQ vector_base+0(FP), DI; \
	MOVQ vector_len+8(FP), BX; \
	MOVQ rows_base+24(FP), SI; \
	MOVQ terms_base+48(FP), R8; \
	MOVQ terms_len+56(FP), R9; \
	LEAQ (BX*4), DX

#define LOAD \
	VMOVUPS (DI), Y0; \
	VMOVUPS 32(DI), Y1; \
	VMOVUPS 64(DI), Y2; \
	VMOVUPS 96(DI), Y3; \
	XORQ    CX, CX

// TERM points AX at the row of term CX, and fills Y4 with its scale.
#define TERM \
	MOVLQZX      (R8)(CX*8), AX; \
	VBROADCASTSS 4(R8)(CX*8), Y4; \
	IMULQ        DX, AX; \
	ADDQ         SI, AX; \
	INCQ         CX

#define NEXT ADDQ $128, DI; ADDQ $128, SI; SUBQ $32, BX

#define GATHER(offset, sum, tmp) VMULPS offset(AX), Y4, tmp; VADDPS tmp, sum, sum
#define SCATTER(offset, from, tmp) VMULPS from, Y4, tmp; VADDPS offset(AX), tmp, tmp; VMOVUPS tmp, offset(AX)

// func gatherAVX2(vector, rows []float32, terms []term)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-72
	ARGUMENTS

columns:
	LOAD

row:
	TERM
	GATHER(0, Y0, Y5)
	GATHER(32, Y1, Y6)
	GATHER(64, Y2, Y7)
	GATHER(96, Y3, Y8)
	CMPQ    CX, R9
	JLT     row
	VMOVUPS Y0, (DI)
	VMOVUPS Y1, 32(DI)
	VMOVUPS Y2, 64(DI)
	VMOVUPS Y3, 96(DI)
	NEXT
	JG      columns
	VZEROUPPER
	RET

// func scatterAVX2(vector, rows []float32, terms []term)
TEXT ·scatterAVX2(SB), NOSPLIT, $0-72
	ARGUMENTS

columns:
	LOAD

row:
	TERM
	SCATTER(0, Y0, Y5)
	SCATTER(32, Y1, Y6)
	SCATTER(64, Y2, Y7)
	SCATTER(96, Y3, Y8)
	CMPQ CX, R9
	JLT  row
	NEXT
	JG   columns
	VZEROUPPER
	RET
