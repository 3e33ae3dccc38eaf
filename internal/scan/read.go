package scan

import (
	"bytes"
	"errors"
	"io"
	"path"
	"slices"

	"secaudit/internal/finding"
	"secaudit/internal/target"
)

// maxBuffer is the largest buffer that a worker keeps for its next file.
const maxBuffer = 4 * target.MB

// maxDatabase is the largest SQLite database whose values are searched.
const maxDatabase = 64 * target.MB

// A body is a text file whose start has been read, into a buffer that the worker's next file reuses.
type body struct {
	content target.Content
	head    []byte
	buffer  *[]byte
}

// start reads enough of a file to tell whether it is text. If it is not, it records the gap, and returns nil or
// the text values of a database.
func (e *examined) start(content target.Content, buffer *[]byte) (*body, error) {
	head, err := readInto((*buffer)[:0], content, min(content.Size+1, target.HeadSize))
	if err != nil {
		return nil, err
	}
	if target.IsBinary(head) {
		e.unreadable = target.LanguageOf(e.path) != "" && !target.IsBinaryByDesign(e.path, head)
		if target.IsDatabase(head) {
			return e.databaseValues(&body{content, head, buffer})
		}
		e.gaps = append(e.gaps, finding.Gap{Kind: finding.Excluded, Path: path.Dir(e.path) + "/", Reason: "Binary files."})
		return nil, nil
	}
	e.read = true
	return &body{content, head, buffer}, nil
}

// databaseValues leaves the file marked as not read, so that nothing shows more of it than the line of a secret: the
// other lines may be passwords, with no name beside them to have them masked.
func (e *examined) databaseValues(b *body) (*body, error) {
	const opening = "A SQLite database, which may hold accounts. "
	if target.ByteSize(b.content.Size) > maxDatabase {
		e.leaveOut(finding.Excluded, opening+"It is larger than "+maxDatabase.String()+", and was not searched.")
		return nil, nil
	}
	data, err := b.all()
	if err != nil {
		return nil, err
	}
	text, ok := target.DatabaseText(data)
	if !ok {
		e.leaveOut(finding.Excluded, opening+"It is damaged or in UTF-16, and was not searched.")
		return nil, nil
	}
	e.database = true
	e.leaveOut(finding.Partial, opening+"Its values were searched one by one, which finds tokens and keys, but no bare password and no deleted row.")
	return &body{target.Content{ReadCloser: io.NopCloser(bytes.NewReader(text)), Size: int64(len(text))}, nil, b.buffer}, nil
}

func (b *body) stream() io.Reader { return io.MultiReader(bytes.NewReader(b.head), b.content) }

func (b *body) all() (data []byte, err error) {
	if data = b.head; len(data) == target.HeadSize || data == nil {
		// Asking for one byte more shows a file that has grown.
		data, err = readInto(data, b.content, b.content.Size+1)
	}
	if target.ByteSize(cap(data)) <= maxBuffer {
		*b.buffer = data
	}
	return data, err
}

// readInto appends to data until it holds size bytes or r ends.
func readInto(data []byte, r io.Reader, size int64) ([]byte, error) {
	have := len(data)
	data = slices.Grow(data, int(size)-have)[:size]
	for have < len(data) {
		n, err := r.Read(data[have:])
		if have += n; errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, err
		}
	}
	return data[:have], nil
}
