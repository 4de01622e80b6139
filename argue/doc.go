// Package argue is a language of prioritised if-then rules, and a reasoner
// that finds their conclusions under Dung's grounded semantics, each with the
// argument for it. docs/rules.md describes the language.
//
// [Parse] compiles a [Policy], which is immutable and may be shared. Each
// goroutine makes its own [Reasoner] from it and calls [Reasoner.Reason] once
// for each context; once warm, that allocates nothing.
//
// The package knows no subject. A caller declares its types and built-in
// predicates in a [Vocabulary] and answers for them through [Facts], which is
// asked only what the rules need. Facts may also come as text, through
// [Policy.WithContext].
package argue
