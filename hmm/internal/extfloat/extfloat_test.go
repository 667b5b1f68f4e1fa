package extfloat

import (
	"math"
	"math/big"
	"math/rand/v2"
	"testing"
)

func exact(a Float) *big.Float { return new(big.Float).SetMantExp(big.NewFloat(a.Frac), int(a.Exp)) }

func TestArithmeticEqualsBigFloat(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	number := func() float64 { return math.Ldexp(float64(r.IntN(4))*r.Float64(), -r.IntN(2)*r.IntN(1080)) }
	for range 5000 {
		x, exp := number(), r.Int64N(3)*r.Int64N(2000)
		a, b := New(x, exp), New(number(), r.Int64N(3)*r.Int64N(2000))
		sum := new(big.Float).Add(exact(a), exact(b))
		if exact(a).Cmp(exact(Float{x, exp})) != 0 || a.Less(b) != (exact(a).Cmp(exact(b)) < 0) ||
			exact(a.Plus(b)).Cmp(sum) != 0 || exact(Sum([]Float{a, b})).Cmp(sum) != 0 ||
			exact(b.Times(x)).Cmp(new(big.Float).Mul(exact(b), big.NewFloat(x))) != 0 {
			t.Fatalf("wrong with %v = %g × 2^%d, and %v", a, x, exp, b)
		}
	}
	if got := Log(math.SmallestNonzeroFloat64); math.Abs(got+1074*math.Ln2) > 1e-12 {
		t.Errorf("the log of 2^-1074 is %v", got)
	}
}
