package main

import (
	"regexp"
	"runtime/debug"
	"strings"
)

// version is set by the linker in make dist: -ldflags "-X main.version=1.2.0".
var version string

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok {
		return shortVersion(info.Main.Version)
	}
	return shortVersion("")
}

// shortVersion words the module's version as .ci/dist does: a tag's number, or
// else the commit, which ends a pseudo-version.
func shortVersion(module string) string {
	if module == "" || module == "(devel)" {
		return "dev"
	}
	if found := regexp.MustCompile(`[-.]\d{14}-([0-9a-f]{12}.*)$`).FindStringSubmatch(module); found != nil {
		return "dev-" + found[1]
	}
	return strings.TrimPrefix(module, "v")
}
