package textfile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"
	"golang.org/x/text/unicode/norm"

	"houserule/engine/fault"
)

const (
	saveAsText = "open it and use Save As to make a plain text (UTF-8) file"
	saveAsCSV  = "open it and use Save As to make a CSV (UTF-8) file"
	// endOfFile is Ctrl-Z, which old DOS programs leave at the end.
	endOfFile = "\x1a"
)

var lineEnds = strings.NewReplacer("\r\r\n", "\n", "\r\n", "\n", "\r", "\n", "\u2028", "\n", "\u2029", "\n")

// Decode turns the bytes of a text file into UTF-8 in composed form (NFC), with
// "\n" ending its lines and no byte-order mark. It reads UTF-8, UTF-16 and
// Windows-1252. The name is only for errors.
func Decode(name string, data []byte) (string, error) {
	if format, fix := foreignFormat(data); format != "" {
		return "", fault.New("cannot read %s: it is really %s, not plain text", name, format).WithFix("%s", fix)
	}
	text, whole := toUTF8(data)
	text = strings.ReplaceAll(text, "\ufeff", "")
	if body := strings.TrimRight(text, "\r\n"); strings.HasSuffix(body, endOfFile) {
		text = strings.TrimRight(body, endOfFile)
	}
	if isBinary(text) {
		return "", fault.New("cannot read %s: it is not a text file", name).WithFix("if it is the right file, %s", saveAsText)
	}
	if before, _, found := strings.Cut(text, "\x00"); found {
		return "", fault.New("cannot read %s: line %d holds a zero byte, so it is damaged or not a text file", name, strings.Count(before, "\n")+1).
			WithFix("retype that line, or %s", saveAsText)
	}
	if !whole {
		return "", fault.New("cannot read %s: it is damaged, or saved in an encoding that is not known here", name).WithFix(saveAsText)
	}
	return norm.NFC.String(lineEnds.Replace(text)), nil
}

// toUTF8 also reports whether every byte made sense.
func toUTF8(data []byte) (text string, whole bool) {
	if wide := wideEncoding(data); wide != nil {
		if len(data)%2 == 1 {
			data = bytes.TrimSuffix(data, []byte(endOfFile))
		}
		return convert(wide, data)
	}
	if utf8.Valid(data) {
		return string(data), true
	}
	// Line by line, because a file that two editors have touched can hold both.
	var out strings.Builder
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte("\ufeff"))) {
		if utf8.Valid(line) {
			out.Write(line)
			continue
		}
		converted, ok := convert(charmap.Windows1252, line)
		if !ok {
			return string(data), false
		}
		out.WriteString(converted)
	}
	return out.String(), true
}

func convert(from encoding.Encoding, data []byte) (text string, whole bool) {
	converted, err := from.NewDecoder().Bytes(data)
	return string(converted), err == nil && !bytes.Contains(converted, []byte("\ufffd"))
}

// wideEncoding recognises UTF-16 and UTF-32, and returns nil for anything else.
func wideEncoding(data []byte) encoding.Encoding {
	little := unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM)
	big := unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM)
	switch {
	case startsWith(data, "\xff\xfe\x00\x00"), startsWith(data, "\x00\x00\xfe\xff"):
		return utf32.UTF32(utf32.LittleEndian, utf32.UseBOM)
	case startsWith(data, "\xff\xfe"):
		return little
	case startsWith(data, "\xfe\xff"):
		return big
	}
	// With no mark, spaces, digits and line ends still put zeros in every other byte.
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	const bytesPerZero, lopsided = 16, 4
	switch most := max(zeros[0], zeros[1]); {
	case most*bytesPerZero < len(data) || most <= lopsided*min(zeros[0], zeros[1]):
		return nil
	case most == zeros[1]:
		return little
	}
	return big
}

func startsWith(data []byte, prefix string) bool { return bytes.HasPrefix(data, []byte(prefix)) }

// isBinary puts up with a stray control code, which a paste can leave behind.
func isBinary(text string) bool {
	const strays, bytesPerStray = 2, 20
	controls := 0
	for i := range len(text) {
		if c := text[i]; c < ' ' && (c < '\t' || c > '\r') {
			controls++
		}
	}
	return controls > strays+len(text)/bytesPerStray
}

// foreignFormats are told by how a file starts and, for the containers that
// several programs share, by the name of a part inside.
var foreignFormats = []struct{ start, part, format, fix string }{
	{`{\rtf`, "", "a rich text (RTF) document", "in TextEdit choose Format > Make Plain Text; elsewhere " + saveAsText},
	{"%PDF-", "", "a PDF document", "copy its text into a plain text file"},
	{zipStart, "opendocument.spreadsheet", "an OpenDocument spreadsheet", saveAsCSV},
	{zipStart, "opendocument.text", "an OpenDocument text document", saveAsText},
	{zipStart, "word/document", "a Word document", saveAsText},
	{zipStart, "xl/workbook", "an Excel workbook", saveAsCSV},
	{zipStart, "Index/Document.iwa", "a Pages or Numbers document", "use File > Export To, and choose Plain Text or CSV"},
	{zipStart, "", "a zip archive", "unpack it and name the file inside"},
	{officeStart, "W\x00o\x00r\x00d\x00D\x00o\x00c", "a Word document", saveAsText},
	{officeStart, "", "an Excel workbook or another Office file", saveAsCSV},
	{"\x1f\x8b", "", "a gzip archive", "unpack it and name the file inside"},
}

const (
	zipStart    = "PK\x03\x04"
	officeStart = "\xd0\xcf\x11\xe0"
)

func foreignFormat(data []byte) (format, fix string) {
	for _, known := range foreignFormats {
		if startsWith(data, known.start) && bytes.Contains(data, []byte(known.part)) {
			return known.format, known.fix
		}
	}
	return "", ""
}
