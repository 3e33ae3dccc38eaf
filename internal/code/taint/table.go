package taint

// A table is a map that keeps the order of its keys. Most have a few, so it builds an index only when it grows.
type table[V any] struct {
	entries []entry[V]
	index   map[string]int
}

type entry[V any] struct {
	key   string
	value V
}

const smallTable = 16

func (t *table[V]) find(key string) int {
	if t.index != nil {
		if at, ok := t.index[key]; ok {
			return at
		}
		return -1
	}
	for at := range t.entries {
		if t.entries[at].key == key {
			return at
		}
	}
	return -1
}

func (t *table[V]) get(key string) (v V, ok bool) {
	if at := t.find(key); at >= 0 {
		return t.entries[at].value, true
	}
	return v, false
}

func (t *table[V]) set(key string, v V) {
	if at := t.find(key); at >= 0 {
		t.entries[at].value = v
	} else {
		t.add(nil, key, v)
	}
}

// add is for a key that the table lacks.
func (t *table[V]) add(room *slab[entry[V]], key string, v V) {
	t.entries = room.append(t.entries, entry[V]{key, v})
	if t.index != nil {
		t.index[key] = len(t.entries) - 1
	} else if len(t.entries) > smallTable {
		t.index = make(map[string]int, 2*len(t.entries))
		for at, e := range t.entries {
			t.index[e.key] = at
		}
	}
}
