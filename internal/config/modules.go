package config

import (
	"context"
	"maps"
	"slices"

	"golang.org/x/sync/errgroup"

	"secaudit/internal/config/terraform"
	"secaudit/internal/cores"
	"secaudit/internal/finding"
)

// judgeProject judges each Terraform module with the inputs of each of its callers.
func (a *Analyser) judgeProject(ctx context.Context, project terraform.Project) finding.Result {
	reached := map[string]bool{}
	result := a.judgeModules(ctx, project, project.Roots(), reached)
	// A module that is called only in a cycle, or with a count of 0, is judged with its own defaults.
	rest := slices.DeleteFunc(slices.Sorted(maps.Keys(project)), func(folder string) bool { return reached[folder] })
	result.Add(a.judgeModules(ctx, project, rest, reached))
	return result
}

// judgeModules adds to reached each folder that it evaluates.
func (a *Analyser) judgeModules(ctx context.Context, project terraform.Project, roots []string, reached map[string]bool) (result finding.Result) {
	results, folders := make([]finding.Result, len(roots)), make([][]string, len(roots))
	var workers errgroup.Group
	workers.SetLimit(cores.Count())
	for i, root := range roots {
		workers.Go(func() error {
			results[i], folders[i] = a.judgeModule(ctx, project, root)
			return nil
		})
	}
	_ = workers.Wait() // the workers report through gaps
	for i := range roots {
		result.Add(results[i])
		for _, folder := range folders[i] {
			reached[folder] = true
		}
	}
	return result
}

func (a *Analyser) judgeModule(ctx context.Context, project terraform.Project, root string) (result finding.Result, folders []string) {
	gap := func(kind finding.GapKind, folder, reason string) {
		result.Gaps = append(result.Gaps, finding.Gap{Kind: kind, Path: project[folder][0].Source.Path, Reason: reason})
	}
	defer func() {
		if recover() != nil {
			gap(finding.Failed, root, "an internal error stopped the evaluation of this Terraform module")
		}
	}()
	for instance := range project.Evaluate(root) {
		result.Add(a.judge(ctx, terraformKind, instance.Root))
		if ctx.Err() != nil {
			gap(finding.Failed, root, "the scan ended before this Terraform module was checked; raise --timeout")
			break
		}
		folders = append(folders, instance.Folder)
		if instance.Cut {
			gap(finding.Failed, instance.Folder, "this Terraform module expands without bound, so part of it was not checked")
		}
	}
	return withoutRepeats(result), folders
}
