package export

import (
	"bufio"
	"fmt"
	"slices"

	"planreview/analysis/report"
)

// priority orders what gets room in a note that cannot hold everything.
type priority int

const (
	essential priority = iota
	useful
	optional
	priorities
)

// block is Markdown that is kept or left out whole, followed by lists that may
// each be cut short.
type block struct {
	text  string
	lists []*list
}

// list makes its items only as far as there is room for them.
type list struct {
	priority priority
	// opening and closing surround the items.
	opening, closing string
	length           int
	item             func(i int) block
	// rest counts the items from an index on, as in "3 more groups".
	rest func(from int) string
	kept []block
}

// listOf returns a list of the items, which noun counts.
func listOf[Item any](p priority, noun string, items []Item, render func(Item) block) *list {
	return &list{
		priority: p, length: len(items),
		item: func(i int) block { return render(items[i]) },
		rest: func(from int) string { return report.Plural(len(items)-from, "more "+noun) },
	}
}

func (l *list) between(opening, closing string) *list {
	l.opening, l.closing = opening, closing
	return l
}

// longestOmission is the room that each list keeps for its count.
const longestOmission = 80

// size is what the block takes before any item of its lists is kept.
func (b block) size() int {
	size := len(b.text)
	for _, l := range b.lists {
		if l.length > 0 {
			size += len(l.opening) + len(l.closing) + longestOmission
		}
	}
	return size
}

// fit keeps as many items as the room holds, and reports whether that was all.
// Lists of one priority take turns, so that five thousand destroys cannot crowd
// out a reviewer's note.
func (b block) fit(room int) (whole bool) {
	room -= b.size()
	whole = true
	waiting := slices.Clone(b.lists)
	for p := range priorities {
		queue := waiting
		waiting = nil
		for ; len(queue) > 0; queue = queue[1:] {
			l := queue[0]
			if l.priority > p {
				waiting = append(waiting, l)
				continue
			}
			if len(l.kept) == l.length {
				continue
			}
			item := l.item(len(l.kept))
			if item.size() > room {
				whole = false
				continue
			}
			room -= item.size()
			if l.kept = append(l.kept, item); len(l.kept) == l.length {
				room += longestOmission
			}
			queue = append(append(queue, item.lists...), l)
		}
	}
	return whole
}

func (b block) write(out *bufio.Writer) {
	_, _ = out.WriteString(b.text)
	for _, l := range b.lists {
		if l.length == 0 {
			continue
		}
		_, _ = out.WriteString(l.opening)
		for _, item := range l.kept {
			item.write(out)
		}
		if len(l.kept) < l.length {
			_, _ = fmt.Fprintf(out, "\n*… %s left out.*\n\n", l.rest(len(l.kept)))
		}
		_, _ = out.WriteString(l.closing)
	}
}
