// Package logistic fits multinomial logistic regressions by AdaGrad:
//
//	P(class | features) ∝ exp(offset(class) + Σ weight(feature, class))
//
// All weights lie in one slice. A feature is the place where its row starts, and
// a class is a place in a row. Rows may overlap, as in feature hashing.
package logistic

import (
	"math"
	"slices"
)

// A Learner holds the weights while they are fitted.
type Learner struct {
	Weights []float32
	squares []float32 // at the start of each row, the sum of its squared gradients
}

// New returns a Learner with n weights, all zero.
func New(n int) *Learner { return &Learner{make([]float32, n), make([]float32, n)} }

// Predict replaces the offset of each class, in p, with its probability. If
// classes is nil, they are the first len(p) of each row.
func (l *Learner) Predict(p []float32, features, classes []uint32) {
	for _, f := range features {
		row := l.Weights[f:]
		if classes == nil {
			for i, w := range row[:len(p)] {
				p[i] += w
			}
		}
		for i, class := range classes {
			p[i] += row[class]
		}
	}
	best, total := slices.Max(p), float32(0)
	for i := range p {
		p[i] = float32(math.Exp(float64(max(p[i]-best, -30))))
		total += p[i]
	}
	for i := range p {
		p[i] /= total
	}
}

// An Example says what to learn from a prediction.
type Example struct {
	Answer     int     // the right class, as a place in p
	Importance float32 // how many examples this one counts for
	Rate       float32
	Damping    float32 // a larger one keeps a feature's first steps small
}

// Update moves the weights towards the right answer, and overwrites p, which is
// what Predict gave. The gradient is g = importance × (p - 1 at the answer), and
// a feature's step is -rate × g / √(damping + the sum of its |g|² so far).
func (l *Learner) Update(p []float32, features, classes []uint32, e Example) {
	p[e.Answer]--
	var square float32
	for i := range p {
		p[i] *= e.Importance
		square += p[i] * p[i]
	}
	for _, f := range features {
		l.squares[f] += square
		row, step := l.Weights[f:], e.Rate/float32(math.Sqrt(float64(e.Damping+l.squares[f])))
		if classes == nil {
			for i, g := range p[:len(row[:len(p)])] {
				row[i] -= step * g
			}
		}
		for i, class := range classes {
			row[class] -= step * p[i]
		}
	}
}
