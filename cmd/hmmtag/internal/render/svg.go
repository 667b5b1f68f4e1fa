package render

import (
	"bufio"
	"cmp"
	"fmt"
	"html"
	"io"
	"math"
	"slices"

	"github.com/rivo/uniseg"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/tagger"
)

// The picture has a row for each word, so that a long sentence makes it taller
// and not wider. Lengths are in pixels.
const (
	boxesInRow   = 4
	longestLabel = 24 // characters
	charWidth    = 8  // of the monospace font
	boxHeight    = 44
	rowHeight    = 76
	boxGap       = 8
	margin       = 14
	legendHeight = 36
	legendWidth  = 430
)

const svgHead = `<svg xmlns="http://www.w3.org/2000/svg" width="%[1]d" height="%[2]d" viewBox="0 0 %[1]d %[2]d" style="max-width:100%%;height:auto" role="img">
<title>The candidate tags of each word, and the best path through them</title>
<style>
text { font: 13px ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace; fill: #1c2430 }
.word { font-weight: bold }
.small { font: 11px system-ui, sans-serif; fill: #465163 }
g text { text-anchor: middle }
g rect { fill: #3d8be8; stroke: #b4bdca }
path { fill: none; stroke: #b4bdca }
.best rect, path.best { stroke: #174a8c }
.best rect { stroke-width: 2 }
</style>
<rect width="100%%" height="100%%" fill="#fff"/>
`

// A picture holds the measures that all rows share.
type picture struct {
	*bufio.Writer
	left, boxWidth int
}

// SVG draws the trellis of each sentence, one below the other.
func SVG(w io.Writer, sentences [][]tagger.Column) error {
	words := slices.Concat(sentences...)
	p := picture{Writer: bufio.NewWriter(w), left: 2*margin + 6*charWidth, boxWidth: 126}
	boxes := 0
	for _, column := range words {
		p.left = max(p.left, 2*margin+textWidth(column.Word))
		shown := ranked(column)[:min(len(column.Candidates), boxesInRow)]
		boxes = max(boxes, len(shown))
		for _, c := range shown {
			p.boxWidth = max(p.boxWidth, textWidth(label(c))+6*charWidth)
		}
	}
	bottom := margin + len(words)*rowHeight - (rowHeight - boxHeight)
	fmt.Fprintf(p, svgHead, max(p.boxLeft(boxes)-boxGap+margin, legendWidth), bottom+legendHeight+margin)

	top := margin
	for _, columns := range sentences {
		from := -1
		for _, column := range columns {
			from = p.row(column, top, from)
			top += rowHeight
		}
	}
	fmt.Fprintf(p, `<text class="small" x="%d" y="%d">Dark outline: the best path. Shade and %%: posterior probability.</text>`+"\n", margin, bottom+24)
	fmt.Fprintf(p, `<text class="small" x="%d" y="%d">e: emission weight. t and line width: transition from the best path.</text>`+"\n", margin, bottom+39)
	p.WriteString("</svg>\n")
	return p.Flush()
}

// row draws a word whose arcs come from x = from in the row above, or from
// nowhere if that is negative. It returns the x of its own best candidate.
func (p picture) row(column tagger.Column, top, from int) (best int) {
	fmt.Fprintf(p, `<text class="word" x="%d" y="%d">%s</text>`+"\n", margin, top+19, svgText(column.Word))
	shown := ranked(column)[:min(len(column.Candidates), boxesInRow)]
	var notes []string
	if column.Unknown {
		notes = append(notes, "unknown")
	}
	if hidden := len(column.Candidates) - len(shown); hidden > 0 {
		notes = append(notes, fmt.Sprintf("+%d more", hidden))
	}
	for i, note := range notes {
		fmt.Fprintf(p, `<text class="small" x="%d" y="%d">%s</text>`+"\n", margin, top+34+13*i, note)
	}

	chosen, strongest := shown[0].Tags, math.SmallestNonzeroFloat64
	for _, c := range shown {
		strongest = max(strongest, c.Transition)
	}
	slices.SortFunc(shown, func(a, b tagger.Candidate) int { return cmp.Compare(label(a), label(b)) })
	for i, c := range shown {
		middle, class := p.boxLeft(i)+p.boxWidth/2, ""
		if c.Tags == chosen {
			best, class = middle, ` class="best"`
		}
		if start := top - (rowHeight - boxHeight); from >= 0 {
			fmt.Fprintf(p, `<path%s d="M%d %dC%[2]d %[4]d %[5]d %[4]d %[5]d %[6]d" stroke-width="%.1[7]f"/>`+"\n",
				class, from, start, (start+top)/2, middle, top, 1+3*math.Sqrt(c.Transition/strongest))
		}
		fmt.Fprintf(p, `<g%s><title>%s</title><rect x="%d" y="%d" width="%d" height="%d" rx="6" fill-opacity="%.2f"/>`,
			class, html.EscapeString(console.Printable(label(c))), p.boxLeft(i), top, p.boxWidth, boxHeight, 0.45*c.Posterior)
		fmt.Fprintf(p, `<text x="%d" y="%d">%s %.0f%%</text>`, middle, top+19, svgText(label(c)), 100*c.Posterior)
		fmt.Fprintf(p, `<text class="small" x="%d" y="%d">e %s · t %s</text></g>`+"\n", middle, top+35, weight(c.Emission), weight(c.Transition))
	}
	return best
}

func (p picture) boxLeft(i int) int {
	return p.left + i*(p.boxWidth+boxGap)
}

func svgText(s string) string {
	return html.EscapeString(console.Printable(shorten(s, longestLabel)))
}

func textWidth(s string) int {
	return charWidth * uniseg.StringWidth(shorten(s, longestLabel))
}
