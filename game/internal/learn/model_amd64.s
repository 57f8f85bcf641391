#include "textflag.h"

#define EIGHT(offset, reg) \
	VMULPS  offset(SI), Y0, reg; \
	VADDPS  offset(DI), reg, reg; \
	VMOVUPS reg, offset(DI)

// func addScaledAVX2(to, from []float32, scale float32)
TEXT ·addScaledAVX2(SB), NOSPLIT, $0-52
	MOVQ         to_base+0(FP), DI
	MOVQ         to_len+8(FP), CX
	MOVQ         from_base+24(FP), SI
	VBROADCASTSS scale+48(FP), Y0

loop:
	EIGHT(0, Y1)
	EIGHT(32, Y2)
	EIGHT(64, Y3)
	EIGHT(96, Y4)
	ADDQ $128, SI
	ADDQ $128, DI
	SUBQ $32, CX
	JG   loop
	VZEROUPPER
	RET
