package render

import (
	"bytes"
	"encoding/xml"
	"slices"
	"strings"
	"testing"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger"
)

func TestSVGKeepsWordsAsText(t *testing.T) {
	column := tagger.Column{Word: "<script>&\x01", Best: 5}
	for i, tag := range []string{"a", "b", "c", "d", "e", "</g>"} {
		column.Candidates = append(column.Candidates, tagger.Candidate{Tags: corpus.Tags{XPOS: tag}, Posterior: float64(6-i) / 21})
	}
	var b bytes.Buffer
	if err := SVG(&b, [][]tagger.Column{{column, column}}); err != nil {
		t.Fatal(err)
	}
	var svg struct {
		Texts []string `xml:"text"`
		Boxes []struct {
			Class string `xml:"class,attr"`
			Title string `xml:"title"`
		} `xml:"g"`
	}
	if err := xml.Unmarshal(b.Bytes(), &svg); err != nil {
		t.Fatal(err)
	}
	if !slices.Contains(svg.Texts, "<script>&\ufffd") || !slices.Contains(svg.Texts, "+2 more") {
		t.Errorf("the texts are %q", svg.Texts)
	}
	// The best path is drawn even through the least probable candidate.
	var boxes []string
	for _, box := range svg.Boxes[:boxesInRow] {
		boxes = append(boxes, box.Class+box.Title)
	}
	if got, want := strings.Join(boxes, " "), "best</g> a b c"; got != want {
		t.Errorf("the boxes are %q, want %q", got, want)
	}
}
