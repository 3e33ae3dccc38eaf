package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"

	"secaudit/internal/audit/digest"
	"secaudit/internal/audit/inventory"
	"secaudit/internal/audit/masked"
	"secaudit/internal/finding"
	"secaudit/internal/policy"
	"secaudit/internal/report"
	"secaudit/internal/sandbox"
	"secaudit/internal/scan"
	"secaudit/internal/target"
)

// storedScan is what finish needs from start.
type storedScan struct {
	Document *finding.Document `json:"document"`
	// Earlier holds the open findings of the last report, and is nil if there was none.
	Earlier []finding.Finding `json:"earlier"`
}

// A survey is what start learns about the target before it touches a run.
type survey struct {
	state   *state
	source  *masked.Source
	scanned storedScan
	leads   []*claim
	// runs is the repository's folder of runs, and output the run folder that the user chose, if any.
	runs   string
	output *Run
}

// Start scans the target and plans an audit. It resumes an open run whose source is unchanged, unless the options ask
// for another audit. A new run keeps the verdicts of the last one wherever the code is unchanged.
func Start(ctx context.Context, options Options) (run *Run, resumed bool, err error) {
	v, err := prepare(ctx, options)
	if err != nil {
		return nil, false, err
	}
	locked := v.runs
	if v.output != nil {
		locked = v.output.path(privateDir)
	}
	unlock, err := lock(ctx, locked)
	if err != nil {
		return nil, false, err
	}
	defer unlock()
	if run, resumed, err = v.choose(options); err == nil && !resumed {
		err = v.write(run)
	}
	if err != nil {
		return nil, false, err
	}
	// A run in a folder of the user's choice works without the data folder, which a host's sandbox may hide.
	if err := run.markLatest(v.runs); err != nil && v.output == nil {
		return nil, false, err
	}
	return run, resumed, nil
}

// Plan gives the status of the run that Start would begin or resume, and writes nothing.
func Plan(ctx context.Context, options Options) (*Status, error) {
	v, err := prepare(ctx, options)
	if err != nil {
		return nil, err
	}
	run, resumed, err := v.choose(options)
	if err != nil {
		return nil, err
	}
	if resumed {
		return run.Status()
	}
	return run.status(v.state), nil
}

// prepare checks the options and surveys the target.
func prepare(ctx context.Context, options Options) (*survey, error) {
	if err := options.validate(); err != nil {
		return nil, err
	}
	root, err := targetRoot(options.Path)
	if err != nil {
		return nil, err
	}
	runs, err := runsFolder(root)
	if err != nil && options.Output == "" {
		return nil, err
	}
	var output *Run
	if options.Output != "" {
		if options.Output, err = realPath(options.Output); err != nil {
			return nil, err
		}
		output = &Run{Dir: options.Output}
		if err := output.checkOutput(root, latestRun(runs)); err != nil {
			return nil, err
		}
	}
	v, err := surveyTarget(ctx, root, options)
	if err != nil {
		return nil, err
	}
	v.runs, v.output = runs, output
	return v, nil
}

func targetRoot(path string) (string, error) {
	path = cmp.Or(path, ".")
	if info, err := os.Stat(path); err != nil {
		return "", fmt.Errorf("cannot audit %s: %w", path, errors.Unwrap(err))
	} else if !info.IsDir() {
		return "", fmt.Errorf("%s is not a folder: audit its repository, with --only %[1]s", path)
	}
	return realPath(path)
}

// choose finds the run to resume, or else plans a new one and finds its folder.
func (v *survey) choose(options Options) (run *Run, resumed bool, err error) {
	s, run, last := v.state, v.output, latestRun(v.runs)
	inPlace := run != nil && run.exists()
	if inPlace {
		last = run
	}
	var prior *state
	if last != nil && (inPlace || !options.Fresh) {
		if prior, err = last.load(); err != nil {
			return nil, false, err
		}
		s.Number = prior.Number + 1
		switch {
		case prior.Root != s.Root && inPlace:
			return nil, false, fmt.Errorf("%s holds an audit of %s: choose another --output", last.Dir, prior.Root)
		case prior.Root != s.Root || options.Fresh:
			prior = nil
		case (inPlace || run == nil) && prior.resumes(s, options):
			return last, true, nil
		}
	}
	if run == nil {
		run, s.Number = freeRun(v.runs, s.Number)
	}
	if prior != nil {
		if err := v.carry(last, prior); err != nil {
			return nil, false, err
		}
	}
	v.addLeads()
	s.learn(v.source, masked.Disclosure{})
	v.source = v.source.Knowing(s.Credentials)
	s.hideCredentials(v.source)
	v.scanned.hideCredentials(v.source)
	s.advance(v.source.Index)
	return run, false, nil
}

