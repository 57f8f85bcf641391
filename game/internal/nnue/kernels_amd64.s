#include "textflag.h"

#define NARROW(op) op (AX), Y0, Y0; op 32(AX), Y1, Y1
#define WIDE(op) \
	NARROW(op); \
	op 64(AX), Y2, Y2; op 96(AX), Y3, Y3; op 128(AX), Y4, Y4; \
	op 160(AX), Y5, Y5; op 192(AX), Y6, Y6; op 224(AX), Y7, Y7

// ROWS applies block to the weight row of each feature in a list.
#define ROWS(list, length, block, loop, done) \
	MOVQ    length, CX; \
	TESTQ   CX, CX; \
	JZ      done; \
loop: \
	MOVWQZX -2(list)(CX*2), AX; \
	IMULQ   DX, AX; \
	ADDQ    SI, AX; \
	block; \
	DECQ    CX; \
	JNZ     loop; \
done:

// func accumulateAVX2(sums, weights []int16, on, off []Feature)
// The sums stay in registers, 128 at a time while that many remain, then 32.
TEXT ·accumulateAVX2(SB), NOSPLIT, $0-96
	MOVQ sums_base+0(FP), DI
	MOVQ sums_len+8(FP), BX
	MOVQ weights_base+24(FP), SI
	MOVQ on_base+48(FP), R8
	MOVQ on_len+56(FP), R9
	MOVQ off_base+72(FP), R10
	MOVQ off_len+80(FP), R11
	LEAQ (BX)(BX*1), DX

wide:
	CMPQ    BX, $128
	JLT     narrow
	VMOVDQU (DI), Y0
	VMOVDQU 32(DI), Y1
	VMOVDQU 64(DI), Y2
	VMOVDQU 96(DI), Y3
	VMOVDQU 128(DI), Y4
	VMOVDQU 160(DI), Y5
	VMOVDQU 192(DI), Y6
	VMOVDQU 224(DI), Y7
	ROWS(R8, R9, WIDE(VPADDW), wideOn, wideOnDone)
	ROWS(R10, R11, WIDE(VPSUBW), wideOff, wideOffDone)
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	VMOVDQU Y2, 64(DI)
	VMOVDQU Y3, 96(DI)
	VMOVDQU Y4, 128(DI)
	VMOVDQU Y5, 160(DI)
	VMOVDQU Y6, 192(DI)
	VMOVDQU Y7, 224(DI)
	ADDQ    $256, DI
	ADDQ    $256, SI
	SUBQ    $128, BX
	JMP     wide

narrow:
	TESTQ   BX, BX
	JZ      done
	VMOVDQU (DI), Y0
	VMOVDQU 32(DI), Y1
	ROWS(R8, R9, NARROW(VPADDW), narrowOn, narrowOnDone)
	ROWS(R10, R11, NARROW(VPSUBW), narrowOff, narrowOffDone)
	VMOVDQU Y0, (DI)
	VMOVDQU Y1, 32(DI)
	ADDQ    $64, DI
	ADDQ    $64, SI
	SUBQ    $32, BX
	JMP     narrow

done:
	VZEROUPPER
	RET

#define MULTIPLY(offset, sum, tmp) VPMADDWD offset(SI), Y4, tmp; VPADDD tmp, sum, sum

#define OUTPUT(offset, sum) \
	VPSRAD  $10, sum, sum; \
	VPMAXSD Y14, sum, sum; \
	VPMINSD Y13, sum, sum; \
	VPMULLD offset(DX), sum, sum

// DENSE clips BX sums at DI, multiplies them by the block at SI, and leaves that plus the 32 values at DX in Y0 to Y3.
#define DENSE \
	VPXOR        Y14, Y14, Y14; \
	MOVL         $256, AX; \
	VMOVD        AX, X13; \
	VPBROADCASTW X13, Y12; \
	VPBROADCASTD X13, Y13; \
	XORQ         CX, CX; \
clip: \
	VPMAXSW (DI)(CX*2), Y14, Y0; \
	VPMINSW Y12, Y0, Y0; \
	VMOVDQU Y0, (SP)(CX*2); \
	ADDQ    $16, CX; \
	CMPQ    CX, BX; \
	JLT     clip; \
	VMOVDQU (DX), Y0; \
	VMOVDQU 32(DX), Y1; \
	VMOVDQU 64(DX), Y2; \
	VMOVDQU 96(DX), Y3; \
	XORQ    CX, CX; \
pair: \
	VPBROADCASTD (SP)(CX*2), Y4; \
	MULTIPLY(0, Y0, Y5); \
	MULTIPLY(32, Y1, Y6); \
	MULTIPLY(64, Y2, Y7); \
	MULTIPLY(96, Y3, Y8); \
	ADDQ         $128, SI; \
	ADDQ         $2, CX; \
	CMPQ         CX, BX; \
	JLT          pair

// func denseAVX2(sums, weights []int16, out *[Hidden]int32)
TEXT ·denseAVX2(SB), NOSPLIT, $512-56
	MOVQ    sums_base+0(FP), DI
	MOVQ    sums_len+8(FP), BX
	MOVQ    weights_base+24(FP), SI
	MOVQ    out+48(FP), DX
	DENSE
	VMOVDQU Y0, (DX)
	VMOVDQU Y1, 32(DX)
	VMOVDQU Y2, 64(DX)
	VMOVDQU Y3, 96(DX)
	VZEROUPPER
	RET

// func forwardAVX2(sums, second []int16, head *Head) int32
TEXT ·forwardAVX2(SB), NOSPLIT, $512-60
	MOVQ         sums_base+0(FP), DI
	MOVQ         sums_len+8(FP), BX
	MOVQ         second_base+24(FP), SI
	MOVQ         head+48(FP), DX
	DENSE
	OUTPUT(128, Y0)
	OUTPUT(160, Y1)
	OUTPUT(192, Y2)
	OUTPUT(224, Y3)
	VPADDD       Y1, Y0, Y0
	VPADDD       Y3, Y2, Y2
	VPADDD       Y2, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPADDD       X1, X0, X0
	VPHADDD      X0, X0, X0
	VPHADDD      X0, X0, X0
	VMOVD        X0, AX
	MOVL         AX, ret+56(FP)
	VZEROUPPER
	RET
