package sniff

import (
	"testing"

	"github.com/hmmtag/hmmtag/corpus/internal/tagname"
)

func TestHead(t *testing.T) {
	conllu := "1\tHi\t_\tINTJ\t_\t_\t0\troot\t_\t_\n"
	for head, want := range map[string]Guess{
		"The dog barks.\nIt runs.\n":         {},
		"See http://example.org/a and/or b.": {},
		"{\"a\" is a key} in\nprose.\n":      {},
		conllu:                               {CoNLLU, true},
		"1\t2\t3\t4\t5\t6\t7\t8\t9\t10\n":    {Layout: Vertical},
		"The/DT dog/NN\n":                    {Slash, true},
		"The/DT dog/NN and a cat/NN\n":       {Layout: Slash},
		"TCP/IP and/or\nI/O\n":               {Layout: Slash},
		"SIGN/IN FROM/TO\n":                  {Layout: Slash},
		"The DT\ndog NN\n":                   {Vertical, true},
		"SEE ALSO\nBUY NOW\nTHE END\n":       {Layout: Vertical},
		"(S (NNS Dogs) (VBP bark))\n":        {Penn, true},
		"(SEE ALSO)\n(BUY NOW)\n":            {Layout: Penn},
		"word;tag\nHi;UH\n":                  {CSV, true},
		"{\"text\":\"Hi\"}\n":                {JSONL, true},
		"{\n  \"text\": \"Hi\"\n}\n":         {JSON, true},
		"<!DOCTYPE html>\n<p>Hi":             {HTML, true},
		"The|DT dog|NN":                      {Layout: Tagged},
	} {
		if got := Head(head, "", nil); got != want {
			t.Errorf("%q: got %+v, want %+v", head, got, want)
		}
	}
	if got := Head("Der/ART Hund/N\n", "", tagname.Set{"ART": true, "N": true}); got != (Guess{Slash, true}) {
		t.Errorf("with a model's tags: got %+v", got)
	}
}
