package logistic

import "encoding/binary"

// Lanes is the number of classes whose weights are summed at once.
const Lanes = 32

// SumRows sets sums to the sum of the runs of signed bytes that start at the
// given places, each of which must leave room for a run. More than 256 may overflow.
func SumRows(sums *[Lanes]int16, weights []byte, rows []uint32) { sumRows(sums, weights, rows) }

func sumRowsPortable(sums *[Lanes]int16, weights []byte, rows []uint32) {
	// Eight weights are added at once, as two words of four 16-bit lanes. Each is
	// first raised by 128, so that no lane borrows from the next.
	const low, signs = 0x00ff00ff00ff00ff, 0x8080808080808080
	for i := 0; i < Lanes; i += 8 {
		var even, odd uint64
		for _, row := range rows {
			eight := binary.LittleEndian.Uint64(weights[int(row)+i:]) ^ signs
			even, odd = even+eight&low, odd+eight>>8&low
		}
		for k := range 4 {
			sums[i+2*k], sums[i+2*k+1] = int16(even>>(16*k))-int16(128*len(rows)), int16(odd>>(16*k))-int16(128*len(rows))
		}
	}
}
