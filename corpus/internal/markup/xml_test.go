package markup

import (
	"strings"
	"testing"
)

var xmlCases = [][2]string{
	{"", ""},
	{"<a/>", ""},
	{"<play><speech><who>HAMLET</who><line>To be,</line>\n<line>or not</line></speech></play>", "HAMLET|To be,|or not"},
	{"<p><b>I</b> <i>really</i> like un<hi>real</hi>ly\n\n  long<pb n='2'/>er ones.</p>", "I really like unreally longer ones."},
	{"<p>a<b><i>b</i> <i>c</i></b>d</p>", "ab cd"},
	{"<p>See:<list>\n<item>one</item>\n<item>t<b>w</b>o</item>\n</list>and so on</p>", "See:|one|two|and so on"},
	{"<?xml version='1.0' encoding='ISO-8859-1'?><!-- no --><x:a b='no'>é<?no?><!--no-->s</x:a>\n", "és"},
	{"<a>&lt;&amp;&apos;&#233;&#x1F600; <![CDATA[<b> &amp;]]>c<![CDATA[]]></a>", "<&'é😀 <b> &amp;c"},
	{`<!DOCTYPE a SYSTEM "a.dtd"><a>caf&eacute;&semi; &product.name; &notable; &hellip;</a>`, "café; …"},
	{`<!DOCTYPE a [<!ENTITY x "no"><!ENTITY y "&x;&x;"><!ENTITY z SYSTEM "z.txt">]><a>a&y;b&z;</a>`, "a b"},
}

func TestXML(t *testing.T) { checkTexts(t, XML, xmlCases) }

func FuzzXML(f *testing.F) { fuzz(f, XML, xmlCases) }

func TestMalformedXMLIsAnErrorWithItsLine(t *testing.T) {
	for src, want := range map[string]string{
		"<a>\n<b>\n</a>":              "line 3: malformed XML: element <b> closed by </a>",
		"<a>\ntext":                   "line 2: malformed XML: unexpected EOF",
		"<a>\nAT&T</a>":               "line 2: malformed XML: invalid character entity &T",
		"<a>\n\n&nbsp;</a>":           "line 3: malformed XML: invalid character entity &nbsp;",
		"<a b=c/>":                    "line 1: malformed XML: unquoted",
		"<a/>\n\n<b/>":                "line 3: " + errOutside.Error(),
		"<a/>\n\ntext\n\n":            "line 3: " + errOutside.Error(),
		"<!-- -->":                    "line 1: " + errNoRoot.Error(),
		"\n<?xml version='9.0'?><a/>": "line 2: xml: unsupported version",
	} {
		if _, err := XML(src); err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %s", src, err, want)
		}
	}
}
