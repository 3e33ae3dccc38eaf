package terraform

import (
	"path"
	"strings"

	"github.com/hashicorp/hcl/v2/hclsyntax"

	"secaudit/internal/config/tree"
)

// The nodes that one evaluation of a module may make, so that locals which double each other end quickly.
const (
	baseBudget    = 200_000
	budgetPerByte = 4
)

// A definition is a variable or a local, evaluated on first use.
type definition struct {
	file       *File
	expression hclsyntax.Expression
	value      *tree.Node
}

// A module is one folder's files while they are evaluated with one set of inputs.
type module struct {
	files []*File
	// definitions is keyed by "var.NAME" and "local.NAME".
	definitions map[string]*definition
	calls       []moduleCall
	// byKey holds the entries of the large maps that have been looked into.
	byKey map[*tree.Node]map[string]*tree.Node
	// budget is what remains of the nodes and bytes that evaluation may make. depth is its current nesting.
	budget, depth int
}

func newModule(files []*File, inputs *tree.Node) *module {
	m := &module{files: files, definitions: map[string]*definition{}, byKey: map[*tree.Node]map[string]*tree.Node{}, budget: baseBudget}
	for _, file := range files {
		m.budget += budgetPerByte * len(file.Source.Text)
		for _, block := range file.body.Blocks {
			if block.Type == "locals" {
				m.define("local.", file, block.Body.Attributes)
			} else if value := block.Body.Attributes["default"]; block.Type == "variable" && value != nil && len(block.Labels) == 1 {
				m.definitions["var."+block.Labels[0]] = &definition{file: file, expression: value.Expr}
			}
		}
	}
	if m.give(inputs); inputs == nil {
		m.readVariableFiles()
	}
	return m
}

func (m *module) define(prefix string, file *File, attributes hclsyntax.Attributes) {
	for name, attribute := range attributes {
		m.definitions[prefix+name] = &definition{file: file, expression: attribute.Expr}
	}
}

// give sets the variables that a map names.
func (m *module) give(values *tree.Node) {
	for _, value := range values.Entries() {
		m.definitions["var."+value.Key] = &definition{value: value}
	}
}

// readVariableFiles follows Terraform's order. A file that only -var-file would load makes its variables unknown.
func (m *module) readVariableFiles() {
	for _, suffix := range []string{".tfvars", "/terraform.tfvars", ".auto.tfvars"} {
		for _, file := range m.files {
			if !strings.HasSuffix("/"+strings.TrimSuffix(file.Source.Path, ".json"), suffix) {
				continue
			}
			given := &module{definitions: map[string]*definition{}}
			given.define("var.", file, file.body.Attributes)
			given.give(file.values)
			for name, value := range given.definitions {
				if m.definitions[name] = value; suffix == ".tfvars" {
					delete(m.definitions, name)
				}
			}
		}
	}
}

func (m *module) document() *tree.Node {
	root := tree.Root(m.files[0].Source)
	groups := map[string]*tree.Node{}
	var resources []*tree.Node
	for _, file := range m.files {
		for _, block := range file.body.Blocks {
			if block.Type == "locals" {
				continue
			}
			key, name := block.Type, strings.Join(append([]string{block.Type}, block.Labels...), ".")
			if key == "resource" && len(block.Labels) == 2 {
				key, name = block.Labels[0], strings.Join(block.Labels, ".")
			}
			if groups[key] == nil {
				groups[key] = root.Add(key, root.Derive(tree.List, ""))
			}
			for _, node := range (scope{module: m, file: file}).instances(block) {
				node.Name = name
				if folder := localSource(path.Dir(file.Source.Path), block); folder != "" {
					m.calls = append(m.calls, moduleCall{folder: folder, inputs: node})
				}
				if block.Type == "resource" {
					resources = append(resources, node)
				} else {
					node = underLabel(block, node)
				}
				groups[key].Add(key, node)
			}
		}
	}
	tree.LinkUsers(resources)
	return root
}
