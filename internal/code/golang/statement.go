package golang

import (
	"go/ast"
	"go/token"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/lower"
	"secaudit/internal/finding"
)

func (l *lowering) block(s *ast.BlockStmt) *ir.Node {
	return l.InBlock(func() *ir.Node { return l.Node(ir.Block, l.span(s), l.statements(s.List)...) })
}

// statements lowers a list. A goroutine runs where it is started, and again after a later statement has sent to a channel.
func (l *lowering) statements(list []ast.Stmt) []*ir.Node {
	const mostRerun = 4
	var labels []lower.Label
	lowered := make([]*ir.Node, 0, len(list))
	var goroutines []*ir.Node
	for _, s := range list {
		if labelled, ok := s.(*ast.LabeledStmt); ok {
			labels = append(labels, lower.Label{Name: labelled.Label.Name, At: l.span(labelled.Label), Position: len(lowered)})
		}
		sends := l.sends
		n := l.statement(s)
		if n == nil {
			continue
		}
		if lowered = append(lowered, n); l.sends > sends {
			lowered = append(lowered, goroutines...)
		}
		if _, starts := s.(*ast.GoStmt); starts && len(goroutines) < mostRerun {
			goroutines = append(goroutines, n)
		}
	}
	return l.WithLabels(lowered, labels)
}

func (l *lowering) statement(statement ast.Stmt) *ir.Node {
	if statement == nil || !l.enter() {
		return nil
	}
	defer l.leave()
	switch s := statement.(type) {
	case *ast.ExprStmt:
		return l.expression(s.X)
	case *ast.AssignStmt:
		return l.assignStatement(s)
	case *ast.IncDecStmt:
		return l.update(l.span(s), s.X, s.Tok.String()[:1], l.Text(ir.Number, l.span(s), "1"))
	case *ast.DeclStmt:
		if d, ok := s.Decl.(*ast.GenDecl); ok {
			return l.declaration(d)
		}
	case *ast.ReturnStmt:
		return l.returnStatement(s)
	case *ast.BlockStmt:
		return l.block(s)
	case *ast.GoStmt:
		// A goroutine that never returns does not stop the code after it.
		return l.Either(l.span(s), l.expression(s.Call), nil)
	case *ast.DeferStmt:
		return l.Either(l.span(s), l.deferCall(s), nil)
	case *ast.SendStmt:
		l.sends++
		return l.Assign(l.span(s), l.Node(ir.Index, l.span(s), l.expression(s.Chan), nil), l.expression(s.Value))
	case *ast.BranchStmt:
		return l.jump(s)
	case *ast.LabeledStmt:
		return l.labelled(s)
	default:
		return l.InBlock(func() *ir.Node { return l.control(statement, "") })
	}
	return nil
}

func (l *lowering) labelled(s *ast.LabeledStmt) *ir.Node {
	switch s.Stmt.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		return l.InBlock(func() *ir.Node { return l.control(s.Stmt, s.Label.Name) })
	}
	return l.Text(ir.Label, l.span(s.Label), s.Label.Name, l.statement(s.Stmt))
}

// jump lowers break, continue and goto.
func (l *lowering) jump(s *ast.BranchStmt) *ir.Node {
	label := ""
	if s.Label != nil {
		label = s.Label.Name
	}
	switch s.Tok {
	case token.BREAK:
		return l.Text(ir.Break, l.span(s), label)
	case token.GOTO:
		return l.Goto(l.span(s), label)
	case token.CONTINUE:
		return l.Text(ir.Continue, l.span(s), label)
	}
	return nil
}

// control lowers a statement that has a scope of its own. label is that of a loop.
func (l *lowering) control(statement ast.Stmt, label string) *ir.Node {
	var start, main *ir.Node
	var at finding.Span
	switch s := statement.(type) {
	case *ast.IfStmt:
		// The end of a chain of else-ifs takes long to find, so the place is that of the first branch.
		at = finding.Span{Start: l.offset(s.Pos()), End: l.span(s.Body).End}
		start = l.statement(s.Init)
		main = l.Node(ir.If, at, l.condition(s.Cond), l.block(s.Body), l.statement(s.Else))
	case *ast.ForStmt:
		at, start = l.span(s), l.statement(s.Init)
		main = l.Node(ir.Loop, at, l.condition(s.Cond), l.block(s.Body), l.statement(s.Post))
	case *ast.RangeStmt:
		main = l.rangeLoop(s)
	case *ast.SwitchStmt:
		at, start = l.span(s), l.statement(s.Init)
		main = l.valueSwitch(s)
	case *ast.TypeSwitchStmt:
		at, start = l.span(s), l.statement(s.Init)
		main = l.typeSwitch(s)
	case *ast.SelectStmt:
		main = l.selectStatement(s)
	default:
		return nil
	}
	if label != "" {
		main = l.Text(ir.Label, main.Span(), label, main)
	}
	return l.Sequence(at, start, main)
}

