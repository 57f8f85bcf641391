package nnue

// accumulatePortable adds the rows of on and subtracts those of off.
func accumulatePortable(sums, weights []int16, on, off []Feature) {
	for _, f := range on {
		for i, w := range weights[int(f)*len(sums):][:len(sums)] {
			sums[i] += w
		}
	}
	for _, f := range off {
		for i, w := range weights[int(f)*len(sums):][:len(sums)] {
			sums[i] -= w
		}
	}
}

// densePortable adds the clipped sums, times a block of weights, to out.
func densePortable(sums, weights []int16, out *[Hidden]int32) {
	for i := 0; i < len(sums); i += 2 {
		a, b := int32(min(max(sums[i], 0), One)), int32(min(max(sums[i+1], 0), One))
		if a|b == 0 {
			continue
		}
		row := (*[2 * Hidden]int16)(weights[i*Hidden:])
		for k := range out {
			out[k] += a*int32(row[2*k]) + b*int32(row[2*k+1])
		}
	}
}

// forwardPortable runs the layers after the first.
func forwardPortable(sums, second []int16, head *Head) (out int32) {
	hidden := head.SecondBias
	densePortable(sums, second, &hidden)
	for k, sum := range hidden {
		out += min(max(sum/DenseScale, 0), One) * head.Output[k]
	}
	return out
}

// Value returns the log-odds, times One, that the mover wins.
func Value(sums, second []int16, head *Head) int {
	return int(forward(sums, second, head)+head.OutputBias) / DenseScale
}

// Policy fills in the policy's outputs, times One × DenseScale.
func (w *Weights) Policy(sums []int16, outputs []int32) {
	copy(outputs, w.PolicyBias)
	for first := 0; first < len(w.PolicyBias); first += Hidden {
		dense(sums, w.PolicyRows[first*w.Width:], (*[Hidden]int32)(outputs[first:]))
	}
}
