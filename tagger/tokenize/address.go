package tokenize

import "strings"

// emoticonLen returns the length of the emoticon at i, or 0.
func emoticonLen(text string, i int) int {
	end := i
	switch text[i] {
	case ':', ';', '=':
		mouth := i + 1
		if b := byteAt(text, mouth); b == '-' || b == '\'' {
			mouth++
		}
		b := byteAt(text, mouth)
		if strings.IndexByte(")(DPp", b) >= 0 ||
			strings.IndexByte(`/\|][Oo*`, b) >= 0 && isASCIISpace(byteAt(text, i-1)) {
			end = mouth + 1
		}
		for n := 0; n < 4 && (b == ')' || b == '(') && byteAt(text, end) == b; n++ {
			end++
		}
	case '(', '<', '^', '-', '>':
		for _, face := range [...]string{"(:", "<3", "^_^", "^.^", "-_-", "-.-", ">_<", ">.<"} {
			if strings.HasPrefix(text[i:], face) {
				end = i + len(face)
			}
		}
	}
	if end == i {
		return 0
	}
	// "see:(a)" and "p <3.5" hold no emoticon.
	if _, _, k := classAt(text, end); k == letters || k == digits ||
		k == punct && isASCIIDigit(byteAt(text, end+1)) {
		return 0
	}
	return end - i
}

// nextPretoken is [pretokenAt], but finds the addresses that start with a word.
func (s *scanner) nextPretoken(i int) pretoken {
	a := pretokenAt(s.text, i)
	if a.punct == '/' && i >= s.noAddress && isPathStart(s.text, a) {
		s.noAddress = pathEnd(s.text, i)
		if strings.Contains(s.text[a.end:s.noAddress], "/") {
			a = pretoken{start: i, end: s.noAddress, class: address}
		}
	} else if n := languageSuffix(s.text, a); n > 0 {
		a.class, a.end = address, a.end+n
	} else if a.isWord() && i >= s.noAddress && mayContinueAddress(s.text, a.end) {
		end, ok := addressEnd(s.text, i, a.end)
		if ok {
			a.class, a.end = address, end
		}
		s.noAddress = end // looking again from each pretoken would be quadratic
	}
	return a
}

// languageSuffix returns the length of the marks that end a name such as C++ or
// F#, if a starts one.
func languageSuffix(text string, a pretoken) (n int) {
	switch b := byteAt(text, a.end); {
	case b == '+' && a.class == letters && byteAt(text, a.end+1) == '+':
		n = 2
	case b == '#' && a.end == a.start+1 && isASCIILetter(text[a.start]):
		n = 1
	default:
		return 0
	}
	if _, _, k := classAt(text, a.end+n); k == letters || k == modifier || k == digits && n == 1 || byteAt(text, a.end+n) == text[a.end] {
		return 0
	}
	return n
}

// isPathStart reports whether the slash a could be the root of a file's path.
func isPathStart(text string, a pretoken) bool {
	before := lastCode(text[:a.start])
	return (before == ' ' || before == '"' || punctID(before).isOpener()) && isASCIILetter(byteAt(text, a.end))
}

// mayContinueAddress reports whether an address could go on at i.
func mayContinueAddress(text string, i int) bool {
	b := byteAt(text, i)
	return isASCIILetter(b) || isASCIIDigit(b) || isConnector(b) && !isASCIISpace(byteAt(text, i+1))
}

// isConnector reports whether b can stand between the parts of an address.
func isConnector(b byte) bool {
	return b == '.' || b == '-' || b == '_' || b == '+' || b == '%' || b == '@' || b == ':'
}

// addressEnd reports whether a web address, an e-mail address or a file name
// starts at start, whose first word ends at i. It returns the end of the
// address or, if there is none, of the name that it looked at.
func addressEnd(text string, start, i int) (end int, ok bool) {
	first := text[start:i]
	if byteAt(text, i) == ':' && (strings.HasPrefix(text[i:], "://") || strings.EqualFold(first, "mailto")) {
		return pathEnd(text, i), true
	}
	ending, mail := 0, false
	for {
		neighborCode := i
		for i-neighborCode < len("...@") && isConnector(byteAt(text, i)) && text[i] != ':' {
			i++
		}
		_, _, k := classAt(text, i)
		if k != letters && k != digits || i-neighborCode > 1 && text[neighborCode] != '_' && text[i-1] != '@' {
			i = neighborCode
			break
		}
		if i > neighborCode {
			mail = mail || text[i-1] == '@'
			if ending = 0; text[i-1] == '.' {
				ending = i
			}
		}
		i = runEnd(text, i, k)
	}
	if mail || ending == 0 {
		return i, mail
	}
	if hintOf(text[ending:i])&extension == 0 && !strings.EqualFold(first, "www") {
		return i, false
	}
	if b := byteAt(text, i); b == '/' || b == ':' && isASCIIDigit(byteAt(text, i+1)) {
		i = pathEnd(text, i)
	}
	return i, true
}

// pathEnd returns the end of a web address that goes on at i, leaving out the
// punctuation of the sentence around it.
func pathEnd(text string, i int) int {
	end, depth := i, 0
	for {
		r, size, k := classAt(text, i)
		i += size
		switch {
		case r == '(' || r == '[':
			depth++
		case r == ')' || r == ']':
			if depth--; depth < 0 {
				return end
			}
			end = i
		case k == letters, k == digits, k == modifier, strings.ContainsRune("/=#_-~+&%", r):
			end = i
		case !strings.ContainsRune(".,:;!?'*@$|", r):
			return end
		}
	}
}
