package wordtag

import (
	"cmp"
	"fmt"
	"strings"
	"testing"
)

// A collector writes word/TAG, with a bar after each sentence.
type collector struct{ strings.Builder }

func (c *collector) EndSentence() { c.WriteString("|") }

func (c *collector) Word(word string, _ int, tag string) error {
	_, err := fmt.Fprintf(c, "%s/%s ", word, tag)
	return err
}

func TestCut(t *testing.T) {
	for field, want := range map[string][2]string{"1/2/CD": {"1/2", "CD"}, "//SYM": {"/", "SYM"}, "/": {"/", ""}, "dog": {"dog", ""}} {
		if word, tag := Cut(field, '/'); [2]string{word, tag} != want {
			t.Errorf("%q: got %q and %q", field, word, tag)
		}
	}
	if got := Separator("my_var_NN 1/2_CD"); got != '_' {
		t.Errorf("the separator is %q", got)
	}
}

func TestTreesAndChunksGiveTheSameWords(t *testing.T) {
	var trees, chunks collector
	_, treeErr := Trees{}.Parse("(S (NP (-NONE- *) (NNS Dogs))\n(VBP bark))\n((UH Hi))", &trees)
	_, chunkErr := Chunks{}.Parse("[ Dogs/NNS ]\nbark/VBP\n=====\nHi/UH\n", &chunks)
	const want = "Dogs/NNS bark/VBP |Hi/UH |"
	if err := cmp.Or(treeErr, chunkErr); err != nil || trees.String() != want || chunks.String() != want {
		t.Errorf("got %q and %q, %v", &trees, &chunks, err)
	}
}
