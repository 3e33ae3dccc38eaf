// Package terraform evaluates Terraform modules, as far as their files allow, into document trees.
package terraform

import (
	"errors"
	"fmt"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"

	"secaudit/internal/config/tree"
	"secaudit/internal/target"
)

// maxNesting bounds brackets and chained operators, on each of which the parser recurses.
const maxNesting = 2000

// A File is a parsed .tf, .tfvars or .tfvars.json file. It never changes.
type File struct {
	Source *target.File
	body   *hclsyntax.Body
	// values holds the variables of a file in JSON, whose body is empty.
	values *tree.Node
}

// Parse reads one file.
func Parse(source *target.File) (*File, error) {
	if target.Extension(source.Path) == ".json" {
		values, err := tree.JSON(source)
		return &File{Source: source, body: &hclsyntax.Body{}, values: values}, err
	}
	data := []byte(source.Text)
	if tooDeep(data) {
		return nil, fmt.Errorf("an expression is nested more than %d deep", maxNesting)
	}
	parsed, problems := hclsyntax.ParseConfig(data, "", hcl.InitialPos)
	for _, problem := range problems {
		// Only the summary is passed on, because the detail quotes the file.
		if problem.Severity == hcl.DiagError && problem.Subject != nil {
			return nil, fmt.Errorf("line %d: %s", problem.Subject.Start.Line, strings.ToLower(problem.Summary))
		}
	}
	body, ok := parsed.Body.(*hclsyntax.Body)
	if !ok || problems.HasErrors() {
		return nil, errors.New("not valid HCL")
	}
	return &File{Source: source, body: body}, nil
}

// tooDeep guards the parser's stack. Most files have too few brackets and operators to need the lexer.
func tooDeep(data []byte) bool {
	count := 0
	for _, c := range data {
		if strings.IndexByte("([{!?-+*/%&|<>", c) >= 0 {
			count++
		}
	}
	if count <= maxNesting {
		return false
	}
	type bracket struct {
		depth int
		block bool // a line end finishes an expression here
	}
	tokens, _ := hclsyntax.LexConfig(data, "", hcl.InitialPos)
	open, depth := []bracket{{block: true}}, 0
	for _, token := range tokens {
		switch current := open[len(open)-1]; token.Type {
		case hclsyntax.TokenOBrace, hclsyntax.TokenOBrack, hclsyntax.TokenOParen, hclsyntax.TokenTemplateInterp:
			depth++
			open = append(open, bracket{depth, token.Type == hclsyntax.TokenOBrace})
		case hclsyntax.TokenTemplateControl: // %{if} and %{for} nest beyond their own closing brace
			depth += 2
			open = append(open, bracket{depth: depth})
		case hclsyntax.TokenCBrace, hclsyntax.TokenCBrack, hclsyntax.TokenCParen, hclsyntax.TokenTemplateSeqEnd:
			if len(open) > 1 {
				open, depth = open[:len(open)-1], current.depth-1
			}
		case hclsyntax.TokenComma:
			depth = current.depth
		case hclsyntax.TokenNewline:
			if current.block {
				depth = current.depth
			}
		case hclsyntax.TokenIdent:
			if current.block && string(token.Bytes) == "for" {
				open[len(open)-1].block = false
			}
		case hclsyntax.TokenBang, hclsyntax.TokenQuestion, hclsyntax.TokenMinus, hclsyntax.TokenStar:
			depth++
		}
		if depth > maxNesting {
			return true
		}
	}
	return false
}
