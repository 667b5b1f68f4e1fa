package render

import (
	"cmp"
	_ "embed" // for the templates
	"fmt"
	"html/template"
	"io"
	"maps"
	"math"
	"slices"

	"github.com/hmmtag/hmmtag/tagger/eval"
)

//go:embed report.html
var reportTemplate string

const (
	examplesPerCell = 12
	heatLevels      = 5    // the classes h1 to h5 of the style sheet
	maxColspan      = 1000 // HTML's limit
)

// HTML writes an evaluation as a page that needs no script and no other file.
func HTML(w io.Writer, e *Evaluation) error {
	t, err := template.New("report").Funcs(template.FuncMap{
		"percent":   percent,
		"thousands": thousands,
		"countOf":   countOf,
		"heatMap":   newHeatMap,
		"examples":  examples,
		"plot":      plot,
	}).Parse(reportTemplate)
	if err != nil {
		return err
	}
	return t.Execute(w, struct {
		Gold                 string
		Heading, Differences []string
		Summary              [][]string
		Columns              []column
	}{e.Gold, e.heading(), e.differences(), e.summary(), e.columns()})
}

// A heatMap is a table of confusions. Runs of empty cells are merged, so that
// its size follows the number of confusions and not the square of the tagset.
type heatMap struct {
	Predicted []string
	Rows      []heatRow
}

type heatRow struct {
	Gold  string
	Cells []heatCell
}

type heatCell struct {
	Gap   int // if not 0, the cell is this many empty ones
	Index int // in the list of confusions
	Level int
	*eval.Confusion
}

// newHeatMap puts the tags with the most mistakes first, so that with hundreds
// of tags the corner that shows is the one that matters.
func newHeatMap(confusions []eval.Confusion) heatMap {
	mistakes := map[string]int{}
	rows, columns := map[string]map[string]int{}, map[string]bool{}
	for i, c := range confusions {
		mistakes[c.Gold] += c.Count
		mistakes[c.Predicted] += c.Count
		if rows[c.Gold] == nil {
			rows[c.Gold] = map[string]int{}
		}
		rows[c.Gold][c.Predicted], columns[c.Predicted] = i, true
	}
	worstFirst := func(a, b string) int { return cmp.Or(mistakes[b]-mistakes[a], cmp.Compare(a, b)) }

	m := heatMap{Predicted: slices.SortedFunc(maps.Keys(columns), worstFirst)}
	for _, gold := range slices.SortedFunc(maps.Keys(rows), worstFirst) {
		var cells []heatCell
		for _, predicted := range m.Predicted {
			last := len(cells) - 1
			if i, ok := rows[gold][predicted]; ok {
				heat := math.Sqrt(float64(confusions[i].Count) / float64(confusions[0].Count))
				cells = append(cells, heatCell{Index: i, Level: int(math.Ceil(heatLevels * heat)), Confusion: &confusions[i]})
			} else if last >= 0 && cells[last].Gap > 0 && cells[last].Gap < maxColspan {
				cells[last].Gap++
			} else {
				cells = append(cells, heatCell{Gap: 1})
			}
		}
		m.Rows = append(m.Rows, heatRow{gold, cells})
	}
	return m
}

// examples picks, for each confusion of r, mistakes from all through the corpus.
func examples(r *eval.Result) [][]eval.Mistake {
	groups := map[[2]string][]*eval.Mistake{}
	for i := range r.Mistakes {
		key := [2]string{r.Mistakes[i].Gold, r.Mistakes[i].Predicted}
		groups[key] = append(groups[key], &r.Mistakes[i])
	}
	picked := make([][]eval.Mistake, len(r.Confusions))
	for k, c := range r.Confusions {
		group := groups[[2]string{c.Gold, c.Predicted}]
		n := min(len(group), examplesPerCell)
		for i := range n {
			picked[k] = append(picked[k], *group[i*len(group)/n])
		}
	}
	return picked
}

// A point is a bin, drawn in a square of side 200 whose y axis points down.
type point struct {
	X, Y, Radius string
	eval.Bin
}

func plot(bins []eval.Bin) []point {
	points := make([]point, len(bins))
	for i, b := range bins {
		radius := 2 + math.Log10(float64(b.Words))
		points[i] = point{fmt.Sprintf("%.1f", 200*b.Confidence), fmt.Sprintf("%.1f", 200-200*b.Accuracy), fmt.Sprintf("%.1f", radius), b}
	}
	return points
}
