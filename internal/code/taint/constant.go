package taint

import (
	"math"
	"strconv"
	"strings"
)

// hole stands for an unknown part of a text.
const hole = "…"

type constantKind uint8

const (
	notConstant constantKind = iota
	partialText              // text with holes
	wholeText
	number
	boolean
	null
)

// A constant is a value that is known without running the program.
type constant struct {
	text string
	kind constantKind
	// soft marks one that other code may have changed.
	soft bool
}

func (c constant) whole() bool { return c.kind >= wholeText }

func (c constant) isText() bool { return c.kind == partialText || c.kind == wholeText }

// truth says whether a branch on the constant is taken, if that is certain.
func (c constant) truth() (holds, certain bool) {
	if !c.whole() || c.soft {
		return false, false
	}
	falsy := c.kind == null || c.kind == boolean && c.text == "false" || c.kind == number && c.text == "0" || c.text == ""
	return !falsy, true
}

func (m *arena) constantValue(kind constantKind, text string) *value {
	return m.newValue(value{known: constant{kind: kind, text: text}})
}

func joinConstants(a, b constant) constant {
	if a.kind == b.kind && a.text == b.text {
		a.soft = a.soft || b.soft
		return a
	}
	if !a.isText() || !b.isText() {
		return constant{}
	}
	shared := 0
	for shared < min(len(a.text), len(b.text)) && a.text[shared] == b.text[shared] {
		shared++
	}
	return constant{kind: partialText, text: strings.TrimSuffix(strings.ToValidUTF8(a.text[:shared], ""), hole) + hole, soft: a.soft || b.soft}
}

func (m *arena) numberValue(literal string) *value {
	if n, err := strconv.ParseInt(strings.TrimRight(literal, "lLn"), 0, 64); err == nil {
		literal = strconv.FormatInt(n, 10)
	} else if x, err := strconv.ParseFloat(strings.TrimRight(literal, "fFdD"), 64); err == nil {
		literal = strconv.FormatFloat(x, 'f', -1, 64)
	}
	return m.constantValue(number, literal)
}

func (m *arena) booleanValue(holds bool) *value {
	return m.constantValue(boolean, strconv.FormatBool(holds))
}

// fold applies an operator to two numbers.
func (m *arena) fold(operator, left, right string) *value {
	a, errLeft := strconv.ParseFloat(left, 64)
	b, errRight := strconv.ParseFloat(right, 64)
	if errLeft != nil || errRight != nil {
		return unknown
	}
	var result float64
	switch {
	case operator == "+":
		result = a + b
	case operator == "-":
		result = a - b
	case operator == "*":
		result = a * b
	case operator == "/" && b != 0:
		result = a / b
	case operator == "//" && b != 0:
		result = math.Floor(a / b)
	case operator == "%" && a >= 0 && b > 0:
		result = math.Mod(a, b)
	case operator == "|":
		result = float64(int64(a) | int64(b))
	case operator == "&":
		result = float64(int64(a) & int64(b))
	case operator == "<" || operator == ">=":
		return m.booleanValue((a < b) == (operator == "<"))
	case operator == ">" || operator == "<=":
		return m.booleanValue((a > b) == (operator == ">"))
	default:
		return unknown
	}
	return m.constantValue(number, strconv.FormatFloat(result, 'f', -1, 64))
}
