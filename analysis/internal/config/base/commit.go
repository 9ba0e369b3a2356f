package base

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"io/fs"
	"os/exec"
	"strconv"
	"strings"
	"testing/fstest"
)

// largestObject bounds the memory that one file of a commit takes.
const largestObject = 64 << 20

// commitTree is the files of one commit. It asks one git process for each, so a
// large repository costs no more than a small one. It is not safe for concurrent use.
type commitTree struct {
	commit   string
	process  *exec.Cmd
	requests io.WriteCloser
	answers  *bufio.Reader
}

func openCommit(folder, commit string) (*commitTree, error) {
	t := &commitTree{commit: commit, process: exec.Command("git", "-C", folder, "cat-file", "--batch", "--follow-symlinks")}
	var err error
	if t.requests, err = t.process.StdinPipe(); err != nil {
		return nil, err
	}
	answers, err := t.process.StdoutPipe()
	if err != nil {
		return nil, err
	}
	t.answers = bufio.NewReader(answers)
	return t, t.process.Start()
}

func (t *commitTree) close() {
	_ = t.requests.Close()
	_ = t.process.Wait()
}

// Open implements [fs.FS].
func (t *commitTree) Open(name string) (fs.File, error) {
	if !fs.ValidPath(name) || strings.ContainsAny(name, "\r\n") {
		return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrInvalid}
	}
	kind, content, err := t.object(name)
	switch {
	case err != nil:
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	case kind == "blob":
		return fstest.MapFS{name: {Data: content}}.Open(name)
	case kind == "tree":
		return t.entries(content).Open(".")
	}
	return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
}

// object reads git's answer: "ID KIND SIZE" before an object, "KIND SIZE" before
// the name of a link that leads nowhere, or the request and "missing".
func (t *commitTree) object(name string) (kind string, content []byte, err error) {
	if name == "." {
		name = ""
	}
	if _, err := fmt.Fprintf(t.requests, "%s:%s\n", t.commit, name); err != nil {
		return "", nil, err
	}
	header, err := t.answers.ReadString('\n')
	fields := strings.Fields(header)
	if err != nil || len(fields) < 2 {
		return "", nil, io.ErrUnexpectedEOF
	}
	size, err := strconv.Atoi(fields[len(fields)-1])
	switch {
	case err != nil:
		return "", nil, fs.ErrNotExist
	case size > largestObject:
		_, _ = t.answers.Discard(size + 1)
		return "", nil, fmt.Errorf("it is over %d MiB, which is the limit", largestObject>>20)
	}
	content = make([]byte, size+1)
	_, err = io.ReadFull(t.answers, content)
	return fields[len(fields)-2], content[:size], err
}

// entries lists a tree object, which holds "MODE NAME\x00ID" for each entry.
func (t *commitTree) entries(tree []byte) fstest.MapFS {
	listed := fstest.MapFS{}
	for len(tree) > 0 {
		entry, rest, _ := bytes.Cut(tree, []byte{0})
		mode, name, _ := strings.Cut(string(entry), " ")
		if listed[name] = new(fstest.MapFile); mode == "40000" || mode == "160000" {
			listed[name].Mode = fs.ModeDir
		}
		tree = rest[min(len(rest), len(t.commit)/2):]
	}
	return listed
}
