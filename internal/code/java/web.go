package java

import (
	"cmp"
	"slices"
	"strings"

	"secaudit/internal/code/ir"
	"secaudit/internal/code/syntax"
	"secaudit/internal/finding"
)

// What web frameworks do around a handler is written out as calls of these symbols.
const (
	// bodySymbol (text, media type) sends text as the response.
	bodySymbol = "web.body"
	// viewSymbol (name, model) hands over to a view.
	viewSymbol = "spring.view"
	// inputSymbol.NAME () gives the request parameter with which Struts fills an action's property.
	inputSymbol = "struts.input"
	// viewField holds the name of a ModelAndView's view.
	viewField = "#view"
)

// A handler says what becomes of the value that a Spring or JAX-RS handler returns.
type handler struct {
	// sendsBody is false where the value names a view.
	sendsBody bool
	produces  syntax.Node
	// model is the parameter that collects a view's values, if any.
	model *ir.Var
}

func (l *lowering) handlerOf(fn *ir.Func, method syntax.Node) *handler {
	if l.owner == nil || len(fn.Decorators) == 0 {
		return nil
	}
	class, result := l.owner.declaration, method.Field("type")
	if annotation(method, "GET", "POST", "PUT", "PATCH", "DELETE").Exists() && holdsText(result) {
		produces := cmp.Or(annotation(method, "Produces"), annotation(class, "Produces"))
		return &handler{sendsBody: true, produces: element(produces, "value")}
	}
	mapping := annotation(method, "RequestMapping", "GetMapping", "PostMapping", "PutMapping", "PatchMapping", "DeleteMapping", "ExceptionHandler")
	isBody := cmp.Or(annotation(method, "ResponseBody"), annotation(class, "RestController", "ResponseBody", "RestControllerAdvice")).Exists()
	switch name := simpleName(result); {
	case !mapping.Exists():
	case name == "ModelAndView" || name == "String" && !isBody:
		return &handler{model: modelOf(fn, method)}
	case holdsText(result):
		return &handler{sendsBody: true, produces: cmp.Or(element(mapping, "produces"), element(annotation(class, "RequestMapping"), "produces"))}
	}
	return nil
}

// withSubpath moves the argument of a JAX-RS method's @Path to its @GET or @POST, which then says all of the route.
func withSubpath(annotations []*ir.Node) []*ir.Node {
	named := func(names ...string) int {
		return slices.IndexFunc(annotations, func(n *ir.Node) bool { return slices.Contains(names, n.Kids[0].Text) })
	}
	verb, path := named("GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"), named("Path")
	if verb < 0 || path < 0 {
		return annotations
	}
	annotations[verb].Kids = append(annotations[verb].Kids, annotations[path].Kids[1:]...)
	return slices.Delete(annotations, path, path+1)
}

// holdsText reports whether a result is sent as it stands, where any other is serialised.
func holdsText(result syntax.Node) bool {
	switch simpleName(result) {
	case "String", "StringBuilder", "StringBuffer", "CharSequence":
		return true
	case "ResponseEntity", "HttpEntity", "Mono", "Callable", "CompletableFuture", "DeferredResult":
		return holdsText(result.Find("type_arguments").Child(0))
	}
	return false
}

func modelOf(fn *ir.Func, method syntax.Node) (model *ir.Var) {
	for parameter := range method.Field("parameters").Children() {
		at := slices.IndexFunc(fn.Params, func(p ir.Param) bool { return p.Span == parameter.Span() })
		switch simpleName(parameter.Field("type")) {
		case "Model", "ModelMap":
			return fn.Params[at].Var
		case "Map", "HttpServletRequest":
			if model == nil && fn.Params[at].Decorators == nil {
				model = fn.Params[at].Var
			}
		}
	}
	return model
}

