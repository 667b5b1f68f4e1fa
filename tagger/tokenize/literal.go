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
	if _, _, k := kindAt(text, end); k == letters || k == digits ||
		k == mark && isASCIIDigit(byteAt(text, end+1)) {
		return 0
	}
	return end - i
}

// atomOrAddress is [atomAt], but finds the addresses that start with a word.
func (s *scanner) atomOrAddress(i int) atom {
	a := atomAt(s.text, i)
	if a.mark == '/' && i >= s.noAddress && isPathStart(s.text, a) {
		s.noAddress = pathEnd(s.text, i)
		if strings.Contains(s.text[a.end:s.noAddress], "/") {
			a = atom{start: i, end: s.noAddress, kind: address}
		}
	} else if a.isWord() && i >= s.noAddress && mayGoOn(s.text, a.end) {
		end, ok := addressEnd(s.text, i, a.end)
		if ok {
			a.kind, a.end = address, end
		}
		s.noAddress = end // looking again from each atom would be quadratic
	}
	return a
}

// isPathStart reports whether the slash a could be the root of a file's path.
func isPathStart(text string, a atom) bool {
	before := sketchLast(text[:a.start])
	return (before == ' ' || before == '"' || markID(before).isOpener()) && isASCIILetter(byteAt(text, a.end))
}

// mayGoOn reports whether an address could go on at i.
func mayGoOn(text string, i int) bool {
	b := byteAt(text, i)
	return isASCIILetter(b) || isASCIIDigit(b) || isLink(b) && !isASCIISpace(byteAt(text, i+1))
}

// isLink reports whether b can stand between the parts of an address.
func isLink(b byte) bool {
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
		link := i
		for i-link < len("...@") && isLink(byteAt(text, i)) && text[i] != ':' {
			i++
		}
		_, _, k := kindAt(text, i)
		if k != letters && k != digits || i-link > 1 && text[link] != '_' && text[i-1] != '@' {
			i = link
			break
		}
		if i > link {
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
	if !isEnding(text[ending:i]) && !strings.EqualFold(first, "www") {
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
		r, size, k := kindAt(text, i)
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

// isEnding reports whether a name that ends in a dot and this word is surely a
// domain or a file. Endings that are also common words, such as "it", are left
// to the corpus.
func isEnding(word string) bool {
	var buf wordBuffer
	switch string(buf.lower(word)) {
	case "com", "org", "net", "edu", "gov", "mil", "int", "info", "biz", "io", "dev", "app",
		"uk", "ca", "au", "nz", "za", "eu", "fr", "ch", "nl", "ru", "cn", "jp", "ly",
		"htm", "html", "php", "pdf", "doc", "docx", "xls", "xlsx", "ppt", "pptx", "txt", "csv",
		"json", "xml", "yaml", "yml", "md", "jpg", "jpeg", "png", "gif", "zip", "gz", "exe":
		return true
	}
	return false
}

// A wordBuffer holds a short word on the stack.
type wordBuffer [8]byte

// lower returns word in lower case if it is ASCII, and nothing if it is too long.
func (buf *wordBuffer) lower(word string) []byte {
	if len(word) > len(buf) {
		return nil
	}
	for i := range len(word) {
		buf[i] = word[i] | 0x20
	}
	return buf[:len(word)]
}
