package config

import (
	"path"
	"slices"
	"strings"

	"secaudit/internal/keyword"
	"secaudit/internal/target"
)

// A syntax is the parser that a file needs, which its name alone decides.
type syntax int

const (
	noSyntax syntax = iota
	dockerfileSyntax
	hclSyntax
	yamlSyntax
	jsonSyntax
	yamlOrJSONSyntax
	xmlSyntax
	directiveSyntax
	propertiesSyntax
	iniSyntax
	envSyntax
	tomlSyntax
)

// plainName is a file's name in lower case, without the suffix of a template or a sample.
func plainName(file string) string {
	name := strings.ToLower(path.Base(file))
	switch suffix := path.Ext(name); suffix {
	case ".j2", ".tpl", ".tmpl", ".erb", ".template", ".dist":
		if plain := strings.TrimSuffix(name, suffix); path.Ext(plain) != "" && plain != ".env" {
			return plain
		}
	}
	return name
}

func syntaxOf(file string) syntax {
	name := plainName(file)
	switch path.Ext(name) {
	case ".tf", ".tofu", ".tfvars":
		return when(len(name) == len(path.Base(file)), hclSyntax)
	case ".yaml", ".yml":
		return yamlSyntax
	case ".json", ".jsonc":
		if strings.HasSuffix(file, ".tfvars.json") {
			return hclSyntax
		}
		return jsonSyntax
	case ".xml":
		return when(name == "web.xml" || name == "web-fragment.xml", xmlSyntax)
	case ".conf", ".nginx", ".vhost", ".htaccess":
		return directiveSyntax
	case ".properties":
		return when(isSpringName(name), propertiesSyntax)
	case ".toml":
		return when(isAgentPath(file), tomlSyntax)
	case ".env":
		return envSyntax
	case ".dockerignore", ".md", ".txt", ".rst", ".html", ".snap":
		return noSyntax
	}
	switch parts := strings.FieldsFunc(name, func(r rune) bool { return r == '.' || r == '-' || r == '_' }); {
	case target.LanguageOf(name) != "" && !hasAnyPrefix(path.Base(file), "Dockerfile.", "Containerfile."):
		return noSyntax
	case slices.Contains(parts, "dockerfile") || slices.Contains(parts, "containerfile"):
		return dockerfileSyntax
	case strings.HasPrefix(name, ".env."):
		return when(!keyword.AnyIn(name, "example", "sample", "template", "dist"), envSyntax)
	case name == ".user.ini" || strings.HasPrefix(name, "php") && strings.Contains(name, ".ini"),
		strings.HasSuffix(name, ".ini") && strings.Contains(file, "php") && strings.Contains(file, "conf.d/"):
		return iniSyntax
	case strings.HasSuffix(name, ".template"):
		return yamlOrJSONSyntax
	}
	return when(keyword.AnyIn(file, "sites-available/", "sites-enabled/"), directiveSyntax)
}

func isSpringName(name string) bool {
	return hasAnyPrefix(name, "application.", "application-", "bootstrap.", "bootstrap-")
}

func isAgentPath(file string) bool {
	name, folder := plainName(file), path.Base(path.Dir(file))
	switch strings.TrimSuffix(name, path.Ext(name)) {
	case "mcp", ".mcp", "mcp_config", "mcp_settings", "cline_mcp_settings", "claude_desktop_config", "opencode":
		return true
	case "settings", "settings.local", "config", "cli":
		return slices.Contains([]string{".claude", ".vscode", ".cursor", ".gemini", ".codex", ".qwen", ".zed", ".continue"}, folder)
	}
	return false
}
