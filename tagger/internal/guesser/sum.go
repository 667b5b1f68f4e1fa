package guesser

import "encoding/binary"

// lanes is the number of weights that are summed at once. A row of the
// guesser's weights is a whole number of times as long.
const lanes = 32

// sumRowsPortable sets sums to the sum of the runs of weights at the given offsets.
func sumRowsPortable(sums *[lanes]uint16, weights []byte, offsets []uint32) {
	// Eight weights are added at once, as two words of four 16-bit lanes.
	const low = 0x00ff00ff00ff00ff
	for i := 0; i < lanes; i += 8 {
		var even, odd uint64
		for _, offset := range offsets {
			eight := binary.LittleEndian.Uint64(weights[int(offset)+i:])
			even, odd = even+eight&low, odd+eight>>8&low
		}
		for k := range 4 {
			sums[i+2*k], sums[i+2*k+1] = uint16(even>>(16*k)), uint16(odd>>(16*k))
		}
	}
}
