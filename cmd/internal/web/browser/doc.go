// Package browser holds the tests that drive the page of pupil serve in
// Chromium. They skip under -short, and where Chromium is not on PATH.
package browser
