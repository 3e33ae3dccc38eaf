package target

import (
	"bytes"
	"encoding/binary"
	"unicode"
	"unicode/utf8"
)

// IsDatabase tells a SQLite database from its start.
func IsDatabase(head []byte) bool { return bytes.HasPrefix(head, []byte("SQLite format 3\x00")) }

// The kinds of page that hold records.
const (
	indexInterior = 0x02
	indexLeaf     = 0x0a
	tableLeaf     = 0x0d
)

// A database reads the records of a SQLite file page by page, without its schema.
type database struct {
	data []byte
	// usable is the part of a page's size that is not reserved.
	pageSize, usable int
	// budget is the payload that may still be read. Only in a damaged file do the records add up to more than the file.
	budget int
}

// DatabaseText lists the distinct text values of a SQLite database. In the file, nothing separates a token from the
// password beside it. Here a blank line does, so that no value is read as a comment on the next.
// It reports false for a damaged database, and for one in UTF-16.
func DatabaseText(data []byte) (text []byte, ok bool) {
	const headerSize, smallestPage, inUTF8 = 100, 512, 1
	if len(data) < smallestPage || data[59] > inUTF8 {
		return nil, false
	}
	size := int(data[16])<<8 | int(data[17])<<16 // 1 stands for 65536
	if size < smallestPage || len(data)%size != 0 {
		return nil, false
	}
	db, seen := &database{data: data, pageSize: size, usable: size - int(data[20]), budget: len(data)}, map[string]bool{}
	for start := 0; start < len(data); start += size {
		page := data[start : start+db.usable]
		header := page
		if start == 0 {
			header = page[headerSize:]
		}
		for _, record := range db.records(page, header) {
			for _, value := range textColumns(record) {
				if !seen[string(value)] {
					seen[string(value)], text = true, append(append(text, value...), "\n\n"...)
				}
			}
		}
	}
	return text, db.budget >= 0
}

func (db *database) records(page, header []byte) (records [][]byte) {
	kind, pointers, skipped := header[0], header[8:], 0
	if kind == indexInterior {
		pointers, skipped = header[12:], 4 // the number of a child page
	} else if kind != indexLeaf && kind != tableLeaf {
		return nil
	}
	for i := range min(int(binary.BigEndian.Uint16(header[3:])), len(pointers)/2) {
		size, cell := varint(page[min(int(binary.BigEndian.Uint16(pointers[2*i:]))+skipped, len(page)):])
		mostLocal := (db.usable-12)*64/255 - 23
		if kind == tableLeaf {
			_, cell = varint(cell) // the row's id
			mostLocal = db.usable - 35
		}
		if db.budget = max(db.budget-size, -1); db.budget < 0 {
			break
		}
		records = append(records, db.payload(cell, size, mostLocal))
	}
	return records
}

// payload joins the part of a record that stands in its cell with the rest, which fills a chain of pages.
func (db *database) payload(cell []byte, size, mostLocal int) []byte {
	if size <= mostLocal {
		return cell[:min(size, len(cell))]
	}
	leastLocal := (db.usable-12)*32/255 - 23
	local := leastLocal + (size-leastLocal)%(db.usable-4)
	if local > mostLocal {
		local = leastLocal
	}
	if local+4 > len(cell) {
		return nil
	}
	record := bytes.Clone(cell[:local])
	for link := cell[local:]; len(record) < size; {
		next := int64(binary.BigEndian.Uint32(link))
		if next == 0 || next > int64(len(db.data)/db.pageSize) {
			break
		}
		link = db.data[int(next-1)*db.pageSize:]
		record = append(record, link[4:min(db.usable, 4+size-len(record))]...)
	}
	return record
}

// textColumns lists the text in the strings and blobs of a record.
func textColumns(record []byte) (values [][]byte) {
	const firstOfAnySize = 12
	headerSize, types := varint(record)
	if headerSize > len(record) || headerSize < len(record)-len(types) {
		return nil
	}
	body := record[headerSize:]
	for types = types[:len(types)-len(body)]; len(types) > 0; {
		var serialType int
		serialType, types = varint(types)
		size := (serialType - firstOfAnySize) / 2
		if serialType < firstOfAnySize {
			size = [firstOfAnySize]int{0, 1, 2, 3, 4, 6, 8, 8}[serialType]
		}
		value := body[:min(size, len(body))]
		if body = body[len(value):]; serialType > firstOfAnySize {
			values = appendText(values, value)
		}
	}
	return values
}

// appendText adds a value that is text, or else the stretches of text in it, as in a serialised session.
func appendText(values [][]byte, value []byte) [][]byte {
	const shortestStretch = 16
	if utf8.Valid(value) && bytes.IndexByte(value, 0) < 0 {
		return append(values, value)
	}
	for stretch := range bytes.FieldsFuncSeq(value, func(r rune) bool { return r > '~' || r < ' ' && !unicode.IsSpace(r) }) {
		if len(stretch) >= shortestStretch {
			values = append(values, stretch)
		}
	}
	return values
}

// varint reads one of SQLite's numbers, which take up to nine bytes. One too large for a size stays near 2^30.
func varint(data []byte) (n int, rest []byte) {
	for i, b := range data {
		if n = min(n, 1<<23)<<7 | int(b&0x7f); b < 0x80 || i == 8 {
			return n, data[i+1:]
		}
	}
	return n, nil
}