// returned lowers the value of a return statement.
func (l *lowering) returned(n syntax.Node) *ir.Node {
	at, value := n.Span(), l.expression(n)
	if value == nil || l.handler == nil {
		return value
	}
	held := l.held(&value)
	var sent *ir.Node
	switch {
	case l.handler.sendsBody:
		sent = l.Call(at, l.Symbol(at, bodySymbol), l.Use(at, held))
		if produces := l.handler.produces; produces.Exists() {
			sent.Kids = append(sent.Kids, l.String(at, produces.Text()))
		}
	case l.Func().Results[0].Dotted() == "ModelAndView" || strings.HasSuffix(l.Func().Results[0].Dotted(), ".ModelAndView"):
		sent = l.Call(at, l.Symbol(at, viewSymbol), l.Member(at, l.Use(at, held), viewField), l.Use(at, held))
	default:
		sent = l.Call(at, l.Symbol(at, viewSymbol), l.Use(at, held))
	}
	if model := l.handler.model; model != nil {
		sent.Kids = append(sent.Kids, l.Use(at, model))
	}
	return l.Node(ir.Block, at, value, sent, l.Use(at, held))
}

// modelAndView lowers "new ModelAndView(name, model)" and "new ModelAndView(name, key, value)" to a record.
func (l *lowering) modelAndView(at finding.Span, class *ir.Node, arguments []*ir.Node) *ir.Node {
	entries := []*ir.Node{l.Entry(at, viewField, arguments[0])}
	switch len(arguments) {
	case 2:
		entries = append(entries, l.Node(ir.Spread, at, arguments[1]))
	case 3:
		entries = append(entries, l.Node(ir.Pair, at, arguments[1:]...))
	}
	return l.Node(ir.Cast, at, l.Node(ir.Object, at, entries...), class)
}

func (l *lowering) nameView(at finding.Span, modelAndView, name *ir.Node) *ir.Node {
	return l.Assign(at, l.Member(at, modelAndView, viewField), name)
}

// withActionInputs starts a Struts 2 action's method by filling the properties that a request can set.
func (l *lowering) withActionInputs(method syntax.Node, body *ir.Node) *ir.Node {
	isEntry := hasModifier(method, "public") && !hasModifier(method, "static") && method.Field("type").Text() == "String" &&
		!method.Field("parameters").Child(0).Exists() && !strings.HasPrefix(method.Field("name").Text(), "get")
	if !isEntry || l.owner == nil || !l.isAction() {
		return body
	}
	var steps []*ir.Node
	for _, f := range l.owner.fields {
		settable := l.owner.methodNames["set"+upperFirst(f.name)] || annotation(l.owner.declaration, "Data", "Setter").Exists()
		if at := f.declarator.Span(); settable && !f.static && !isService(f) {
			steps = append(steps, l.setField(f, l.Call(at, l.Symbol(at, inputSymbol+"."+f.name))))
		}
	}
	return l.Node(ir.Block, body.Span(), append(steps, body)...)
}

// isAction also takes a base such as BaseAction, which is declared in another file, to lead to Struts's own.
func (l *lowering) isAction() bool {
	return slices.ContainsFunc(l.owner.bases(), func(base syntax.Node) bool {
		name := simpleName(base)
		return strings.HasSuffix(name, "ActionSupport") || name == "ModelDriven" ||
			strings.HasSuffix(name, "Action") && (name != "Action" && strings.Contains(name, "Base") || l.imports("com/opensymphony") || l.imports("org/apache/struts2"))
	})
}

func (l *lowering) imports(module string) bool {
	return slices.ContainsFunc(l.File.Imports, func(name string) bool { return strings.HasPrefix(name, module) })
}

// isService reports whether a field is filled by the container, as a File is with the temporary copy of an upload.
func isService(f field) bool {
	return annotation(f.declaration, "Autowired", "Inject", "Resource", "Value").Exists() || f.name == "session" ||
		simpleName(f.declaration.Field("type")) == "File" ||
		hasSuffix(simpleName(f.declaration.Field("type")), "Service", "Dao", "DAO", "Manager", "Repository", "Request", "Response")
}

func hasSuffix(name string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(name, suffix) })
}
