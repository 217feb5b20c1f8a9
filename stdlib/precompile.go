package stdlib

// Precompile readies a module's file for a later Load, on any goroutine. A fault in it is left for Load to report.
func Precompile(file, source string) { _, _ = compileModule(file, source) }
