package taint

import (
	"strings"

	"secaudit/internal/check"
)

// render runs the template that a call names, with the values that it gives.
func (f *frame) render(rule *check.Render, c *call) {
	var values *value
	for _, a := range f.pick(c, rule.Values) {
		values = f.join(values, a.value)
	}
	for _, name := range f.words(f.pick(c, rule.Template)) {
		template := f.templates.Find(name, rule.Engine, f.fn.File)
		if template == nil {
			// A helper may build the name from a parameter.
			for i := firstParam; i < len(f.summary.roots) && strings.Contains(name, hole); i++ {
				f.want(f.plainValue(f.summary.roots[i]), wantConstant)
			}
			continue
		}
		fn := f.function(template)
		f.callFunction(fn, nil, &call{node: c.node, arguments: []argument{{value: orUnknown(values)}}}, false)
	}
}
