package taint

import (
	"flag"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// Items come zeroed, and keep their content until their own region ends, also when the slab is full.
func TestSlabKeepsRegionsApart(t *testing.T) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		t.Fatal(err)
	}
	rapid.Check(t, func(t *rapid.T) {
		var s slab[int]
		var region func(depth int)
		region = func(depth int) {
			s.mark()
			defer s.unwind()
			var own [][]int
			for range rapid.IntRange(0, 4).Draw(t, "steps") {
				size := rapid.IntRange(0, chunkSize+1).Draw(t, "size")
				for range rapid.SampledFrom([]int{1, 1, 2, maxChunks}).Draw(t, "times") {
					items := s.take(size)
					if len(items) != size || slices.ContainsFunc(items, func(item int) bool { return item != 0 }) {
						t.Fatalf("asked for %d fresh items, and got %v", size, items)
					}
					for i := range items {
						items[i] = depth
					}
					own = append(own, items)
				}
				if depth < 3 {
					region(depth + 1)
				}
			}
			if slices.ContainsFunc(slices.Concat(own...), func(item int) bool { return item != depth }) {
				t.Fatal("an inner region changed an outer one's items")
			}
		}
		region(1)
	})
}
