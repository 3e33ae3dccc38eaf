package main

import (
	"fmt"
	"os"
	"runtime"
	"strings"

	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// growthBound is how many times the time and memory ten times the input may take.
const growthBound = 12

func (b *bench) floor() error {
	header("Corpus", "Source lines", "Full scan", "Reading and parsing", "Times as long", "Target")
	b.each(func(c corpus) error {
		files, err := readTree(c.dir)
		if err != nil {
			return err
		}
		full, floor := b.fullScan(c), b.time(command{dir: c.dir, args: []string{b.temp("bin", "parseonly")}})
		ratio, result := goal{2, true}.judge(full, floor)
		row(c.name, count(files.sourceLines()), b.show(full), b.show(floor), ratio, result)
		return nil
	}, mature, unseen)
	return nil
}

func (b *bench) cores() error {
	if runtime.NumCPU() < 2 {
		return lacking("this machine has one core")
	}
	header("Corpus", "One core", "Two cores", "Times as fast", "Target")
	b.each(func(c corpus) error {
		// GOMAXPROCS would not do: it does not count the threads that are inside the parser's C code.
		on := func(cores string) usage {
			scan := b.scan(c.dir)
			scan.args = append([]string{"taskset", "--cpu-list", cores}, scan.args...)
			return b.timeWarm(scan)
		}
		one, two := on("0"), on("0,1")
		ratio, result := goal{ratio: 1.8}.judge(one, two)
		row(c.name, b.show(one), b.show(two), ratio, result)
		return nil
	}, "netbox", "bookstack")
	return nil
}

func (b *bench) millionLines() error {
	header("Source of", "Lines", "Full scan", "Target")
	b.each(func(c corpus) error {
		files, err := readTree(c.dir)
		if err != nil {
			return err
		}
		names, million, lines := files.sources(c.language), tree{}, 0
		for i := 0; lines < 1_000_000; i++ {
			name := names[i%len(names)]
			million[fmt.Sprintf("copy%d/%s", i/len(names), name)] = files[name]
			lines += strings.Count(files[name], "\n")
		}
		dir, err := b.write(million)
		if err != nil {
			return err
		}
		full := b.time(b.scan(dir))
		row(c.name+" ("+string(c.language)+")", count(lines), b.show(full), memoryUnder(full, 1024))
		return os.RemoveAll(dir)
	}, "netbox", "thingsboard")
	note("The files of a project's main language are repeated until they come to a million lines.")
	return nil
}

// tenfold words how time and memory grew, and whether both kept within the bound.
func tenfold(small, large usage) (ratios, result string) {
	ratios, result = goal{growthBound, true}.judge(large, small)
	if small.finished() && large.finished() && small.peak > 0 {
		memory := float64(large.peak) / float64(small.peak)
		ratios += fmt.Sprintf(", %.1f×", memory)
		if memory > growthBound {
			result = verdict(fmt.Sprintf("at most %d×", growthBound), false)
		}
	}
	return ratios, result
}

func (b *bench) growth() error {
	header("What grows", "Language", "Small", "Ten times that", "Time, memory", "Target", "Planted flaws found")
	for _, shape := range []struct {
		name     string
		size     int
		generate func(dialect, int) tree
		// planted is the number of flaws in the larger input.
		planted int
	}{
		{"files", 200, dialect.files, 1},
		{"calls deep", 1000, dialect.depth, 1},
		{"lines in a function", 2000, dialect.length, 1},
		{"terms on a line", 2000, dialect.width, 1},
		{"findings", 300, dialect.flaws, 3000},
	} {
		for _, d := range dialects() {
			b.growthRow(shape.size, shape.name, string(d.language), func(n int) usage { return b.timeTree(shape.generate(d, n)) }, shape.planted, isTraced)
		}
	}
	b.growthRow(1000, "look-ups in a map", "terraform", func(n int) usage { return b.timeTree(lookUps(n)) }, 1,
		func(f finding.Finding) bool { return f.ID == "AWS-021" })
	b.growthRow(300, "imported results, each with a twin", string(target.Python), b.timeImport, 3000,
		func(f finding.Finding) bool {
			return isTraced(f) && strings.Contains(strings.Join(f.Evidence, " "), otherTool)
		})
	return nil
}

func (b *bench) growthRow(size int, name, language string, measure func(size int) usage, planted int, isPlanted func(finding.Finding) bool) {
	small, large := measure(size), measure(10*size)
	ratios, result := tenfold(small, large)
	found := ""
	if large.finished() {
		found = b.plantedFound(planted, isPlanted)
	}
	row(fmt.Sprintf("%d %s", size, name), language, b.show(small), b.show(large), ratios, result, found)
}

func isTraced(f finding.Finding) bool {
	return f.CWE == "CWE-78" && f.Confidence != finding.LowConfidence && len(f.Trace) > 1
}

// plantedFound reads the last scan's output, since a scan that gave up early would look fast.
func (b *bench) plantedFound(planted int, isPlanted func(finding.Finding) bool) string {
	doc, err := decode[finding.Document](b.lastOutput())
	if err != nil {
		return b.explain(err)
	}
	found := 0
	for _, f := range doc.Findings {
		if isPlanted(f) {
			found++
		}
	}
	if found != planted {
		return "**" + outOf(found, planted) + "**"
	}
	return outOf(found, planted)
}

// timeTree times a full scan of files.
func (b *bench) timeTree(files tree, args ...string) usage {
	dir, err := b.write(files)
	if err != nil {
		return usage{err: err}
	}
	defer os.RemoveAll(dir)
	return b.time(b.scan(dir, args...))
}

// timeImport times a scan of a file with n flaws, each of which another tool reports too.
func (b *bench) timeImport(n int) usage {
	python, results := dialects()[0], b.temp("results.sarif")
	files := python.flaws(n)
	if err := os.WriteFile(results, []byte(python.sarif(files)), 0o644); err != nil {
		return usage{err: err}
	}
	return b.timeTree(files, "--import", results)
}