func (l *lowering) rangeLoop(s *ast.RangeStmt) *ir.Node {
	collection := l.expression(s.X)
	key, element := l.target(s.Key, s.Tok == token.DEFINE), l.target(s.Value, s.Tok == token.DEFINE)
	if iterates, surely := l.isIterator(s.X); iterates {
		return l.iteration(s, collection, []*ir.Node{key, element}, surely)
	}
	if s.Value == nil && (l.channels[collection.Text] || collection.Is(ir.Call)) {
		key, element = nil, key
	}
	if element.Is(ir.Name) && s.Tok == token.DEFINE {
		at, held := collection.Span(), l.Temporary()
		l.collections[l.File.Var(element)], collection = held, l.Set(at, held, collection)
	}
	return l.Node(ir.Each, l.span(s), element, collection, l.block(s.Body), key)
}

// clause lowers one case. opening, which may be nil, gives what runs first in its scope.
func (l *lowering) clause(at finding.Span, tests []*ir.Node, statements []ast.Stmt, opening func() *ir.Node) *ir.Node {
	body := l.InBlock(func() *ir.Node {
		var first *ir.Node
		if opening != nil {
			first = opening()
		}
		return l.Sequence(at, append([]*ir.Node{first}, l.statements(statements)...)...)
	})
	lowered := l.Node(ir.Case, at, append([]*ir.Node{body}, tests...)...)
	if len(statements) > 0 {
		if last, ok := statements[len(statements)-1].(*ast.BranchStmt); ok && last.Tok == token.FALLTHROUGH {
			lowered.With(ir.FallsThrough)
		}
	}
	return lowered
}

func (l *lowering) valueSwitch(s *ast.SwitchStmt) *ir.Node {
	kids := []*ir.Node{l.expression(s.Tag)}
	for _, statement := range s.Body.List {
		if c, ok := statement.(*ast.CaseClause); ok {
			kids = append(kids, l.clause(l.span(c), l.expressions(c.List), c.Body, nil))
		}
	}
	return l.Node(ir.Switch, l.span(s), kids...).With(ir.Breakable)
}

func (l *lowering) typeSwitch(s *ast.TypeSwitchStmt) *ir.Node {
	var name, guard ast.Expr
	switch header := s.Assign.(type) {
	case *ast.ExprStmt:
		guard = header.X
	case *ast.AssignStmt:
		name, guard = header.Lhs[0], header.Rhs[0]
	}
	at, subject := l.span(s.Assign), l.Temporary()
	start := l.Set(at, subject, l.expression(guard))
	kids := []*ir.Node{nil}
	for _, statement := range s.Body.List {
		c, ok := statement.(*ast.CaseClause)
		if !ok {
			continue
		}
		var tests []*ir.Node
		if len(c.List) > 0 {
			tests = append(tests, l.Node(ir.Opaque, at))
		}
		kids = append(kids, l.clause(l.span(c), tests, c.Body, func() *ir.Node {
			value := l.Use(at, subject)
			if len(c.List) == 1 {
				value = l.cast(at, value, c.List[0])
			}
			return l.Assign(at, l.target(name, true), value)
		}))
	}
	return l.Node(ir.Block, l.span(s), start, l.Node(ir.Switch, l.span(s), kids...).With(ir.Breakable))
}

// selectStatement takes its last case for the default, since one of them always runs.
func (l *lowering) selectStatement(s *ast.SelectStmt) *ir.Node {
	kids := []*ir.Node{nil}
	for i, statement := range s.Body.List {
		if c, ok := statement.(*ast.CommClause); ok {
			var tests []*ir.Node
			if i < len(s.Body.List)-1 {
				tests = append(tests, l.Node(ir.Opaque, l.span(c)))
			}
			kids = append(kids, l.clause(l.span(c), tests, c.Body, func() *ir.Node { return l.statement(c.Comm) }))
		}
	}
	return l.Node(ir.Switch, l.span(s), kids...).With(ir.Breakable)
}
