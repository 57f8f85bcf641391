#include "textflag.h"

// A row is a 16-bit lane, so a sideways step shifts within lanes and a
// vertical step moves the lanes themselves. AX points at the open sets.

#define ROW_UP(from, to, tmp) \
	VPERM2I128 $0x81, from, from, tmp; \
	VPALIGNR   $2, from, tmp, to

#define ROW_DOWN(from, to, tmp) \
	VPERM2I128 $0x08, from, from, tmp; \
	VPALIGNR   $14, tmp, from, to

// LEAVE steps the frontier Y0 along the lines that lean right and left.
#define LEAVE(right, left, to, tmp) \
	VPAND  right(AX), Y0, to; \
	VPAND  left(AX), Y0, tmp; \
	VPSLLW $1, to, to; \
	VPSRLW $1, tmp, tmp; \
	VPOR   tmp, to, to

// ARRIVE finds the points whose right- or left-leaning line ends in from.
#define ARRIVE(from, right, left, to, tmp) \
	VPSRLW $1, from, to; \
	VPSLLW $1, from, tmp; \
	VPAND  right(AX), to, to; \
	VPAND  left(AX), tmp, tmp; \
	VPOR   tmp, to, to

// func spreadAVX2(open *[8]Set, bouncy *Set, r *Reach)
TEXT ·spreadAVX2(SB), NOSPLIT, $0-24
	MOVQ    open+0(FP), AX
	MOVQ    bouncy+8(FP), BX
	MOVQ    r+16(FP), DI
	VMOVDQU (BX), Y3    // points to flood through
	VMOVDQU 224(DI), Y0 // frontier
	VMOVDQA Y0, Y1      // all seen
	VMOVDQA Y0, Y2      // this ring
	MOVQ    $7, CX

step:
	LEAVE(32, 224, Y4, Y7)
	LEAVE(96, 160, Y5, Y8)
	LEAVE(64, 192, Y6, Y9)
	VPAND  (AX), Y0, Y7
	VPAND  128(AX), Y0, Y8
	VPOR   Y7, Y4, Y4
	VPOR   Y8, Y5, Y5
	ROW_UP(Y4, Y4, Y7)
	ROW_DOWN(Y5, Y5, Y8)
	VPOR   Y6, Y4, Y4
	VPOR   Y5, Y4, Y4
	VPANDN Y4, Y1, Y4
	VPOR   Y4, Y1, Y1
	VPOR   Y4, Y2, Y2
	VPAND  Y4, Y3, Y0
	VPTEST Y0, Y0
	JNZ    step

	VMOVDQU  Y2, (DI)
	ADDQ     $32, DI
	VPANDN   Y2, Y3, Y0
	VPXOR    Y2, Y2, Y2
	DECQ     CX
	JZ       done
	CMPQ     CX, $1
	JNE      step
	VPCMPEQB Y3, Y3, Y3
	JMP      step

done:
	VMOVDQU Y1, (DI)
	VZEROUPPER
	RET

// func gatherAVX2(open *[8]Set, bouncy, zone *Set)
TEXT ·gatherAVX2(SB), NOSPLIT, $0-24
	MOVQ    open+0(FP), AX
	MOVQ    bouncy+8(FP), BX
	MOVQ    zone+16(FP), DI
	VMOVDQU (DI), Y0 // frontier
	VMOVDQA Y0, Y1   // zone

step:
	ROW_DOWN(Y0, Y2, Y7)
	ROW_UP(Y0, Y3, Y8)
	ARRIVE(Y0, 64, 192, Y6, Y9)
	ARRIVE(Y2, 32, 224, Y4, Y7)
	ARRIVE(Y3, 96, 160, Y5, Y8)
	VPAND  (AX), Y2, Y2
	VPAND  128(AX), Y3, Y3
	VPOR   Y2, Y6, Y6
	VPOR   Y3, Y6, Y6
	VPOR   Y5, Y4, Y4
	VPOR   Y6, Y4, Y4
	VPANDN Y4, Y1, Y4
	VPOR   Y4, Y1, Y1
	VPAND  (BX), Y4, Y0
	VPTEST Y0, Y0
	JNZ    step

	VMOVDQU Y1, (DI)
	VZEROUPPER
	RET
