//go:build !amd64 || purego

package hmm

func (s *stretch) run() (steps int, least, most float64) { return s.runGo() }

func divide(out, a, b []float64) { divideGo(out, a, b) }

func multiply(out, a, b []float64) { multiplyGo(out, a, b) }

func add(total, v []float64) { addGo(total, v) }

func findProduct(a, b []float64, want float64) int { return findProductGo(a, b, want) }

func spread(d *Decoder, at, rows int) (end int, most float64, pruned bool) {
	return spreadGo(d, at, rows)
}
