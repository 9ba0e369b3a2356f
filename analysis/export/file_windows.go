package export

import "io"

func replaceFile(path string, write func(io.Writer) error) error { return writeInPlace(path, write) }
