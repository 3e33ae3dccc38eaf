// Package cores says how many goroutines to give work that keeps a core busy.
package cores

import "runtime"

// Count is the number of cores that the process may use.
func Count() int { return min(runtime.GOMAXPROCS(0), runtime.NumCPU()) }

// SpareOne lets the scheduler run one goroutine more than Count. While it has room, it leaves a thread that is in the
// parser's C code alone. Otherwise it wakes thousands of times a second to hand that thread's place to another.
func SpareOne() {
	if all := runtime.NumCPU(); runtime.GOMAXPROCS(0) == all {
		runtime.GOMAXPROCS(all + 1)
	}
}
