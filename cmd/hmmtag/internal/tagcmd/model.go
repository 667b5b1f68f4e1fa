package tagcmd

import (
	"fmt"
	"io"
	"os"
	"sync"

	"github.com/urfave/cli/v2"

	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/console"
	"github.com/hmmtag/hmmtag/cmd/hmmtag/internal/input"
	"github.com/hmmtag/hmmtag/corpus"
	"github.com/hmmtag/hmmtag/models"
	"github.com/hmmtag/hmmtag/tagger"
)

// fallback is the model for input whose language is in doubt, or is not judged.
const fallback = "en"

// A modelChoice finds the model for each input, and gives it the lexicon.
type modelChoice struct {
	named                *tagger.Model // or the fallback, without the lexicon
	name                 string
	byDocument, byRecord bool // the language decides

	lexicon     []corpus.Entry
	lexiconPath string
	loaders     map[string]func() (*tagger.Model, error) // by name; each loads once
}

func chooseModels(c *cli.Context, read corpus.ReadOptions) (_ *modelChoice, err error) {
	m := &modelChoice{name: c.String("model"), lexiconPath: c.String("lexicon")}
	if !c.IsSet("model") || m.name == "auto" {
		judges := read.Tokenizer == nil // another tokenizer knows only English
		m.name, m.byDocument, m.byRecord = fallback, judges, judges && c.IsSet("model")
	}
	if m.named, err = models.Load(m.name); err != nil {
		return nil, err
	}
	if m.lexiconPath != "" {
		if m.lexicon, err = input.ReadLexicon(m.lexiconPath, read); err != nil {
			return nil, err
		}
	}
	m.loaders = map[string]func() (*tagger.Model, error){}
	for _, builtin := range models.Builtins() {
		m.loaders[builtin.Name] = sync.OnceValues(func() (*tagger.Model, error) { return m.withLexicon(models.Load(builtin.Name)) })
	}
	m.loaders[m.name] = sync.OnceValues(func() (*tagger.Model, error) { return m.withLexicon(m.named, nil) })
	return m, nil
}

func (m *modelChoice) withLexicon(model *tagger.Model, err error) (*tagger.Model, error) {
	if err != nil || m.lexiconPath == "" {
		return model, err
	}
	if model, err = model.WithLexicon(m.lexicon); err != nil {
		return nil, fmt.Errorf("%s: %w", m.lexiconPath, err)
	}
	return model, nil
}

// forDocument returns the model for an input that opens so. The opening of
// anything but a document of running text is empty.
func (m *modelChoice) forDocument(name, opening string) (*tagger.Model, error) {
	if m.byDocument && opening != "" {
		if builtin, ok := models.Find(models.Detect(opening)); ok && builtin.Name != fallback {
			console.Notef("%s looks like %s, and is tagged with -m %s", name, builtin.Language, builtin.Name)
			return m.loaders[builtin.Name]()
		}
	}
	return m.loaders[m.name]()
}

// hint warns about a file of records, lines or corpus that looks foreign. It is
// tagged as English all the same, since such input is never guessed at.
func (m *modelChoice) hint(path string) {
	if !m.byDocument || m.byRecord {
		return
	}
	f, err := os.Open(path)
	if err != nil {
		return // reading it reports that
	}
	defer f.Close()
	opening, _ := io.ReadAll(io.LimitReader(f, models.OpeningSize))
	if builtin, ok := models.Find(models.Detect(string(opening))); ok && builtin.Name != fallback {
		console.Notef("%s is tagged as English, but looks like %s; if it is, use -m %s", path, builtin.Language, builtin.Name)
	}
}

// forRecord returns the model for the text of a record. A language whose model
// lacks a tag of the lexicon is not the one that the user has in mind.
func (m *modelChoice) forRecord(text string) *tagger.Model {
	model, err := m.loaders[models.Detect(text)]()
	if err != nil {
		model, _ = m.loaders[m.name]() // forDocument has reported any error
	}
	return model
}