// write stores a new run, over any that the folder holds.
func (v *survey) write(run *Run) error {
	s, inPlace := v.state, run.exists()
	if err := errors.Join(run.writeJSON(indexFile(s.Number), v.source.Index), run.writeJSON(scanFile(s.Number), v.scanned)); err != nil {
		return err
	}
	if err := run.save(s); err != nil {
		return err
	}
	if inPlace {
		for _, stale := range slices.Concat(reportFiles(), []string{indexFile(s.Number - 1), scanFile(s.Number - 1)}) {
			run.remove(stale)
		}
	}
	return nil
}

// resumes reports whether s is open, and is the audit that next would be. Giving no option asks for any audit.
func (s *state) resumes(next *state, given Options) bool {
	given.Path, given.Output, given.Progress = "", "", nil
	if s.Reported && len(s.pending()) == 0 || s.Source != next.Source {
		return false
	}
	same := reflect.DeepEqual(s.Options, next.Options) && s.Base == next.Base
	return same || reflect.ValueOf(given).IsZero() && !s.Options.Unattended
}

func surveyTarget(ctx context.Context, root string, options Options) (*survey, error) {
	if options.AllowExec {
		if err := sandbox.Check(ctx, root); err != nil {
			return nil, fmt.Errorf("--allow-exec: %w", err)
		}
	}
	imported, err := readImports(options.Imports)
	if err != nil {
		return nil, err
	}
	request := scan.Options{
		Paths: []string{root}, Diff: options.Diff, Imports: imported.others, Untrusted: options.Untrusted, Progress: options.Progress,
		Settings: policy.Settings{Scope: finding.Categories()},
	}
	if relative, inside := within(root, options.Output); inside {
		request.Exclude = []string{"/" + relative + "/"}
	}
	outcome, err := scan.Run(ctx, request)
	if err = cmp.Or(err, context.Cause(ctx)); err != nil {
		return nil, err
	}
	s := &state{Version: stateVersion, Number: 1, Root: root, Options: options}
	if err := s.settleOptions(ctx, outcome); err != nil {
		return nil, err
	}
	ix, texts := inventory.Build(outcome)
	src, err := masked.New(ctx, s.target(), ix)
	if err != nil {
		return nil, err
	}
	if ix.Cards, err = src.TeamCards(ctx); err != nil {
		return nil, err
	}
	s.Source = digest.Of(ix.Digest(), imported.digest)
	s.plan(ix, texts)
	s.ScanGaps, s.Advisories = report.Failures(outcome.Document), advisoriesOf(outcome.Document)
	v := &survey{state: s, source: src, scanned: storedScan{Document: outcome.Document}}
	v.leads = slices.Concat(imported.leads(ctx, s, src), s.scannerLeads(outcome.Document))
	return v, nil
}

// settleOptions puts the options in the form in which they are stored and compared.
func (s *state) settleOptions(ctx context.Context, outcome *scan.Outcome) (err error) {
	o := &s.Options
	o.Path, o.Output, o.Fresh, o.Progress = "", "", false, nil
	o.Profile, o.Note = cmp.Or(o.Profile, Standard), outcome.Mask(o.Note)
	if o.Lang == "" && outcome.Settings.Lang != "en" {
		o.Lang = outcome.Settings.Lang
	}
	given, files := o.Only, outcome.Files()
	o.Only = nil
	for _, path := range given {
		names := []string{filepath.ToSlash(filepath.Clean(path))}
		if absolute, err := realPath(path); err == nil {
			relative, _ := within(s.Root, absolute)
			names = append(names, relative)
		}
		at := slices.IndexFunc(names, func(name string) bool {
			return slices.ContainsFunc(files, func(file string) bool { return target.Under([]string{name}, file) })
		})
		if at < 0 {
			return fmt.Errorf("--only %s names no file of the target that is in scope", path)
		}
		o.Only = append(o.Only, names[at])
	}
	if o.Diff != "" {
		repository, err := target.FindRepository(s.Root)
		if err != nil {
			return err
		}
		defer repository.Close()
		s.Base, err = repository.MergeBase(ctx, o.Diff)
		return err
	}
	return nil
}
