package failure

import (
	"path"
	"regexp"
	"slices"
	"strings"
)

var (
	commandSeparators = regexp.MustCompile(`&&|[;|\n]`)
	commandWords      = regexp.MustCompile(`>>?|[^\s"'<>=()]+`)

	// outputFlags precede the file that a command writes.
	outputFlags = []string{">", ">>", "-o", "-O", "--output", "--out", "-out", "--outfile", "tee", "-cf", "-czf", "czf", "-czvf"}
	// inputMarks precede a file that a command reads or runs.
	inputMarks = []string{"-f", "--file", "--values", "sh", "bash", "python", "python3", "node"}
	// copiers write their last argument, and read the others.
	copiers = []string{"cp", "mv", "install", "rsync", "ln"}
	// readers write nothing but their output.
	readers = []string{"cat", "echo", "printf", "ls", "test", "grep", "head", "tail", "wc", "diff", "md5sum", "sha256sum", "sleep", "date", "true", "mkdir"}
)

// commandEffect tells from a shell command's words what it does to a file. One
// made of nothing but well-known programs that leave the file alone only reads.
func commandEffect(command, folder, file string) effect {
	strongest, understood := unnamed, true
	for _, simple := range commandSeparators.Split(command, -1) {
		words := commandWords.FindAllString(simple, -1)
		if len(words) > 1 && words[0] == "cd" {
			folder = path.Join(folder, words[1])
			continue
		}
		if len(words) == 0 {
			continue
		}
		isPlain := slices.Contains(readers, words[0]) || slices.Contains(copiers, words[0])
		understood = understood && isPlain
		for i := 1; i < len(words); i++ {
			named := path.Join(folder, words[i])
			isTarget := slices.Contains(copiers, words[0]) && i == len(words)-1
			switch {
			case named == file && (isTarget || isOutput(words, i)):
				return writes
			case named == file && !isPlain && !slices.Contains(inputMarks, words[i-1]), isTarget && (named == "." || strings.HasPrefix(file, named+"/")):
				strongest = mayWrite
			}
		}
	}
	if understood && strongest == unnamed {
		return reads
	}
	return strongest
}

// isOutput reports whether the word at i is where a command puts its result.
func isOutput(words []string, i int) bool {
	isOperand := func(word string) bool { return !strings.HasPrefix(word, "-") }
	return slices.Contains(outputFlags, words[i-1]) ||
		words[0] == "zip" && slices.IndexFunc(words[1:], isOperand) == i-1 ||
		words[0] == "sed" && slices.Contains(words, "-i")
}
