package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// paceCollector sets the pace anew after each collection. A search for secrets keeps little, and reuses a small heap.
// An analysis of code keeps most of what it makes, so its heap grows fast, and then slowly to stay under a gigabyte.
func paceCollector() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	const (
		megabyte  = 1 << 20
		smallHeap = 4 * megabyte // the runtime counts a smaller heap as this much
		leastRoom = 64 * megabyte
		ampleRoom = 400 * megabyte
		aim       = 860 * megabyte
	)
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(sample)
	live := max(int64(sample[0].Value.Uint64()), smallHeap)
	debug.SetGCPercent(int(100 * max(leastRoom, min(live*live/(2*megabyte), ampleRoom), 2*live) / live))
	debug.SetMemoryLimit(max(aim, live+live/4))
	runtime.AddCleanup(new([64]byte), func(struct{}) { paceCollector() }, struct{}{})
}
