;; The twins of flood.go in WebAssembly's 128-bit vectors. flood_wasm.go declares them.
;;
;; A set is two vectors: its top and its bottom half. A row is a 16-bit lane, so a sideways step shifts within lanes and a
;; vertical step moves the lanes themselves. The open sets lie 32 bytes apart, clockwise from north.
(module
  (import "go" "memory" (memory 0))

  ;; $rowUp moves a half's rows up, and takes the last from the half below.
  (func $rowUp (param $half v128) (param $below v128) (result v128)
    (i8x16.shuffle 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 (local.get $half) (local.get $below)))

  ;; $rowDown moves a half's rows down, and takes the first from the half above.
  (func $rowDown (param $above v128) (param $half v128) (result v128)
    (i8x16.shuffle 14 15 16 17 18 19 20 21 22 23 24 25 26 27 28 29 (local.get $above) (local.get $half)))

  ;; $leave steps sideways from the points whose lines to the right, or to the left, are open.
  (func $leave (param $from v128) (param $right v128) (param $left v128) (result v128)
    (v128.or
      (i16x8.shl (v128.and (local.get $from) (local.get $right)) (i32.const 1))
      (i16x8.shr_u (v128.and (local.get $from) (local.get $left)) (i32.const 1))))

  ;; These three step along the open lines of a half, and leave the change of row to the caller.
  (func $leaveNorth (param $from v128) (param $open i32) (result v128)
    (v128.or
      (v128.and (local.get $from) (v128.load (local.get $open)))
      (call $leave (local.get $from) (v128.load offset=32 (local.get $open)) (v128.load offset=224 (local.get $open)))))
  (func $leaveLevel (param $from v128) (param $open i32) (result v128)
    (call $leave (local.get $from) (v128.load offset=64 (local.get $open)) (v128.load offset=192 (local.get $open))))
  (func $leaveSouth (param $from v128) (param $open i32) (result v128)
    (v128.or
      (v128.and (local.get $from) (v128.load offset=128 (local.get $open)))
      (call $leave (local.get $from) (v128.load offset=96 (local.get $open)) (v128.load offset=160 (local.get $open)))))

  (func (export "spread") (param $open i32) (param $bouncy i32) (param $rings i32) (param $all i32)
    (local $openBottom i32) (local $ringsLeft i32)
    (local $top v128) (local $bottom v128) ;; the frontier
    (local $allTop v128) (local $allBottom v128) (local $throughTop v128) (local $throughBottom v128)
    (local $earlierTop v128) (local $earlierBottom v128) ;; the earlier rings
    (local $northBottom v128) (local $southTop v128)
    (local.set $openBottom (i32.add (local.get $open) (i32.const 16)))
    (local.set $ringsLeft (i32.const 7))
    (local.set $allTop (local.tee $top (v128.load (local.get $all))))
    (local.set $allBottom (local.tee $bottom (v128.load offset=16 (local.get $all))))
    (local.set $throughTop (v128.load (local.get $bouncy)))
    (local.set $throughBottom (v128.load offset=16 (local.get $bouncy)))
    (loop $ring
      (loop $step
        (local.set $northBottom (call $leaveNorth (local.get $bottom) (local.get $openBottom)))
        (local.set $southTop (call $leaveSouth (local.get $top) (local.get $open)))
        (local.set $top (v128.or (call $leaveLevel (local.get $top) (local.get $open)) (v128.or
          (call $rowUp (call $leaveNorth (local.get $top) (local.get $open)) (local.get $northBottom))
          (call $rowDown (v128.const i64x2 0 0) (local.get $southTop)))))
        (local.set $bottom (v128.or (call $leaveLevel (local.get $bottom) (local.get $openBottom)) (v128.or
          (call $rowUp (local.get $northBottom) (v128.const i64x2 0 0))
          (call $rowDown (local.get $southTop) (call $leaveSouth (local.get $bottom) (local.get $openBottom))))))
        (local.set $top (v128.andnot (local.get $top) (local.get $allTop)))
        (local.set $bottom (v128.andnot (local.get $bottom) (local.get $allBottom)))
        (local.set $allTop (v128.or (local.get $allTop) (local.get $top)))
        (local.set $allBottom (v128.or (local.get $allBottom) (local.get $bottom)))
        (local.set $top (v128.and (local.get $top) (local.get $throughTop)))
        (local.set $bottom (v128.and (local.get $bottom) (local.get $throughBottom)))
        (br_if $step (v128.any_true (v128.or (local.get $top) (local.get $bottom)))))

      ;; The next ring starts where this one's turns end.
      (v128.store (local.get $rings) (local.tee $top (v128.andnot (local.get $allTop) (local.get $earlierTop))))
      (v128.store offset=16 (local.get $rings) (local.tee $bottom (v128.andnot (local.get $allBottom) (local.get $earlierBottom))))
      (local.set $top (v128.andnot (local.get $top) (local.get $throughTop)))
      (local.set $bottom (v128.andnot (local.get $bottom) (local.get $throughBottom)))
      (local.set $earlierTop (local.get $allTop))
      (local.set $earlierBottom (local.get $allBottom))
      (local.set $rings (i32.add (local.get $rings) (i32.const 32)))
      (local.set $ringsLeft (i32.sub (local.get $ringsLeft) (i32.const 1)))
      (if (i32.eq (local.get $ringsLeft) (i32.const 1)) (then ;; the last ring takes all the rest
        (local.set $throughTop (local.tee $throughBottom (v128.const i64x2 -1 -1)))))
      (br_if $ring (local.get $ringsLeft)))
    (v128.store (local.get $all) (local.get $allTop))
    (v128.store offset=16 (local.get $all) (local.get $allBottom)))

  ;; $arrive finds the points whose open line to the right, or to the left, ends in a column of $to.
  (func $arrive (param $to v128) (param $right v128) (param $left v128) (result v128)
    (v128.or
      (v128.and (i16x8.shr_u (local.get $to) (i32.const 1)) (local.get $right))
      (v128.and (i16x8.shl (local.get $to) (i32.const 1)) (local.get $left))))

  ;; $sources finds the points of a half with an open line into a frontier. For each row, it is given the frontier's row
  ;; to the north, the same row, and the one to the south.
  (func $sources (param $north v128) (param $level v128) (param $south v128) (param $open i32) (result v128)
    (v128.or
      (v128.or
        (call $arrive (local.get $level) (v128.load offset=64 (local.get $open)) (v128.load offset=192 (local.get $open)))
        (v128.or
          (v128.and (local.get $north) (v128.load (local.get $open)))
          (v128.and (local.get $south) (v128.load offset=128 (local.get $open)))))
      (v128.or
        (call $arrive (local.get $north) (v128.load offset=32 (local.get $open)) (v128.load offset=224 (local.get $open)))
        (call $arrive (local.get $south) (v128.load offset=96 (local.get $open)) (v128.load offset=160 (local.get $open))))))

  (func (export "gather") (param $open i32) (param $bouncy i32) (param $zone i32)
    (local $top v128) (local $bottom v128) ;; the frontier
    (local $zoneTop v128) (local $zoneBottom v128) (local $newTop v128) (local $newBottom v128)
    (local.set $zoneTop (local.tee $top (v128.load (local.get $zone))))
    (local.set $zoneBottom (local.tee $bottom (v128.load offset=16 (local.get $zone))))
    (loop $step
      (local.set $newTop (call $sources
        (call $rowDown (v128.const i64x2 0 0) (local.get $top)) (local.get $top) (call $rowUp (local.get $top) (local.get $bottom))
        (local.get $open)))
      (local.set $newBottom (call $sources
        (call $rowDown (local.get $top) (local.get $bottom)) (local.get $bottom) (call $rowUp (local.get $bottom) (v128.const i64x2 0 0))
        (i32.add (local.get $open) (i32.const 16))))
      (local.set $top (v128.and (local.get $newTop) (v128.andnot (v128.load (local.get $bouncy)) (local.get $zoneTop))))
      (local.set $bottom (v128.and (local.get $newBottom) (v128.andnot (v128.load offset=16 (local.get $bouncy)) (local.get $zoneBottom))))
      (local.set $zoneTop (v128.or (local.get $zoneTop) (local.get $newTop)))
      (local.set $zoneBottom (v128.or (local.get $zoneBottom) (local.get $newBottom)))
      (br_if $step (v128.any_true (v128.or (local.get $top) (local.get $bottom)))))
    (v128.store (local.get $zone) (local.get $zoneTop))
    (v128.store offset=16 (local.get $zone) (local.get $zoneBottom))))
