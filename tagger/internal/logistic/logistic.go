// Package logistic fits multinomial logistic regressions by AdaGrad:
//
//	P(class | features) ∝ exp(offset(class) + Σ weight(feature, class))
//
// All weights lie in one slice. A feature is the place where its row starts, and
// a class is a place in a row. Rows may overlap, as they do in a [Table].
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

// AddWeights adds to the score of each class its weights for the features. If
// classes is nil, they are the first len(scores) of each row.
func (l *Learner) AddWeights(scores []float32, features, classes []uint32) {
	for _, f := range features {
		row := l.Weights[f:]
		if classes == nil {
			for i, w := range row[:len(scores)] {
				scores[i] += w
			}
		}
		for i, class := range classes {
			scores[i] += row[class]
		}
	}
}

// Softmax turns scores into probabilities.
func Softmax(p []float32) {
	best, total := slices.Max(p), float32(0)
	for i := range p {
		p[i] = float32(math.Exp(float64(max(p[i]-best, -30))))
		total += p[i]
	}
	for i := range p {
		p[i] /= total
	}
}

// Predict replaces the offset of each class, in p, with its probability.
func (l *Learner) Predict(p []float32, features, classes []uint32) {
	l.AddWeights(p, features, classes)
	Softmax(p)
}

// An Example says what to learn from a prediction.
type Example struct {
	Answer     int     // the right class, as a place in p
	Importance float32 // how many examples this one counts for
	Rate       float32
	Damping    float32
}

// Update moves the weights towards the right answer, and overwrites p, which is
// what Predict gave. The gradient is importance × (p - 1 at the answer).
func (l *Learner) Update(p []float32, features, classes []uint32, e Example) {
	p[e.Answer]--
	for i := range p {
		p[i] *= e.Importance
	}
	l.Descend(p, features, classes, e.Rate, e.Damping)
}

// Descend takes a step against a gradient g, which has an element for each class.
// A feature's step is rate × g / √(damping + the sum of its |g|² so far), so
// more damping keeps its first steps small.
func (l *Learner) Descend(gradient []float32, features, classes []uint32, rate, damping float32) {
	var square float32
	for _, g := range gradient {
		square += g * g
	}
	for _, f := range features {
		l.squares[f] += square
		row, step := l.Weights[f:], rate/float32(math.Sqrt(float64(damping+l.squares[f])))
		if classes == nil {
			for i, g := range gradient {
				row[i] -= step * g
			}
		}
		for i, class := range classes {
			row[class] -= step * gradient[i]
		}
	}
}
