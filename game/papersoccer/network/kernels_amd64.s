#include "textflag.h"

// OCCUPIED marks in DX which of a sheet's four words are not empty.
#define OCCUPIED(sheet) \
	VPCMPEQQ  (32*sheet)(SI), Y1, Y0; \
	VMOVMSKPD Y0, AX; \
	SHLL      $(4*sheet), AX; \
	XORL      AX, DX

// func listBMI(from *sheets, numbers *numbering, to *featureList) int
// One loop runs over all words, because a loop for each would be mispredicted once for each.
TEXT ·listBMI(SB), NOSPLIT, $0-32
	MOVQ  from+0(FP), SI
	MOVQ  numbers+8(FP), R8
	MOVQ  to+16(FP), DI
	VPXOR Y1, Y1, Y1
	MOVL  $0xffffffff, DX
	OCCUPIED(0)
	OCCUPIED(1)
	OCCUPIED(2)
	OCCUPIED(3)
	OCCUPIED(4)
	OCCUPIED(5)
	OCCUPIED(6)
	OCCUPIED(7)
	VZEROUPPER
	XORL  CX, CX
	TESTL DX, DX
	JZ    done
	TZCNTL DX, R9          // the present word,
	MOVQ  (SI)(R9*8), BX   // and what is left of it
	BLSRL DX, DX           // the words after it

point:
	TZCNTL  DX, R10
	ANDL    $31, R10
	MOVQ    (SI)(R10*8), R11
	BLSRL   DX, R12
	MOVL    R9, R13
	SHLL    $6, R13
	TZCNTQ  BX, AX
	ADDL    R13, AX
	MOVWLZX (R8)(AX*2), AX
	MOVW    AX, (DI)(CX*2)
	INCL    CX
	BLSRQ   BX, BX
	MOVL    DX, AX
	ORQ     BX, AX
	JZ      done
	TESTQ   BX, BX
	CMOVQEQ R11, BX
	CMOVLEQ R10, R9
	CMOVLEQ R12, DX
	JMP     point

done:
	MOVQ CX, ret+24(FP)
	RET

// By a nibble, its bits that are set.
DATA bitCounts<>+0(SB)/8, $0x0302020102010100
DATA bitCounts<>+8(SB)/8, $0x0403030203020201
GLOBL bitCounts<>(SB), RODATA|NOPTR, $16

// By a point among 32, the byte that holds its bit.
DATA byteOfPoint<>+0(SB)/8, $0x0000000000000000
DATA byteOfPoint<>+8(SB)/8, $0x0101010101010101
DATA byteOfPoint<>+16(SB)/8, $0x0202020202020202
DATA byteOfPoint<>+24(SB)/8, $0x0303030303030303
GLOBL byteOfPoint<>(SB), RODATA|NOPTR, $32

#define SPLAT(value, x, y) MOVQ $value, AX; VMOVQ AX, x; VPBROADCASTQ x, y

// DIGIT doubles the ring numbers in Y0, and adds one binary digit of them from the stack.
#define DIGIT(offset) \
	VPBROADCASTD offset(SP)(CX*1), Y1; \
	VPSHUFB      Y9, Y1, Y1; \
	VPAND        Y10, Y1, Y1; \
	VPCMPEQB     Y10, Y1, Y1; \
	VPADDB       Y0, Y0, Y0; \
	VPSUBB       Y1, Y0, Y0

// RINGS stores the union of three rings on the stack.
#define RINGS(a, b, c, offset) \
	VMOVDQU (32*a)(SI), Y0; \
	VPOR    (32*b)(SI), Y0, Y0; \
	VPOR    (32*c)(SI), Y0, Y0; \
	VMOVDQU Y0, offset(SP)

// func numberPointsAVX2(reach *pitch.Reach, free *[256]uint8, first, to *pointNumbers)
TEXT ·numberPointsAVX2(SB), NOSPLIT, $96-32
	MOVQ reach+0(FP), SI
	MOVQ free+8(FP), BX
	MOVQ first+16(FP), DX
	MOVQ to+24(FP), DI
	RINGS(4, 5, 6, 0)
	RINGS(2, 3, 6, 32)
	RINGS(1, 3, 5, 64)
	VBROADCASTI128 bitCounts<>(SB), Y8
	VMOVDQU        byteOfPoint<>(SB), Y9
	SPLAT(0x8040201008040201, X10, Y10)
	SPLAT(0x0f0f0f0f0f0f0f0f, X11, Y11)
	SPLAT(0x0101010101010101, X12, Y12)
	XORL CX, CX

