package tokenize

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/tagger/tokenize/internal/segment"
)

// A surfaceToken is a token as it is written: one word, or a multiword.
type surfaceToken struct {
	text  string
	words []corpus.Token
}

func surfaceTokens(s *corpus.Sentence) []surfaceToken {
	tokens := make([]surfaceToken, 0, len(s.Tokens))
	multiwords := s.Multiwords
	for i := 0; i < len(s.Tokens); {
		t := surfaceToken{s.Tokens[i].Text, s.Tokens[i : i+1]}
		if len(multiwords) > 0 && multiwords[0].First == i {
			if m := multiwords[0]; m.Last >= i && m.Last < len(s.Tokens) {
				t = surfaceToken{m.Text, s.Tokens[i : m.Last+1]}
			}
			multiwords = multiwords[1:]
		}
		i += len(t.words)
		if t.text = strings.TrimSpace(t.text); t.text != "" {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

// A goldText is a training sentence as running text, with its gold cuts.
type goldText struct {
	text string
	cuts []cut // for each offset, and the end
}

// A cut is what starts or ends at an offset.
type cut uint8

const (
	tokenCut cut = iota + 1
	multiwordStart
	wordCut // between the words of a multiword
)

// A gap is what stands before a token.
type gap uint8

const (
	spaceGap  gap = iota
	noGap         // the tokens touch
	cliticGap     // they touch, and form a multiword
)

// goldTexts returns the ways in which a sentence may have been written: one if its
// text is known. If not, a word such as "'s" or "'n" may have touched its
// neighbour or stood alone, so both are returned.
func goldTexts(text string, tokens []surfaceToken) []goldText {
	if gaps, ok := readGaps(text, tokens); ok {
		return []goldText{newGoldText(tokens, gaps)}
	}
	tokens = slices.Clone(tokens)
	for i := range tokens {
		tokens[i].text = unescape(tokens[i].text)
	}
	tight, loose := guessGaps(tokens, true), guessGaps(tokens, false)
	if slices.Equal(tight, loose) {
		return []goldText{newGoldText(tokens, tight)}
	}
	return []goldText{newGoldText(tokens, tight), newGoldText(tokens, loose)}
}

func newGoldText(tokens []surfaceToken, gaps []gap) goldText {
	size := len(tokens)
	for _, t := range tokens {
		size += len(t.text)
	}
	var text strings.Builder
	text.Grow(size)
	cuts := make([]cut, size)
	for i, t := range tokens {
		if i > 0 && gaps[i] == spaceGap {
			text.WriteByte(' ')
		}
		start := text.Len()
		text.WriteString(t.text)
		cuts[start], cuts[text.Len()] = tokenCut, tokenCut
		if gaps[i] == cliticGap {
			cuts[start] = wordCut
		}
		if len(t.words) == 1 {
			continue
		}
		cuts[start] = multiwordStart
		rest := t.text
		for _, word := range t.words {
			if cut, ok := strings.CutPrefix(rest, "-"); ok && rest != t.text && !strings.HasPrefix(word.Text, "-") {
				rest = cut // a hyphen that belongs to no word
				cuts[text.Len()-len(rest)] = wordCut
			}
			var spelled bool
			if rest, spelled = strings.CutPrefix(rest, word.Text); !spelled || rest == "" {
				break
			}
			cuts[text.Len()-len(rest)] = wordCut
		}
	}
	return goldText{text.String(), cuts}
}

// readGaps finds the tokens in text. It fails if they are not there, or if text
// is only the tokens with spaces between.
func readGaps(text string, tokens []surfaceToken) (gaps []gap, ok bool) {
	gaps = make([]gap, len(tokens))
	touching, stray := false, false
	for i, t := range tokens {
		rest := strings.TrimLeftFunc(text, unicode.IsSpace)
		if i > 0 && len(rest) == len(text) {
			gaps[i], touching = noGap, true
		}
		stray = stray || t.text == "." || t.text == "," || t.text == "。"
		if text, ok = strings.CutPrefix(rest, t.text); !ok {
			return nil, false
		}
	}
	return gaps, touching || !stray
}

// unescape undoes the Penn Treebank's spellings.
func unescape(word string) string {
	switch word {
	case "-LRB-", "-LSB-", "-LCB-":
		return "("
	case "-RRB-", "-RSB-", "-RCB-":
		return ")"
	case "``":
		return "“"
	case "''":
		return "”"
	case "`":
		return "‘"
	}
	return word
}

// guessGaps spaces bare words by the common rules of typing. If tight, words
// that start or end with an apostrophe or a hyphen touch their neighbours.
func guessGaps(tokens []surfaceToken, tight bool) []gap {
	gaps := make([]gap, len(tokens)+1)
	var double, single bool // whether a quotation is open
	for i, t := range tokens {
		prev := ""
		if i > 0 {
			prev = tokens[i-1].text
		}
		var left, right bool
		first := pretokenAt(t.text, 0)
		switch m := first.punct; {
		case first.class != punct || first.end < len(t.text):
			if !tight {
				break
			}
			last := lastCode(t.text)
			left, right = m == '-', last == '\''
			if m == '\'' || first.end == 1 && firstCode(t.text[1:]) == '\'' && first.class == letters &&
				t.text[0]|0x20 == 'n' && len(t.text) <= len("n’t") && !right {
				gaps[i] = cliticGap
			}
		case m == '"':
			left, right, double = double, !double, !double
		case m == '\'' && !single && strings.HasSuffix(prev, "s"):
			gaps[i] = cliticGap
		case m == '\'' || m == openSingle:
			left, right, single = single, !single, !single
		case m == '-' || m == '/' || m == enDash:
			left, right = true, true
		case m.isOpener() || m == '$' || m == '#':
			right = true
		case m.isCloser() || m.isTerminal() || m == ',' || m == ';' || m == ':' || m == '%':
			left = m != '.' || !strings.HasSuffix(prev, ".")
		}
		r, _ := utf8.DecodeRuneInString(t.text)
		if before, _ := utf8.DecodeLastRuneInString(prev); isWide(r) || isWide(before) {
			left = true
		}
		if left && gaps[i] == spaceGap {
			gaps[i] = noGap
		}
		if right {
			gaps[i+1] = noGap
		}
	}
	return gaps
}

// An oracle gives the scanner the gold outcomes for one training sentence, and
// records them as events.
type oracle struct {
	goldText
	learner *Learner
	next    int // where the next sentence starts
}

// collectEvents scans the pending sentence, followed by the text of the next.
func (l *Learner) collectEvents(next string) {
	for _, pending := range l.pending {
		o := &oracle{goldText: pending, learner: l, next: len(pending.text) + len(l.gap)}
		l.cutter.Cut(cutFunc(func(c *corpus.Cutter, text string) {
			s := scanner{Tokenizer: &l.candidates, out: c, text: text, oracle: o}
			s.run(0, len(o.text))
		}), pending.text+l.gap+next)
	}
	l.pending = nil
}

// record counts an instance with its gold outcome, and returns it.
func (o *oracle) record(at instance, a outcome) outcome {
	words, attrs := at.pack()
	e, events := event{words, attrs | uint64(a)<<56}, o.learner.events
	if len(events) < maxEvents || events[e] > 0 {
		events[e]++
	}
	return a
}

// attachment returns the gold outcome for the mark cur.
func (o *oracle) attachment(prev, cur, next pretoken) outcome {
	left := prev.isWord() && o.cuts[cur.start] == 0
	right := next.isWord() && o.cuts[cur.end] == 0
	last := lastRune(o.text[:cur.start])
	switch {
	case cur.punct == '.' && !next.isWord():
	case prev.isWord() && o.cuts[cur.start] == wordCut:
		return cliticAt
	case left && last > prev.start && o.cuts[last] != 0:
		return cliticBefore
	}
	return outcome(bit(left) | bit(right)<<1)
}

// alphanumeric returns the gold outcome for letters and digits that touch at i.
func (o *oracle) alphanumeric(i int) outcome {
	if o.cuts[i] == 0 {
		return attachBoth
	}
	return detached
}

// countRun counts the gold words of a run of unspaced text at start.
func (o *oracle) countRun(run segment.Run, start int) {
	var words []string
	from := 0
	for i := range run.Text {
		if i > 0 && o.cuts[start+i] != 0 {
			words, from = append(words, run.Text[from:i]), i
		}
	}
	o.learner.unspaced.Add(run.Before, append(words, run.Text[from:]), run.After)
}

// split counts whether the form at start is a multiword here.
func (o *oracle) split(at instance, start int) {
	o.record(at, outcome(bit(o.cuts[start] == multiwordStart)))
}
