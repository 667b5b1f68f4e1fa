// Package emit appends words and numbers to an output, escaped as each format
// needs, without allocating.
package emit

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"math/bits"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/hmmtag/hmmtag/corpus/internal/scan"
)

// The classes of byte that a format cannot always write as they are.
const (
	unusual   = 1 << iota // a control character, or part of one beyond ASCII
	space                 // the space
	quoting               // " and \
	delimiter             // , and ;
	markup                // &, < and >
)

var byteClass = func() (class [256]uint8) {
	for c := range class {
		if c < ' ' || c > '~' {
			class[c] = unusual
		}
	}
	class[' '], class['"'], class['\\'], class[','], class[';'] = space, quoting, quoting, delimiter, delimiter
	class['&'], class['<'], class['>'] = markup, markup, markup
	return class
}()

// appendPlain appends s, and returns the classes of its bytes. The processor
// cannot predict where a loop over a word ends, so words and tags are
// copied in fixed steps that may overlap.
func appendPlain(dst []byte, s string) ([]byte, uint8) {
	at, n := len(dst), len(s)
	if n == 0 || cap(dst)-at < n+8 {
		var classes uint8
		for i := range n {
			classes |= byteClass[s[i]]
		}
		return append(dst, s...), classes
	}
	if n > 8 {
		out, classes := dst[at:at+n], uint8(0)
		for i := 0; i < n; i += 8 {
			from := min(i, n-8)
			w, class := scan.Load64(s[from:]), &byteClass
			binary.LittleEndian.PutUint64(out[from:], w)
			classes |= class[uint8(w)] | class[uint8(w>>8)] | class[uint8(w>>16)] | class[uint8(w>>24)] |
				class[uint8(w>>32)] | class[uint8(w>>40)] | class[uint8(w>>48)] | class[w>>56]
		}
		return dst[:at+n], classes
	}
	out, class := (*[8]byte)(dst[at:at+8]), &byteClass
	if n < 4 {
		a, b, c := s[0], s[n>>1], s[n-1]
		out[0], out[n>>1&7], out[(n-1)&7] = a, b, c
		return dst[:at+n], class[a] | class[b] | class[c]
	}
	head, tail := s[:4], s[n-4:]
	_ = tail[3]
	copy(out[:4], head)
	copy(out[n-4:][:4], tail[:4])
	return dst[:at+n], class[head[0]] | class[head[1]] | class[head[2]] | class[head[3]] |
		class[tail[0]] | class[tail[1]] | class[tail[2]] | class[tail[3]]
}

// Field appends s, or "_" if it is empty, in such a way that it cannot
// break a row: a tab or a line break becomes a space.
func Field(dst []byte, s string) []byte {
	out, classes := appendPlain(dst, s)
	if classes&unusual != 0 || s == "" {
		return appendSpacedBy(dst, s, ' ')
	}
	return out
}

// Unbroken is Field for a format that is cut at spaces.
func Unbroken(dst []byte, s string) []byte {
	out, classes := appendPlain(dst, s)
	if classes&(unusual|space) != 0 || s == "" {
		return appendSpacedBy(dst, s, scan.NoBreakSpace)
	}
	return out
}

func appendSpacedBy(dst []byte, s string, with rune) []byte {
	if s == "" {
		return append(dst, '_')
	}
	for _, r := range s {
		if unicode.IsSpace(r) || r == 0 || 0x1c <= r && r <= 0x1f { // at which some programs end a line
			r = with
		}
		dst = utf8.AppendRune(dst, r)
	}
	return dst
}

// Source appends a stretch of the input, with its lines ending in LF.
func Source(dst []byte, text string) []byte {
	for strings.IndexByte(text, '\r') >= 0 {
		line, rest := scan.CutLine(text)
		if dst = append(dst, line...); strings.IndexByte(text[len(line):], '\n') >= 0 {
			dst = append(dst, '\n')
		}
		text = rest
	}
	return append(dst, text...)
}

// EndLine appends a line end, unless dst is empty after from or has one.
func EndLine(dst []byte, from int) []byte {
	if len(dst) > from && dst[len(dst)-1] != '\n' {
		return append(dst, '\n')
	}
	return dst
}

// Int appends n, which is not negative. With two offsets to each word it
// matters that this is five times as fast as strconv.
func Int(dst []byte, n int) []byte {
	const zeros, eight = '0' * scan.LowBits, 100_000_000
	if n >= eight {
		return binary.LittleEndian.AppendUint64(Int(dst, n/eight), digitsOf(n%eight)|zeros)
	}
	digits := digitsOf(n)
	leading := bits.TrailingZeros64(digits|1<<56) / 8
	dst = binary.LittleEndian.AppendUint64(dst, (digits|zeros)>>(8*leading))
	return dst[:len(dst)-leading]
}

