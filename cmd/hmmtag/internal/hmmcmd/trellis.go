package hmmcmd

import (
	"bufio"
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/hmmtag/hmmtag/hmm"
)

// maxTrellisRows bounds a table that is meant to be read.
const maxTrellisRows = 1_000_000

// A working is what a trellis table shows of one way to score or decode.
type working struct {
	heading []string
	row     func(i, state int) []string
	result  string
}

type tabulator func(m model, symbols []int32, path hmm.Path) (working, error)

// printTrellis prints a row for each state at each position, with a star on
// the path if there is one.
func printTrellis(out *bufio.Writer, m model, symbols []int32, path hmm.Path, tabulate tabulator) error {
	if rows := len(symbols) * m.States(); rows > maxTrellisRows {
		return fmt.Errorf("the trellis has %d rows, and --trellis prints at most %d", rows, maxTrellisRows)
	}
	w, err := tabulate(m, symbols, path)
	if err != nil {
		return err
	}
	var table strings.Builder
	table.WriteString("t\tsymbol\tstate\t" + strings.Join(w.heading, "\t") + "\n")
	var states []string
	for i, symbol := range symbols {
		for state := range int32(m.States()) {
			name := m.StateNames.Name(state)
			if path.States != nil && path.States[i] == state {
				states = append(states, name)
				name += " *"
			}
			fmt.Fprintf(&table, "%d\t%s\t%s\t%s\n", i+1, m.SymbolNames.Name(symbol), name, strings.Join(w.row(i, int(state)), "\t"))
		}
	}
	if states != nil {
		table.WriteString("path: " + strings.Join(states, " ") + "\n")
	}
	aligned := tabwriter.NewWriter(out, 0, 0, 2, ' ', 0)
	_, err = fmt.Fprintln(aligned, table.String()+w.result)
	return errors.Join(err, aligned.Flush())
}

// viterbiRows shows each delta as previous × transition × emission.
func viterbiRows(m model, symbols []int32, path hmm.Path) (working, error) {
	delta, err := m.ViterbiTable(symbols)
	p := m.Params()
	row := func(i, state int) []string {
		from, previous, transition := "-", "-", p.Initial[state]
		if i > 0 {
			// A tie goes to the path, so that the table agrees with it.
			best := int(path.States[i-1])
			via := func(k int) float64 { return delta[i-1][k] + math.Log(p.Transition[k][state]) }
			for k := range m.States() {
				if via(k) > via(best) && state != int(path.States[i]) {
					best = k
				}
			}
			from, previous, transition = m.StateNames.Name(int32(best)), formatExp(delta[i-1][best]), p.Transition[best][state]
		}
		return []string{from, previous, formatP(transition), formatP(p.Emission[state][symbols[i]]), formatExp(delta[i][state])}
	}
	return working{
		heading: []string{"from", "previous", "transition", "emission", "delta"},
		row:     row,
		result:  "probability of the path and the symbols: " + formatExp(path.LogWeight),
	}, err
}

// forwardBackwardRows shows alpha, beta, and gamma = alpha × beta / the
// probability of the symbols.
func forwardBackwardRows(m model, symbols []int32, _ hmm.Path) (working, error) {
	alpha, forwardErr := m.Forward(symbols)
	beta, backwardErr := m.Backward(symbols)
	logP, err := m.LogLikelihood(symbols)
	return working{
		heading: []string{"alpha", "beta", "gamma"},
		row: func(i, state int) []string {
			a, b, gamma := alpha[i][state], beta[i][state], "-"
			if !math.IsInf(logP, -1) {
				gamma = formatExp(a + b - logP)
			}
			return []string{formatExp(a), formatExp(b), gamma}
		},
		result: "probability of the symbols: " + formatExp(logP),
	}, errors.Join(forwardErr, backwardErr, err)
}

func formatP(p float64) string { return strconv.FormatFloat(p, 'g', 10, 64) }

// formatExp formats the probability with the given log, even if it is too small for a float64.
func formatExp(logP float64) string {
	if logP > -700 || math.IsInf(logP, -1) {
		return formatP(math.Exp(logP))
	}
	exp := math.Floor(logP/math.Ln10 + 1e-8) // so that 9.9999999 is not rounded to 10
	return fmt.Sprintf("%.6ge%.0f", math.Exp(logP-exp*math.Ln10), exp)
}
