//go:build !purego

#include "textflag.h"

// func prefetch(b *bucket)
TEXT ·prefetch(SB), NOSPLIT, $0-8
	MOVQ       b+0(FP), AX
	PREFETCHT0 (AX)
	RET

// func set(b *bucket, way int, e Entry, keys uint64)
TEXT ·set(SB), NOSPLIT, $0-32
	MOVQ b+0(FP), AX
	MOVQ way+8(FP), BX
	MOVQ e+16(FP), CX
	MOVQ keys+24(FP), DX
	MOVQ CX, 8(AX)(BX*8)
	MOVQ DX, (AX)
	RET