twoRows:
	VPXOR        Y0, Y0, Y0
	DIGIT(0)
	DIGIT(32)
	DIGIT(64)
	VPSLLW       $3, Y0, Y0
	VMOVDQU      (BX)(CX*8), Y2
	VPSRLW       $4, Y2, Y3
	VPAND        Y11, Y2, Y2
	VPAND        Y11, Y3, Y3
	VPSHUFB      Y2, Y8, Y2
	VPSHUFB      Y3, Y8, Y3
	VPADDB       Y3, Y2, Y2
	VPSUBUSB     Y12, Y2, Y2
	VPADDB       Y2, Y0, Y0
	VEXTRACTI128 $1, Y0, X1
	VPMOVZXBW    X0, Y0
	VPMOVZXBW    X1, Y1
	VPADDW       (DX), Y0, Y0
	VPADDW       32(DX), Y1, Y1
	VMOVDQU      Y0, (DI)
	VMOVDQU      Y1, 32(DI)
	ADDQ         $64, DX
	ADDQ         $64, DI
	ADDL         $4, CX
	CMPL         CX, $32
	JLT          twoRows
	VZEROUPPER
	RET

// LINES fills a direction's sheet with the drawn lines that start in Y0 or in farEnds.
#define LINES(direction, farEnds) \
	VPOR    Y0, farEnds, farEnds; \
	VPAND   (32*direction)(SI), farEnds, farEnds; \
	VMOVDQU farEnds, (32+32*direction)(DI)

#define TRIM(sheet) VPAND (32*sheet)(DI), Y0, Y1; VMOVDQU Y1, (32*sheet)(DI)

// func fillInReachAVX2(drawn *[linePlanes]pitch.Set, s *sheets)
TEXT ·fillInReachAVX2(SB), NOSPLIT, $0-16
	MOVQ        drawn+0(FP), SI
	MOVQ        s+8(FP), DI
	VMOVDQU     (DI), X0
	VINSERTI128 $1, 16(DI), Y0, Y0
	VPERM2I128  $0x08, Y0, Y0, Y1
	VPALIGNR    $14, Y1, Y0, Y1    // a row down
	VPERM2I128  $0x81, Y0, Y0, Y4
	VPALIGNR    $2, Y0, Y4, Y4     // a row up
	VPSRLW      $1, Y1, Y2
	VPSRLW      $1, Y0, Y3
	VPSRLW      $1, Y4, Y4
	LINES(0, Y1)
	LINES(1, Y2)
	LINES(2, Y3)
	LINES(3, Y4)
	TRIM(5)
	TRIM(6)
	VZEROUPPER
	RET

// DIFFERING marks which of 32 points have other numbers.
#define DIFFERING(part) \
	VMOVDQU   (64*part)(SI), Y0; \
	VMOVDQU   (64*part+32)(SI), Y1; \
	VPCMPEQW  (64*part)(DX), Y0, Y0; \
	VPCMPEQW  (64*part+32)(DX), Y1, Y1; \
	VPACKSSWB Y1, Y0, Y0; \
	VPERMQ    $0xd8, Y0, Y0; \
	VPMOVMSKB Y0, AX; \
	NOTL      AX; \
	MOVL      AX, (4*part)(DI)

// func renumberedAVX2(was, now *pointNumbers, stale *pitch.Set)
TEXT ·renumberedAVX2(SB), NOSPLIT, $0-24
	MOVQ was+0(FP), SI
	MOVQ now+8(FP), DX
	MOVQ stale+16(FP), DI
	DIFFERING(0)
	DIFFERING(1)
	DIFFERING(2)
	DIFFERING(3)
	DIFFERING(4)
	DIFFERING(5)
	DIFFERING(6)
	DIFFERING(7)
	VZEROUPPER
	RET

// FLIPS compares a sheet. The points in stale count as changed.
#define FLIPS(sheet, stale) \
	VMOVDQU (32*sheet)(SI), Y0; \
	VMOVDQU (32*sheet)(DX), Y1; \
	VPAND   Y0, Y1, Y2; \
	VPANDN  Y2, stale, Y2; \
	VMOVDQU Y1, (32*sheet)(SI); \
	VPXOR   Y2, Y1, Y1; \
	VPXOR   Y2, Y0, Y0; \
	VMOVDQU Y1, (32*sheet)(DI); \
	VMOVDQU Y0, (256+32*sheet)(DI)

// func compareAVX2(was, now *sheets, stale *pitch.Set, to *flips)
TEXT ·compareAVX2(SB), NOSPLIT, $0-32
	MOVQ    was+0(FP), SI
	MOVQ    now+8(FP), DX
	MOVQ    stale+16(FP), BX
	MOVQ    to+24(FP), DI
	VMOVDQU (BX), Y3
	VPXOR   Y4, Y4, Y4
	FLIPS(0, Y3)
	FLIPS(1, Y4)
	FLIPS(2, Y4)
	FLIPS(3, Y4)
	FLIPS(4, Y4)
	FLIPS(5, Y4)
	FLIPS(6, Y4)
	FLIPS(7, Y4)
	VZEROUPPER
	RET
