package interp

import (
	"os"
	"path/filepath"
	"strings"

	"houserule/interp/internal/loader"
)

// RuleNames lists what can follow "use": the shipped rules, and the rule files
// in options.Folder and options.RulesFolder.
func RuleNames(options Options) []string {
	var names []string
	for _, source := range loader.Shipped() {
		names = append(names, source.Name())
	}
	folders := []string{filepath.Join(options.Folder, ".")}
	if options.RulesFolder != "" {
		folders = append(folders, options.RulesFolder)
	}
	for _, folder := range folders {
		entries, _ := os.ReadDir(folder) // one that cannot be read has no rules to offer
		for _, entry := range entries {
			if ending := strings.ToLower(filepath.Ext(entry.Name())); ending == ".rules" || ending == ".lua" {
				names = append(names, entry.Name())
			}
		}
	}
	return names
}
