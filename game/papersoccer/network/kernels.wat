;; The twins of kernels.go in WebAssembly's 128-bit vectors. kernels_wasm.go declares them.
;; A set of points takes 32 bytes, which is two vectors, and a row of it is a 16-bit lane.
(module
  (import "go" "memory" (memory 0))

  ;; $occupied has a bit for each of the sheets' 32 words that is not empty.
  (func $occupied (param $sheets i32) (result i32)
    (local $at i32) (local $empty i32)
    (local.set $at (i32.add (local.get $sheets) (i32.const 256)))
    (loop $sheet
      (local.set $at (i32.sub (local.get $at) (i32.const 32)))
      (local.set $empty (i32.or (i32.shl (local.get $empty) (i32.const 4)) (i32.or
        (i64x2.bitmask (i64x2.eq (v128.load (local.get $at)) (v128.const i64x2 0 0)))
        (i32.shl (i64x2.bitmask (i64x2.eq (v128.load offset=16 (local.get $at)) (v128.const i64x2 0 0))) (i32.const 2)))))
      (br_if $sheet (i32.ne (local.get $at) (local.get $sheets))))
    (i32.xor (local.get $empty) (i32.const -1)))

  (func (export "list") (param $from i32) (param $numbers i32) (param $to i32) (result i32)
    (local $words i32) ;; those that have points left
    (local $word i32) (local $points i64) (local $point i32) (local $count i32)
    (if (local.tee $words (call $occupied (local.get $from))) (then
      (loop $word
        (local.set $word (i32.ctz (local.get $words)))
        (local.set $points (i64.load (i32.add (local.get $from) (i32.shl (local.get $word) (i32.const 3)))))
        (loop $point
          (local.set $point (i32.add (i32.shl (local.get $word) (i32.const 6)) (i32.wrap_i64 (i64.ctz (local.get $points)))))
          (i32.store16
            (i32.add (local.get $to) (i32.shl (local.get $count) (i32.const 1)))
            (i32.load16_u (i32.add (local.get $numbers) (i32.shl (local.get $point) (i32.const 1)))))
          (local.set $count (i32.add (local.get $count) (i32.const 1)))
          (local.set $points (i64.and (local.get $points) (i64.sub (local.get $points) (i64.const 1))))
          (br_if $point (i64.ne (local.get $points) (i64.const 0))))
        (br_if $word (local.tee $words (i32.and (local.get $words) (i32.sub (local.get $words) (i32.const 1))))))))
    (local.get $count))

  (func $union (param $a v128) (param $b v128) (param $c v128) (result v128)
    (v128.or (v128.or (local.get $a) (local.get $b)) (local.get $c)))

  ;; $worth has a byte for each point of a row: the value if the point is in the half, or else zero.
  ;; $bytes says which byte of the half holds each point's bit.
  (func $worth (param $half v128) (param $bytes v128) (param $value i32) (result v128)
    (local $bits v128)
    (local.set $bits (v128.const i8x16 1 2 4 8 16 32 64 128 1 2 4 8 16 32 64 128))
    (v128.and
      (i8x16.eq (v128.and (i8x16.swizzle (local.get $half) (local.get $bytes)) (local.get $bits)) (local.get $bits))
      (i8x16.splat (local.get $value))))

  ;; A point's state is FreeCounts times its ring, plus its free lines less one. The ring is put together from its binary digits.
  (func (export "numberPoints") (param $rings i32) (param $free i32) (param $first i32) (param $to i32)
    (local $rows i32) (local $ones v128) (local $twos v128) (local $fours v128) (local $bytes v128) (local $states v128)
    (loop $half
      (local.set $ones (call $union
        (v128.load offset=32 (local.get $rings)) (v128.load offset=96 (local.get $rings)) (v128.load offset=160 (local.get $rings))))
      (local.set $twos (call $union
        (v128.load offset=64 (local.get $rings)) (v128.load offset=96 (local.get $rings)) (v128.load offset=192 (local.get $rings))))
      (local.set $fours (call $union
        (v128.load offset=128 (local.get $rings)) (v128.load offset=160 (local.get $rings)) (v128.load offset=192 (local.get $rings))))
      (local.set $bytes (v128.const i8x16 0 0 0 0 0 0 0 0 1 1 1 1 1 1 1 1))
      (loop $row
        (local.set $states (i8x16.add
          (call $union
            (call $worth (local.get $ones) (local.get $bytes) (i32.const 8))
            (call $worth (local.get $twos) (local.get $bytes) (i32.const 16))
            (call $worth (local.get $fours) (local.get $bytes) (i32.const 32)))
          (i8x16.sub_sat_u (i8x16.popcnt (v128.load (local.get $free))) (i8x16.splat (i32.const 1)))))
        (v128.store (local.get $to)
          (i16x8.add (v128.load (local.get $first)) (i16x8.extend_low_i8x16_u (local.get $states))))
        (v128.store offset=16 (local.get $to)
          (i16x8.add (v128.load offset=16 (local.get $first)) (i16x8.extend_high_i8x16_u (local.get $states))))
        (local.set $bytes (i8x16.add (local.get $bytes) (i8x16.splat (i32.const 2))))
        (local.set $free (i32.add (local.get $free) (i32.const 16)))
        (local.set $first (i32.add (local.get $first) (i32.const 32)))
        (local.set $to (i32.add (local.get $to) (i32.const 32)))
        (local.set $rows (i32.add (local.get $rows) (i32.const 1)))
        (br_if $row (i32.and (local.get $rows) (i32.const 7))))
      (local.set $rings (i32.add (local.get $rings) (i32.const 16)))
      (br_if $half (i32.lt_u (local.get $rows) (i32.const 16)))))

  ;; $touching returns the drawn lines that start in reach, or end there.
  (func $touching (param $drawn v128) (param $starts v128) (param $ends v128) (result v128)
    (v128.and (local.get $drawn) (v128.or (local.get $starts) (local.get $ends))))

  ;; $fillHalf is given one half of the points in reach, with the halves above and below it.
  (func $fillHalf (param $drawn i32) (param $sheets i32) (param $above v128) (param $here v128) (param $below v128)
    (local $north v128) (local $south v128) ;; for each row, the next one that way
    (local.set $north (i8x16.shuffle 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 (local.get $above) (local.get $here)))
    (local.set $south (i8x16.shuffle 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 (local.get $here) (local.get $below)))
    (v128.store offset=32 (local.get $sheets)
      (call $touching (v128.load (local.get $drawn)) (local.get $here) (local.get $north)))
    (v128.store offset=64 (local.get $sheets)
      (call $touching (v128.load offset=32 (local.get $drawn)) (local.get $here) (i16x8.shr_u (local.get $north) (i32.const 1))))
    (v128.store offset=96 (local.get $sheets)
      (call $touching (v128.load offset=64 (local.get $drawn)) (local.get $here) (i16x8.shr_u (local.get $here) (i32.const 1))))
    (v128.store offset=128 (local.get $sheets)
      (call $touching (v128.load offset=96 (local.get $drawn)) (local.get $here) (i16x8.shr_u (local.get $south) (i32.const 1))))
    ;; The scoring zones.
    (v128.store offset=160 (local.get $sheets) (v128.and (v128.load offset=160 (local.get $sheets)) (local.get $here)))
    (v128.store offset=192 (local.get $sheets) (v128.and (v128.load offset=192 (local.get $sheets)) (local.get $here))))

  (func (export "fillInReach") (param $drawn i32) (param $sheets i32)
    (local $top v128) (local $bottom v128)
    (local.set $top (v128.load (local.get $sheets)))
    (local.set $bottom (v128.load offset=16 (local.get $sheets)))
    (call $fillHalf (local.get $drawn) (local.get $sheets) (v128.const i64x2 0 0) (local.get $top) (local.get $bottom))
    (call $fillHalf (i32.add (local.get $drawn) (i32.const 16)) (i32.add (local.get $sheets) (i32.const 16))
      (local.get $top) (local.get $bottom) (v128.const i64x2 0 0)))

  (func (export "renumbered") (param $was i32) (param $now i32) (param $stale i32)
    (local $end i32)
    (local.set $end (i32.add (local.get $stale) (i32.const 32)))
    (loop $row
      (i32.store16 (local.get $stale) (i32.xor (i32.const -1) (i8x16.bitmask (i8x16.narrow_i16x8_s
        (i16x8.eq (v128.load (local.get $was)) (v128.load (local.get $now)))
        (i16x8.eq (v128.load offset=16 (local.get $was)) (v128.load offset=16 (local.get $now)))))))
      (local.set $was (i32.add (local.get $was) (i32.const 32)))
      (local.set $now (i32.add (local.get $now) (i32.const 32)))
      (local.set $stale (i32.add (local.get $stale) (i32.const 2)))
      (br_if $row (i32.ne (local.get $stale) (local.get $end)))))

  (func (export "compare") (param $was i32) (param $now i32) (param $stale i32) (param $on i32) (param $off i32)
    (local $at i32) (local $before v128) (local $after v128) (local $same v128)
    (loop $half
      (local.set $before (v128.load (i32.add (local.get $was) (local.get $at))))
      (local.set $after (v128.load (i32.add (local.get $now) (local.get $at))))
      (local.set $same (v128.and (local.get $before) (local.get $after)))
      (if (i32.lt_u (local.get $at) (i32.const 32)) (then ;; the first sheet
        (local.set $same (v128.andnot (local.get $same) (v128.load (i32.add (local.get $stale) (local.get $at)))))))
      (v128.store (i32.add (local.get $on) (local.get $at)) (v128.xor (local.get $after) (local.get $same)))
      (v128.store (i32.add (local.get $off) (local.get $at)) (v128.xor (local.get $before) (local.get $same)))
      (v128.store (i32.add (local.get $was) (local.get $at)) (local.get $after))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $half (i32.lt_u (local.get $at) (i32.const 256))))))
