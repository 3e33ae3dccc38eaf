// Package syntax parses source with a tree-sitter grammar into a flat, read-only tree.
package syntax

// #include <stdlib.h>
// #include "flatten.h"
import "C"

import (
	"context"
	"fmt"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unsafe"

	sitter "github.com/tree-sitter/go-tree-sitter"
)

// Limits on one file. Past either, the file is a gap.
const (
	MaxDepth = 10_000
	MaxTime  = 10 * time.Second
)

// A Grammar is a tree-sitter language. Its tables are built on first use.
type Grammar struct {
	language unsafe.Pointer
	load     sync.Once
	kinds    []string
	named    []bool
	skip     []bool
	fields   []string
	// released holds the entries of trees that are no longer in use.
	released sync.Pool
}

// allocator is process-wide in the C library, and so is its guard.
var allocator sync.Once

// NewGrammar wraps the pointer that a grammar's Go package returns.
func NewGrammar(language unsafe.Pointer) *Grammar { return &Grammar{language: language} }

func (g *Grammar) loadTables() {
	allocator.Do(func() { C.flat_setup() })
	language := sitter.NewLanguage(g.language)
	for id := range uint16(language.NodeKindCount()) {
		kind, named := language.NodeKindForId(id), language.NodeKindIsNamed(id)
		g.kinds = append(g.kinds, kind)
		g.named = append(g.named, named)
		punctuation := !named && len(kind) == 1 && strings.Contains("(){}[],;:\"'`", kind)
		g.skip = append(g.skip, punctuation || named && (strings.HasSuffix(kind, "comment") || kind == "line_continuation"))
	}
	for id := range uint16(language.FieldCount()) + 1 {
		g.fields = append(g.fields, language.FieldNameForId(id))
	}
}

// Parse returns the root of text's tree, without comments, brackets, commas, colons, semicolons and quotes.
// Syntax errors are recovered from, and Node.Damaged reports them.
func (g *Grammar) Parse(ctx context.Context, text string) (Node, error) {
	g.load.Do(g.loadTables)
	ctx, cancel := context.WithTimeoutCause(ctx, MaxTime, errTooSlow{})
	defer cancel()
	stop := new(int32)
	defer context.AfterFunc(ctx, func() { atomic.StoreInt32(stop, 1) })()

	flat := C.flat_parse(g.language, (*C.char)(unsafe.Pointer(unsafe.StringData(text))), C.uint32_t(len(text)),
		(*C.bool)(unsafe.Pointer(&g.skip[0])), C.uint32_t(len(g.skip)), MaxDepth, (*C.int32_t)(unsafe.Pointer(stop)))
	defer C.free(unsafe.Pointer(flat.nodes))
	switch flat.status {
	case C.FLAT_CANCELLED:
		return Node{}, context.Cause(ctx)
	case C.FLAT_TOO_DEEP:
		return Node{}, fmt.Errorf("its syntax is nested more than %d deep", MaxDepth)
	}
	var entries []entry
	if old, ok := g.released.Get().(*[]entry); ok {
		entries = (*old)[:0]
	}
	entries = append(entries, unsafe.Slice((*entry)(unsafe.Pointer(flat.nodes)), flat.count)...)
	return Node{tree: &tree{grammar: g, text: text, entries: entries, damaged: bool(flat.damaged)}}, nil
}

// Release lets a later parse use the tree's memory. None of the tree's nodes may be used afterwards.
func (n Node) Release() {
	if t := n.tree; t != nil {
		t.grammar.released.Put(new(t.entries))
		t.entries = nil
	}
}

type errTooSlow struct{}

func (errTooSlow) Error() string { return fmt.Sprintf("parsing it took more than %s", MaxTime) }
