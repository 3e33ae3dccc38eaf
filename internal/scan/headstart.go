package scan

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"sync/atomic"

	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// A headStart lets the analysis of each language begin as soon as its own files are examined. That analysis runs on
// one core, and the others go on with the remaining files meanwhile.
type headStart struct {
	code *codeStages
	// needs lists, for each entry, the languages whose analysis waits for it.
	needs [][]target.Language
	// waiting counts the entries that each language still waits for.
	waiting map[target.Language]*atomic.Int64
}

// headStart reorders the entries to examine, so that those of the largest language come first. It returns nil if code
// is not in scope.
func (s *scanner) headStart(entries []target.Entry, order []int) *headStart {
	h := &headStart{needs: make([][]target.Language, len(entries)), waiting: map[target.Language]*atomic.Int64{}}
	for _, a := range s.analysers {
		if code, ok := a.analyser.(*codeStages); ok {
			h.code = code
		}
	}
	if h.code == nil {
		return nil
	}
	inParallel(len(order), func(i int, _ *[]byte) {
		path := entries[order[i]].Path
		if languages := h.code.Languages(path); len(languages) > 0 {
			if _, aside := s.setAside(path, finding.Code); !aside {
				h.needs[order[i]] = languages
			}
		}
	})
	sizes := map[target.Language]int64{}
	for i, languages := range h.needs {
		for _, language := range languages {
			if h.waiting[language] == nil {
				h.waiting[language] = &atomic.Int64{}
			}
			h.waiting[language].Add(1)
			if target.LanguageOf(entries[i].Path) == language {
				sizes[language] += entries[i].Size
			}
		}
	}
	urgency := make([]int64, len(entries))
	for i, languages := range h.needs {
		for _, language := range languages {
			urgency[i] = max(urgency[i], sizes[language])
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(urgency[b], urgency[a]) })
	return h
}

// examined notes that an entry is done, and analyses each language that waited for nothing else.
func (h *headStart) examined(ctx context.Context, entry int, finished []atomic.Pointer[examined]) {
	// The languages that share an entry must not wait for each other.
	var running sync.WaitGroup
	for _, language := range h.needs[entry] {
		if h.waiting[language].Add(-1) == 0 {
			running.Go(func() { h.analyse(ctx, language, finished) })
		}
	}
	running.Wait()
}

func (h *headStart) analyse(ctx context.Context, language target.Language, finished []atomic.Pointer[examined]) {
	var files []*examined
	for i := range finished {
		if slices.Contains(h.needs[i], language) {
			files = append(files, finished[i].Load())
		}
	}
	h.code.Prepare(ctx, language, h.code.unitsOf(keptFiles(files)))
}
