package markup

import (
	"bytes"
	"regexp"
)

// Charset returns the name of the encoding that an HTML or XML document declares
// near its start, such as "ISO-8859-1", or "" if it declares none.
func Charset(src []byte) string {
	declaration := regexp.MustCompile(`(?i)(?:^<\?xml\s[^>]*encoding|<meta\s[^>]*charset)\s*=\s*["']?([\w.:-]+)`)
	if match := declaration.FindSubmatch(bytes.TrimSpace(src[:min(len(src), 4<<10)])); match != nil {
		return string(match[1])
	}
	return ""
}
