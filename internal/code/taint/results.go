package taint

import (
	"slices"
	"strconv"

	"secaudit/internal/code/ir"
)

// assignResults gives each target one of a call's several results. A library's are known only as one value, which is
// taken to be the first result, with the others computed from it.
func (f *frame) assignResults(targets *ir.Node, v *value) {
	apart := slices.ContainsFunc(v.objects, func(o *object) bool { return o.results })
	for i, target := range targets.Kids {
		result := v
		if apart {
			result = f.entry(v, strconv.Itoa(i), targets)
		} else if i > 0 {
			result = f.newValue(value{shapes: v.shapes, taints: f.derived(0, v).taints})
		}
		// What the call's outcome vouches for is told by an error or a flag, and not by the data beside it.
		if _, declared := result.known.truth(); v.test != nil && !declared && !apart && (i == 0 || i == len(targets.Kids)-1) {
			result = f.clone(result)
			result.test = v.test
		}
		f.assign(target, result, nil)
	}
}

func (f *frame) typedResults(result *value, fn *function) *value {
	if len(fn.Results) < 2 {
		return result
	}
	results := f.newList()
	results.objects[0].results = true
	for i, typ := range fn.Results {
		f.push(results, f.typed(f.entry(result, string(rune('0'+i)), nil), f.typeOf(fn, typ)))
	}
	return results
}
