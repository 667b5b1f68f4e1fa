package tagger

import (
	"fmt"
	"slices"

	"github.com/hmmtag/hmmtag/corpus/atomicfile"
	"github.com/hmmtag/hmmtag/tagger/internal/counts"
	"github.com/hmmtag/hmmtag/tagger/internal/format1"
	"github.com/hmmtag/hmmtag/tagger/internal/modelfile"
	"github.com/hmmtag/hmmtag/tagger/internal/morph"
	"github.com/hmmtag/hmmtag/tagger/internal/tables"
	"github.com/hmmtag/hmmtag/tagger/tokenize"
)

// A model file has two kinds of section. The sources are what training learned:
// the header, the counts, the weights and the tokenizer's examples. The tables are estimated
// from the sources, and are saved only to make start-up quick. If a table is of
// another version, all of them are estimated again. Held guesses alone may be missing.

// A header holds the small facts of a model.
type header struct {
	About            string
	Tagged, Untagged int // the words that it was trained on
	tables.Settings
}

func (h *header) part() modelfile.Part {
	return modelfile.Part{Name: "header", Version: 1, Fields: func(c *modelfile.Codec) { modelfile.JSON(c, h) }}
}

func learnerPart(l *tokenize.Learner) modelfile.Part {
	return modelfile.Part{Name: "tokenizer examples", Version: 1, Fields: func(c *modelfile.Codec) {
		c.Compressed(func(c *modelfile.Codec) { c.Binary(l) })
	}}
}

func (m *Model) tableParts() []modelfile.Part {
	tokenizer := modelfile.Part{Name: "tokenizer", Version: 2, Fields: func(c *modelfile.Codec) { c.Binary(m.tokenizer) }}
	return append(m.tables.Parts(), m.morph.Part(), tokenizer)
}

// headerAndWeights are the sources that tagging needs.
func (m *Model) headerAndWeights() []modelfile.Part {
	return []modelfile.Part{m.header.part(), m.tables.WidePart(), m.morph.WeightsPart()}
}

// sources holds the sources that only training needs.
type sources struct {
	counts  *counts.Counts
	morph   morph.Counts
	learner *tokenize.Learner
}

func readSources(f modelfile.File) (s sources, err error) {
	var stored counts.Stored
	s.morph, s.learner = morph.Counts{}, new(tokenize.Learner)
	if err = f.Get(stored.Part(), s.morph.Part(), learnerPart(s.learner)); err == nil {
		s.counts, err = stored.Counts()
	}
	return s, err
}

// assemble gives a model that has all its tables a file.
func (m Model) assemble(s sources) (*Model, error) {
	m.header.Settings, m.file = m.tables.Settings, nil
	large := []modelfile.Part{s.counts.Store().Part(), s.morph.Part(), learnerPart(s.learner)}
	if err := m.file.Put(slices.Concat(m.headerAndWeights(), m.tableParts(), []modelfile.Part{m.tables.GuessesPart()}, large)...); err != nil {
		return nil, err
	}
	return m.ready(), nil
}

// Load reads a model from a file.
func Load(path string) (*Model, error) {
	data, err := modelfile.Read(path)
	if err != nil {
		return nil, err
	}
	m, err := Decode(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return m, nil
}

// Decode returns the model in the bytes of a model file. The model goes on
// using them, so they must not change.
func Decode(data []byte) (*Model, error) {
	if err := modelfile.Check(data); err != nil {
		return nil, err
	}
	m, err := decode(data)
	if err == nil && (!m.tables.Valid() || !m.morph.Valid()) {
		return nil, modelfile.ErrDamaged
	}
	return m, err
}

// MustDecode is [Decode] for a model that is embedded in the program. It trusts
// the data, so it reads only the pages that are used, and it panics on an error.
func MustDecode(data []byte) *Model {
	m, err := decode(data)
	if err != nil {
		panic("tagger: an embedded model: " + err.Error())
	}
	return m
}

func decode(data []byte) (*Model, error) {
	format, sections := modelfile.Unwrap(data)
	if format == 1 {
		return migrate(sections)
	}
	m := Model{tables: tables.Empty(tables.Settings{}), morph: new(morph.Model), tokenizer: new(tokenize.Tokenizer)}
	var err error
	if m.file, err = modelfile.Parse(sections); err != nil {
		return nil, err
	}
	if err := m.file.Get(m.headerAndWeights()...); err != nil {
		return nil, err
	}
	if m.tables.Settings = m.header.Settings; m.file.Has(m.tableParts()...) {
		parts := m.tableParts()
		if guesses := m.tables.GuessesPart(); m.file.Has(guesses) {
			parts = append(parts, guesses)
		}
		if err := m.file.Get(parts...); err != nil {
			return nil, err
		}
		return m.ready(), nil
	}
	s, err := readSources(m.file)
	if err != nil {
		return nil, err
	}
	wide := m.tables.Wide
	m.tables = tables.Build(s.counts, m.header.Settings)
	m.tables.Wide, m.tokenizer = wide, s.learner.Tokenizer()
	m.morph.Rebuild(s.morph)
	return m.assemble(s)
}

// migrate builds a model from the counts in a file of format 1.
func migrate(sections []byte) (*Model, error) {
	old, err := format1.Read(sections)
	if err != nil {
		return nil, err
	}
	s := sources{old.Counts, morph.Counts{}, new(tokenize.Learner)}
	if s.learner.UnmarshalBinary(old.Learner) != nil {
		return nil, modelfile.ErrDamaged
	}
	t := tables.Build(s.counts, tables.Settings{Smoothing: counts.DefaultSmoothing(), Closed: old.Closed})
	h := header{About: old.About, Tagged: old.Tagged, Untagged: old.Untagged}
	return Model{header: h, tables: t, morph: new(morph.Model), tokenizer: s.learner.Tokenizer()}.assemble(s)
}

// MarshalBinary returns the bytes of the model's file.
func (m *Model) MarshalBinary() ([]byte, error) { return m.file.MarshalBinary() }

// Save writes m to a file, which appears whole or not at all. What
// [Model.WithLexicon] and [Model.WithOptions] add is not part of it.
func (m *Model) Save(path string) error {
	data, err := m.MarshalBinary()
	if err != nil {
		return err
	}
	f, err := atomicfile.Create(path)
	if err != nil {
		return err
	}
	defer f.Abort()
	if _, err := f.Write(data); err != nil {
		return err
	}
	return f.Commit()
}