// digitsOf returns the eight decimal digits of n, one in each byte, by halving
// it three times: into fours, pairs and single digits.
func digitsOf(n int) uint64 {
	u := uint64(uint32(n))
	fours := u/10000 | u%10000<<32
	high := fours * 10486 >> 20 & 0x7f_0000007f // each / 100
	pairs := high | (fours-100*high)<<16
	tens := pairs * 103 >> 10 & 0x000f_000f_000f_000f // each / 10
	return tens | (pairs-10*tens)<<8
}

// Probability appends p with four decimals.
func Probability(dst []byte, p float64) []byte {
	n := 0
	if p > 0 {
		n = int(min(p, 1)*10000 + 0.5)
	}
	dst = append(dst, byte('0'+n/10000), '.')
	return binary.LittleEndian.AppendUint32(dst, uint32(digitsOf(n)>>32)|0x30303030)
}

// JSON appends s as a JSON string. encoding/json would allocate.
func JSON(dst []byte, s string) []byte {
	dst = append(dst, '"')
	if out, classes := appendPlain(dst, s); classes&(unusual|quoting) == 0 {
		return append(out, '"')
	}
	for _, r := range s {
		switch {
		case r == '"' || r == '\\':
			dst = append(dst, '\\', byte(r))
		case r < ' ' || r == '\u0085' || r == '\u2028' || r == '\u2029': // some readers end lines at these
			dst = fmt.Appendf(dst, `\u%04x`, r)
		default:
			dst = utf8.AppendRune(dst, r)
		}
	}
	return append(dst, '"')
}

// CloseArray ends an array whose every element is followed by a comma.
func CloseArray(dst []byte) []byte {
	if dst[len(dst)-1] == ',' {
		dst = dst[:len(dst)-1]
	}
	return append(dst, ']')
}

// Cell appends a CSV cell that a spreadsheet will not take for a formula.
func Cell(dst []byte, s string) []byte {
	if t := strings.TrimSpace(s); isFormula(t) && !isHarmless(t) {
		s = "'" + s
	}
	out, classes := appendPlain(dst, s)
	if classes == 0 || !strings.ContainsAny(s, "\",;\t\r\n") {
		return out
	}
	return append(append(append(dst, '"'), strings.ReplaceAll(s, `"`, `""`)...), '"')
}

// isFormula reports whether s starts as a formula does, after any apostrophes.
// [Cell] guards such a cell with one more.
func isFormula(s string) bool {
	s = strings.TrimLeft(s, "'")
	return s != "" && (s[0] == '=' || s[0] == '+' || s[0] == '-' || s[0] == '@')
}

// Unguard takes off the apostrophe that [Cell] puts before a formula.
func Unguard(s string) string {
	if isFormula(s) {
		return strings.TrimPrefix(s, "'")
	}
	return s
}

// SmallProbability appends the probability of a whole sequence, which may be tiny.
func SmallProbability(dst []byte, p float64) []byte { return strconv.AppendFloat(dst, p, 'g', 4, 64) }

// isHarmless reports whether a spreadsheet leaves s as it is, though it starts
// like a formula: it is a lone sign, a dash of hyphens, or a negative number.
func isHarmless(s string) bool {
	whole, fraction, hasPoint := strings.Cut(strings.TrimPrefix(s, "-"), ".")
	return len(s) == 1 || strings.Trim(s, "-") == "" || scan.IsNumber(whole) && (!hasPoint || scan.IsNumber(fraction))
}

// XML is [Field] for text in XML. It leaves quotation marks as they are.
func XML(dst []byte, s string) []byte {
	if out, classes := appendPlain(dst, s); classes&(unusual|markup) == 0 && s != "" {
		return out
	}
	return appendEscaped(dst, cmp.Or(s, "_"), false)
}

// Attribute appends s as the quoted value of an attribute in XML, on one line.
func Attribute(dst []byte, s string) []byte {
	return append(appendEscaped(append(dst, '"'), s, true), '"')
}

func appendEscaped(dst []byte, s string, quotes bool) []byte {
	for _, r := range s {
		switch {
		case r == '&':
			dst = append(dst, "&amp;"...)
		case r == '<':
			dst = append(dst, "&lt;"...)
		case r == '>':
			dst = append(dst, "&gt;"...)
		case r == '"' && quotes:
			dst = append(dst, "&quot;"...)
		case scan.IsSpace(r):
			dst = append(dst, ' ')
		case r == '\ufffe' || r == '\uffff': // XML has no way to write these
			dst = utf8.AppendRune(dst, utf8.RuneError)
		default:
			dst = utf8.AppendRune(dst, r)
		}
	}
	return dst
}
