// Package render shows evaluations and trellises to people: as text for a
// terminal, as an HTML page and as an SVG picture. It is apart from package
// eval so that users of the library link no templates.
package render

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
)

// writeTable lines up rows in columns. Column i is set flush right if align[i]
// is 'r'; the last letter of align goes for all further columns.
func writeTable(b *strings.Builder, align string, rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(console.Printable(cell)))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			cell = console.Printable(cell)
			padding := strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell))
			if align[min(i, len(align)-1)] == 'r' {
				line.WriteString(padding + cell + "  ")
			} else {
				line.WriteString(cell + padding + "  ")
			}
		}
		b.WriteString(strings.TrimRight(line.String(), " ") + "\n")
	}
}

// shorten cuts s to at most n characters.
func shorten(s string, n int) string {
	if chars := []rune(s); len(chars) > n {
		return string(chars[:n-1]) + "…"
	}
	return s
}

func percent(fraction float64) string {
	return fmt.Sprintf("%.2f", 100*fraction)
}

// thousands returns "25,094".
func thousands(n int) string {
	digits := strconv.Itoa(n)
	for i := len(digits) - 3; i > 0; i -= 3 {
		digits = digits[:i] + "," + digits[i:]
	}
	return digits
}

// countOf returns "1 word" or "2 words".
func countOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return thousands(n) + " " + noun
}
