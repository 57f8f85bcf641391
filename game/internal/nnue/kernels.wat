;; The twins of kernels.go in WebAssembly's 128-bit vectors. kernels_wasm.go declares them.
(module
  (import "go" "memory" (memory 0))

  ;; $row returns the address of the weights of a list's nth feature.
  (func $row (param $weights i32) (param $rowBytes i32) (param $list i32) (param $n i32) (result i32)
    (i32.add (local.get $weights)
      (i32.mul (local.get $rowBytes) (i32.load16_u (i32.add (local.get $list) (i32.shl (local.get $n) (i32.const 1)))))))

  ;; Two blocks of 32 sums, a and b, stay in registers while the rows go by. If only one block is left, both are that one.
  (func (export "accumulate")
    (param $sums i32) (param $width i32) (param $weights i32) (param $on i32) (param $ons i32) (param $off i32) (param $offs i32)
    (local $rowBytes i32) (local $gap i32) (local $twin i32) (local $left i32) (local $row i32) (local $twinRow i32)
    (local $a0 v128) (local $a1 v128) (local $a2 v128) (local $a3 v128)
    (local $b0 v128) (local $b1 v128) (local $b2 v128) (local $b3 v128)
    (local.set $rowBytes (i32.shl (local.get $width) (i32.const 1)))
    (loop $blocks
      (local.set $gap (select (i32.const 64) (i32.const 0) (i32.gt_u (local.get $width) (i32.const 32))))
      (local.set $twin (i32.add (local.get $sums) (local.get $gap)))
      (local.set $a0 (v128.load (local.get $sums)))
      (local.set $a1 (v128.load offset=16 (local.get $sums)))
      (local.set $a2 (v128.load offset=32 (local.get $sums)))
      (local.set $a3 (v128.load offset=48 (local.get $sums)))
      (local.set $b0 (v128.load (local.get $twin)))
      (local.set $b1 (v128.load offset=16 (local.get $twin)))
      (local.set $b2 (v128.load offset=32 (local.get $twin)))
      (local.set $b3 (v128.load offset=48 (local.get $twin)))

      (local.set $left (local.get $ons))
      (if (local.get $left) (then
        (loop $on
          (local.set $left (i32.sub (local.get $left) (i32.const 1)))
          (local.set $row (call $row (local.get $weights) (local.get $rowBytes) (local.get $on) (local.get $left)))
          (local.set $twinRow (i32.add (local.get $row) (local.get $gap)))
          (local.set $a0 (i16x8.add (local.get $a0) (v128.load (local.get $row))))
          (local.set $a1 (i16x8.add (local.get $a1) (v128.load offset=16 (local.get $row))))
          (local.set $a2 (i16x8.add (local.get $a2) (v128.load offset=32 (local.get $row))))
          (local.set $a3 (i16x8.add (local.get $a3) (v128.load offset=48 (local.get $row))))
          (local.set $b0 (i16x8.add (local.get $b0) (v128.load (local.get $twinRow))))
          (local.set $b1 (i16x8.add (local.get $b1) (v128.load offset=16 (local.get $twinRow))))
          (local.set $b2 (i16x8.add (local.get $b2) (v128.load offset=32 (local.get $twinRow))))
          (local.set $b3 (i16x8.add (local.get $b3) (v128.load offset=48 (local.get $twinRow))))
          (br_if $on (local.get $left)))))

      (local.set $left (local.get $offs))
      (if (local.get $left) (then
        (loop $off
          (local.set $left (i32.sub (local.get $left) (i32.const 1)))
          (local.set $row (call $row (local.get $weights) (local.get $rowBytes) (local.get $off) (local.get $left)))
          (local.set $twinRow (i32.add (local.get $row) (local.get $gap)))
          (local.set $a0 (i16x8.sub (local.get $a0) (v128.load (local.get $row))))
          (local.set $a1 (i16x8.sub (local.get $a1) (v128.load offset=16 (local.get $row))))
          (local.set $a2 (i16x8.sub (local.get $a2) (v128.load offset=32 (local.get $row))))
          (local.set $a3 (i16x8.sub (local.get $a3) (v128.load offset=48 (local.get $row))))
          (local.set $b0 (i16x8.sub (local.get $b0) (v128.load (local.get $twinRow))))
          (local.set $b1 (i16x8.sub (local.get $b1) (v128.load offset=16 (local.get $twinRow))))
          (local.set $b2 (i16x8.sub (local.get $b2) (v128.load offset=32 (local.get $twinRow))))
          (local.set $b3 (i16x8.sub (local.get $b3) (v128.load offset=48 (local.get $twinRow))))
          (br_if $off (local.get $left)))))

      (v128.store (local.get $sums) (local.get $a0))
      (v128.store offset=16 (local.get $sums) (local.get $a1))
      (v128.store offset=32 (local.get $sums) (local.get $a2))
      (v128.store offset=48 (local.get $sums) (local.get $a3))
      (v128.store (local.get $twin) (local.get $b0))
      (v128.store offset=16 (local.get $twin) (local.get $b1))
      (v128.store offset=32 (local.get $twin) (local.get $b2))
      (v128.store offset=48 (local.get $twin) (local.get $b3))
      (local.set $sums (i32.add (local.get $sums) (i32.const 128)))
      (local.set $weights (i32.add (local.get $weights) (i32.const 128)))
      (local.set $width (i32.sub (local.get $width) (i32.const 64)))
      (br_if $blocks (i32.gt_s (local.get $width) (i32.const 0)))))

  ;; $livePairs has a bit for each pair, among 8 to 128 sums, that is not clipped to zero.
  (func $livePairs (param $sums i32) (param $count i32) (result i64)
    (local $live i64) (local $positive v128)
    (loop $eight
      (local.set $count (i32.sub (local.get $count) (i32.const 8)))
      (local.set $positive
        (i16x8.gt_s (v128.load (i32.add (local.get $sums) (i32.shl (local.get $count) (i32.const 1)))) (v128.const i64x2 0 0)))
      (local.set $live (i64.or
        (i64.shl (local.get $live) (i64.const 4))
        (i64.extend_i32_u (i32x4.bitmask (v128.or (local.get $positive) (i32x4.shl (local.get $positive) (i32.const 16)))))))
      (br_if $eight (local.get $count)))
    (local.get $live))

  ;; $clippedPair returns two sums, clipped to 0 and One, four times over.
  (func $clippedPair (param $at i32) (result v128)
    (i16x8.min_s (i16x8.max_s (v128.load32_splat (local.get $at)) (v128.const i64x2 0 0)) (i16x8.splat (i32.const 256))))

  ;; $multiplyAdd adds a pair, times its weights, to four neurons.
  (func $multiplyAdd (param $neurons v128) (param $pair v128) (param $weights v128) (result v128)
    (i32x4.add (local.get $neurons) (i32x4.dot_i16x8_s (local.get $weights) (local.get $pair))))

  ;; Most sums are clipped to zero, so only the live pairs are multiplied. A pair's weights take 128 bytes.
  (func (export "dense") (param $sums i32) (param $width i32) (param $weights i32) (param $out i32)
    (local $live i64) (local $n i32) (local $row i32) (local $pair v128)
    (local $out0 v128) (local $out1 v128) (local $out2 v128) (local $out3 v128)
    (local $out4 v128) (local $out5 v128) (local $out6 v128) (local $out7 v128)
    (local.set $out0 (v128.load (local.get $out)))
    (local.set $out1 (v128.load offset=16 (local.get $out)))
    (local.set $out2 (v128.load offset=32 (local.get $out)))
    (local.set $out3 (v128.load offset=48 (local.get $out)))
    (local.set $out4 (v128.load offset=64 (local.get $out)))
    (local.set $out5 (v128.load offset=80 (local.get $out)))
    (local.set $out6 (v128.load offset=96 (local.get $out)))
    (local.set $out7 (v128.load offset=112 (local.get $out)))
    (loop $blocks
      (local.set $live
        (call $livePairs (local.get $sums) (select (local.get $width) (i32.const 128) (i32.lt_u (local.get $width) (i32.const 128)))))
      (if (i64.ne (local.get $live) (i64.const 0)) (then
        (loop $pairs
          (local.set $n (i32.wrap_i64 (i64.ctz (local.get $live))))
          (local.set $pair (call $clippedPair (i32.add (local.get $sums) (i32.shl (local.get $n) (i32.const 2)))))
          (local.set $row (i32.add (local.get $weights) (i32.shl (local.get $n) (i32.const 7))))
          (local.set $out0 (call $multiplyAdd (local.get $out0) (local.get $pair) (v128.load (local.get $row))))
          (local.set $out1 (call $multiplyAdd (local.get $out1) (local.get $pair) (v128.load offset=16 (local.get $row))))
          (local.set $out2 (call $multiplyAdd (local.get $out2) (local.get $pair) (v128.load offset=32 (local.get $row))))
          (local.set $out3 (call $multiplyAdd (local.get $out3) (local.get $pair) (v128.load offset=48 (local.get $row))))
          (local.set $out4 (call $multiplyAdd (local.get $out4) (local.get $pair) (v128.load offset=64 (local.get $row))))
          (local.set $out5 (call $multiplyAdd (local.get $out5) (local.get $pair) (v128.load offset=80 (local.get $row))))
          (local.set $out6 (call $multiplyAdd (local.get $out6) (local.get $pair) (v128.load offset=96 (local.get $row))))
          (local.set $out7 (call $multiplyAdd (local.get $out7) (local.get $pair) (v128.load offset=112 (local.get $row))))
          (local.set $live (i64.and (local.get $live) (i64.sub (local.get $live) (i64.const 1))))
          (br_if $pairs (i64.ne (local.get $live) (i64.const 0))))))
      (local.set $sums (i32.add (local.get $sums) (i32.const 256)))
      (local.set $weights (i32.add (local.get $weights) (i32.const 8192)))
      (local.set $width (i32.sub (local.get $width) (i32.const 128)))
      (br_if $blocks (i32.gt_s (local.get $width) (i32.const 0))))
    (v128.store (local.get $out) (local.get $out0))
    (v128.store offset=16 (local.get $out) (local.get $out1))
    (v128.store offset=32 (local.get $out) (local.get $out2))
    (v128.store offset=48 (local.get $out) (local.get $out3))
    (v128.store offset=64 (local.get $out) (local.get $out4))
    (v128.store offset=80 (local.get $out) (local.get $out5))
    (v128.store offset=96 (local.get $out) (local.get $out6))
    (v128.store offset=112 (local.get $out) (local.get $out7)))

  ;; The shift rounds negative sums otherwise than Go's division by DenseScale, but they are clipped to zero anyway.
  (func (export "output") (param $hidden i32) (param $weights i32) (result i32)
    (local $at i32) (local $four v128) (local $total v128)
    (loop $neurons
      (local.set $four (i32x4.shr_s (v128.load (i32.add (local.get $hidden) (local.get $at))) (i32.const 10)))
      (local.set $four (i32x4.min_s (i32x4.max_s (local.get $four) (v128.const i64x2 0 0)) (i32x4.splat (i32.const 256))))
      (local.set $total
        (i32x4.add (local.get $total) (i32x4.mul (local.get $four) (v128.load (i32.add (local.get $weights) (local.get $at))))))
      (local.set $at (i32.add (local.get $at) (i32.const 16)))
      (br_if $neurons (i32.lt_u (local.get $at) (i32.const 128))))
    (i32.add
      (i32.add (i32x4.extract_lane 0 (local.get $total)) (i32x4.extract_lane 1 (local.get $total)))
      (i32.add (i32x4.extract_lane 2 (local.get $total)) (i32x4.extract_lane 3 (local.get $total))))))
