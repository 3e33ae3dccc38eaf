package secrets

import (
	"encoding/base64"
	"strings"

	"secaudit/internal/finding"
)

const (
	// maxDepth is the number of layers of base64 that are taken off.
	maxDepth = 2
	// leastEncoded is the length in base64 of the shortest token.
	leastEncoded = 24
	// wrappedLine is the least width at which encoders break their output into lines.
	wrappedLine = 60
)

func isEncoded(b byte) bool { return isBase64(b) || b == '-' || b == '_' }
func isPadding(b byte) bool { return b == '=' }
func isPrintable(b byte) bool {
	return ' ' <= b && b <= '~' || isSpace(b)
}

// encoded searches each run of base64 that holds text. A run that is long enough must cover one in every
// leastEncoded bytes, so the bytes between are seldom read.
func (s *search) encoded(depth int) {
	text := s.text
	for at := leastEncoded - 1; at < len(text); {
		start := skipBack(text, at+1, leastEncoded, isEncoded)
		if at+1-start < leastEncoded {
			at = start + leastEncoded - 1
			continue
		}
		end := s.runEnd(start)
		if decoded, shift := decodeText(text[start:end]); decoded != "" {
			s.unwrap(finding.Span{Start: start, End: skip(text, end, 2, isPadding)}, shift, decoded, depth)
		}
		at = end + leastEncoded
	}
}

// runEnd follows a run of base64 over the line breaks that an encoder put in.
func (s *search) runEnd(start int) int {
	for width := 0; ; {
		end := skip(s.text, start, len(s.text), isEncoded)
		if width == 0 {
			width = end - start
		}
		next := skip(s.text, end+1, longestName, isBlank)
		nextEnd := skip(s.text, next, width, isEncoded)
		if end-start != width || width < wrappedLine || width > longestName || width%4 != 0 || byteAt(s.text, end) != '\n' ||
			nextEnd == next || !among(byteAt(s.text, skip(s.text, nextEnd, 2, isPadding)), "\n\"'\x00") {
			return end
		}
		start = next
	}
}

// decodeText decodes a run if its middle holds text. The run may begin with a few bytes of something else, such as a
// path, so each of the four alignments is tried.
func decodeText(run string) (decoded string, shift int) {
	if !holds(run, isUpper) {
		return "", 0
	}
	if strings.ContainsAny(run, "-_\n") {
		run = strings.Map(standardBase64, run)
	}
	const probe = 20
	var sample [probe]byte
	for shift := range 4 {
		middle := (len(run)-probe-3)/8*4 + shift
		n, _ := base64.RawStdEncoding.Decode(sample[:], []byte(run[middle:middle+probe]))
		if n > 0 && all(string(sample[:n]), isPrintable) {
			data, _ := base64.RawStdEncoding.DecodeString(run[shift:])
			return string(data), shift
		}
	}
	return "", 0
}

func standardBase64(r rune) rune {
	switch r {
	case '-':
		return '+'
	case '_':
		return '/'
	case '\n', ' ', '\t':
		return -1
	}
	return r
}

// unwrap records the secrets of a decoded run, each at the characters that encode it, and masks the whole run.
func (s *search) unwrap(run finding.Span, shift int, decoded string, depth int) {
	at, passed := run.Start, 0
	// offsetOf moves on to the run's nth character, passing over line breaks and indentation.
	offsetOf := func(nth int) int {
		for ; at < run.End && (passed < nth || isSpace(s.text[at])); at++ {
			if !isSpace(s.text[at]) {
				passed++
			}
		}
		return at
	}
	before := len(s.found)
	for _, found := range mostSpecific(s.rules.find("", decoded, depth+1)) {
		if found.wrapped == "" {
			found.wrapped = decoded[found.Start:found.End]
		}
		if found.reference || found.generic() && !isRandom(found.wrapped) && !holds(found.wrapped, isDigit) {
			continue
		}
		if isBlankedToken(found.wrapped) {
			found.check, found.detector = nil, ""
		}
		if isSignersID(decoded[:found.Start]) {
			found.doubt = "It only names the key that signed an address: severity lowered."
		}
		found.Span, found.name = finding.Span{Start: offsetOf(shift + found.Start*4/3), End: offsetOf(shift + found.End*4/3)}, ""
		s.found = append(s.found, found)
	}
	if len(s.found) > before {
		s.conceal(run)
	}
}
