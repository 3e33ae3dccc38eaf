package terraform

import (
	"slices"
	"strconv"
	"strings"

	"secaudit/internal/config/tree"
)

// call evaluates the functions that commonly stand between a variable and a setting. Any other result is unknown, and
// no function reads a file.
func (s scope) call(result *tree.Node, name string, arguments []*tree.Node) *tree.Node {
	first := arguments[0]
	result.Via = first.Via
	switch name {
	case "jsonencode", "yamlencode", "toset", "tolist", "tomap", "tostring", "tonumber", "tobool", "sensitive", "nonsensitive",
		"distinct", "sort", "try":
		return first
	case "flatten":
		if first.Kind == tree.List {
			first.Children = flatten(nil, first)
		}
		return first
	case "compact":
		first.Children = slices.DeleteFunc(first.Children, func(item *tree.Node) bool { return !isPresent(item) })
		return first
	case "jsondecode":
		first.ExpandJSON()
		return first
	case "lower":
		first.Text = strings.ToLower(first.Text)
		return first
	case "upper":
		first.Text = strings.ToUpper(first.Text)
		return first
	case "concat":
		result.Kind = tree.List
		for _, list := range arguments {
			result.Children = append(result.Children, list.Items()...)
		}
	case "merge":
		return merge(result, arguments)
	case "coalesce":
		if i := slices.IndexFunc(arguments, isPresent); i >= 0 {
			return arguments[i]
		}
	case "length":
		if first.Kind >= tree.Map && !first.Open && !slices.ContainsFunc(first.Children, isUnknown) {
			return known(result, strconv.Itoa(len(first.Children)))
		}
	case "join":
		if len(arguments) == 2 && first.Kind == tree.Scalar {
			return s.concatenate(result, arguments[1].Items(), first.Text)
		}
	case "contains":
		if len(arguments) == 2 && first.Kind == tree.List && !isUnknown(arguments[1]) && !slices.ContainsFunc(first.Children, isUnknown) {
			found := slices.ContainsFunc(first.Children, func(item *tree.Node) bool { return item.Text == arguments[1].Text })
			return known(result, strconv.FormatBool(found))
		}
	}
	return result
}

func flatten(items []*tree.Node, value *tree.Node) []*tree.Node {
	if value.Kind != tree.List {
		return append(items, value)
	}
	for _, item := range value.Children {
		items = flatten(items, item)
	}
	return items
}

func isUnknown(node *tree.Node) bool { return node.Kind == tree.Unknown }

func isPresent(node *tree.Node) bool { return node.Kind > tree.Scalar || node.Text != "" }

// merge keeps the last value of each key. An unknown argument may override all that come before it.
func merge(result *tree.Node, arguments []*tree.Node) *tree.Node {
	result.Kind = tree.Map
	present := map[string]bool{}
	for _, argument := range slices.Backward(arguments) {
		for _, entry := range argument.Entries() {
			if !present[entry.Key] {
				present[entry.Key] = true
				result.Add(entry.Key, entry)
			}
		}
		if result.Open = argument.Open || isUnknown(argument); result.Open {
			break
		}
	}
	return result
}
